//! Brings the many spellings of a Japanese text to one, in three steps that each forgive more.

use unicode_normalization::UnicodeNormalization;

const VOWELS: [char; 5] = ['a', 'i', 'u', 'e', 'o'];

/// Each consonant's kana, by vowel.
#[rustfmt::skip]
const ROWS: [(&str, &str); 15] = [
    ("", "あいうえお"), ("k", "かきくけこ"), ("s", "さしすせそ"), ("t", "たちつてと"), ("n", "なにぬねの"),
    ("h", "はひふへほ"), ("m", "まみむめも"), ("y", "やいゆえよ"), ("r", "らりるれろ"), ("w", "わいうえお"),
    ("g", "がぎぐげご"), ("z", "ざじずぜぞ"), ("d", "だじずでど"), ("b", "ばびぶべぼ"), ("p", "ぱぴぷぺぽ"),
];

/// Openings that the catalogue has in kana, as other editions write them.
const IN_KANJI: [(&str, &str); 6] = [
    ("千早振", "ちはやぶ"),
    ("千早", "ちはや"),
    ("足引き", "あしびき"),
    ("足引", "あしびき"),
    ("久方", "ひさかた"),
    ("百敷", "ももしき"),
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
    IN_KANJI.iter().fold(kana, |text, (kanji, kana)| text.replace(kanji, kana))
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
        ('ゝ' | 'ゞ', _) => previous?,
        ('ァ'..='ヶ', _) => char::from_u32(u32::from(letter) - u32::from('ァ') + u32::from('ぁ'))?,
        _ => letter,
    };
    Some(swap(letter, "ぁぃぅぇぉっゃゅょゐゑをぢづ龍芦葦曾蟬", "あいうえおつやゆよいえおじず竜蘆蘆曽蝉"))
}

/// Without voicing marks, which grabbing cards leave out and compounds add: さくら is in やまざくら.
pub fn unvoiced(spelled: &str) -> String {
    spelled.nfd().filter(|mark| !matches!(mark, '\u{3099}' | '\u{309a}')).collect()
}

/// With old kana as they are sounded, and long sounds made short.
pub fn sounded(spelled: &str) -> String {
    let mut sounds = String::new();
    for sound in unvoiced(spelled).chars().map(|kana| swap(kana, "はひふへほむ", "わいうえおん")) {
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
    from.chars().zip(to.chars()).find(|&(from, _)| from == letter).map_or(letter, |(_, to)| to)
}
