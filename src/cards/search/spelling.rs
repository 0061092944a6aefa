//! Brings the many spellings of a Japanese text to one, in steps that each forgive more.

use unicode_normalization::UnicodeNormalization;

use crate::cards::ruby::is_kanji;

const VOWELS: [char; 5] = ['a', 'i', 'u', 'e', 'o'];

/// Each consonant's kana, by vowel.
#[rustfmt::skip]
const ROWS: [(&str, &str); 15] = [
    ("", "あいうえお"), ("k", "かきくけこ"), ("s", "さしすせそ"), ("t", "たちつてと"), ("n", "なにぬねの"),
    ("h", "はひふへほ"), ("m", "まみむめも"), ("y", "やいゆえよ"), ("r", "らりるれろ"), ("w", "わいうえお"),
    ("g", "がぎぐげご"), ("z", "ざじずぜぞ"), ("d", "だじずでど"), ("b", "ばびぶべぼ"), ("p", "ぱぴぷぺぽ"),
];

/// Old and variant forms of the kanji in the poems and names, each above the form that stands for it.
const OLD_KANJI: [(&str, &str); 2] = [
    (
        "亂假會傳餘內圓處參吿鹽增聲變奧實寢將尙盡歸貳貮當從德戀恆惠戰戶攝晝曉曾條來櫻槇權殘氣淺濱淚淸瀧",
        "乱仮会伝余内円処参告塩増声変奥実寝将尚尽帰弐弐当従徳恋恒恵戦戸摂昼暁曽条来桜槙権残気浅浜涙清滝",
    ),
    (
        "瀨爲燒獨狹甁眞碎稻穗龍經絕緖衞覺讚邊邉鄕釋鎭關隨隱靜賴顏顯髮鷄黃黑蟬芦葦篭祢峯嶋渕冨髙艸舩菴閒",
        "瀬為焼独狭瓶真砕稲穂竜経絶緒衛覚讃辺辺郷釈鎮関随隠静頼顔顕髪鶏黄黒蝉蘆蘆籠禰峰島淵富高草船庵間",
    ),
];

/// The words of a text in lower case, at their usual width and without macrons.
pub fn words(text: &str) -> Vec<String> {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let bare: String = text.nfkd().filter(|letter| !is_accent(letter)).nfc().flat_map(char::to_lowercase).collect();
    bare.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The text in full-size hiragana and kanji alone, whether it was in katakana, in romaji or in hiragana.
pub fn spelled(text: &str) -> String {
    let mut kana = String::new();
    for word in words(text) {
        let mut rest = word.as_str();
        while let Some(letter) = rest.chars().next() {
            if let Some((sound, after)) = syllable(rest) {
                kana.push_str(&sound);
                rest = after;
            } else {
                rest = &rest[letter.len_utf8()..];
                kana.extend(lone(letter, rest.chars().next(), kana.chars().last()));
            }
        }
    }
    kana
}

/// The kana of the romaji syllable that `letters` open with, in any of the usual systems, and what follows it.
fn syllable(letters: &str) -> Option<(String, &str)> {
    let (consonants, after) = letters.split_once(VOWELS)?;
    let vowel = VOWELS.iter().position(|&vowel| letters[consonants.len()..].starts_with(vowel))?;
    let kana = |row: &str, vowel: usize| ROWS.iter().find(|(name, _)| *name == row)?.1.chars().nth(vowel);
    let consonants = match consonants {
        "sh" => "sy",
        "ch" => "ty",
        "j" | "jy" => "zy",
        "ts" => "t",
        "dz" => "z",
        "f" => "h",
        other => other,
    };
    let sound = match consonants.strip_suffix('y') {
        None | Some("") => kana(consonants, vowel)?.into(),
        Some(row) if VOWELS[vowel] == 'i' => kana(row, vowel)?.into(),
        Some(row) => String::from_iter([kana(row, 1)?, kana("y", vowel)?]),
    };
    Some((sound, after))
}

/// What stands for a character that opens no romaji syllable.
fn lone(letter: char, next: Option<char>, previous: Option<char>) -> Option<char> {
    let letter = match (letter, next) {
        ('n', _) | ('m', Some('b' | 'm' | 'p')) => 'ん',
        ('k' | 'p' | 's' | 't', _) if next == Some(letter) => 'つ',
        ('ー', _) => return None,
        ('ゝ' | 'ゞ' | '々', _) => previous?,
        _ if is_kanji(letter) => return Some(OLD_KANJI.iter().fold(letter, |kanji, (old, new)| swap(kanji, old, new))),
        ('ァ'..='ヶ', _) => char::from_u32(u32::from(letter) - u32::from('ァ') + u32::from('ぁ'))?,
        _ => letter,
    };
    Some(swap(letter, "ぁぃぅぇぉっゃゅょゐゑをぢづ", "あいうえおつやゆよいえおじず"))
}

/// Without voicing marks, which grabbing cards leave out and compounds add: さくら is in やまざくら.
pub fn unvoiced(spelled: &str) -> String {
    spelled.nfd().filter(|mark| !matches!(mark, '\u{3099}' | '\u{309a}')).collect()
}

/// Unvoiced, with old kana as they are sounded. It has a letter for each letter of `spelled`.
pub fn softened(spelled: &str) -> String {
    unvoiced(spelled).chars().map(|kana| swap(kana, "はひふへほむ", "わいうえおん")).collect()
}

/// Softened, with long sounds made short.
pub fn sounded(spelled: &str) -> String {
    let mut sounds = String::new();
    for sound in softened(spelled).chars() {
        let lengthens = match sound {
            'う' => "うくすつぬゆるおこそとのもよろ",
            'お' | 'h' => "おこそとのもよろ",
            'ん' => "ん",
            _ => "",
        };
        if !sounds.ends_with(|previous| lengthens.contains(previous)) {
            sounds.push(sound);
        }
    }
    sounds
}

fn swap(letter: char, from: &str, to: &str) -> char {
    // Every kana and kanji in these tables takes three bytes.
    from.find(letter).and_then(|place| to[place..].chars().next()).unwrap_or(letter)
}
