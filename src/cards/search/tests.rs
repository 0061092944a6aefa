use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;

fn numbers(query: &str) -> Vec<u8> {
    Card::search(query).iter().map(|card| card.number.get()).collect()
}

#[track_caller]
fn assert_first(query: &str, number: u8) {
    assert_eq!(numbers(query).first(), Some(&number), "{query}");
}

/// A text as it stands, and as other people would type it.
fn as_typed(text: &str) -> Vec<String> {
    let katakana =
        |kana| if ('ぁ'..='ゖ').contains(&kana) { char::from_u32(kana as u32 + 0x60).unwrap() } else { kana };
    let long = |o, u| text.to_lowercase().replace('ō', o).replace('ū', u);
    let mut typed = vec![
        text.into(),
        text.chars().map(katakana).collect(),
        text.nfd().collect(),
        text.to_uppercase(),
        long("o", "u"),
        long("o", "u").replace([' ', '/', '\'', '-'], ""),
        long("ou", "uu"),
        long("oo", "uu"),
        long("ô", "û").replace("shi", "si").replace("chi", "ti").replace("tsu", "tu").replace("ji", "zi"),
    ];
    typed.sort();
    typed.dedup();
    typed
}

fn halves(card: &Card) -> impl Iterator<Item = &String> {
    let uppers = [&card.upper, &card.upper_kana, &card.upper_modern, &card.upper_romaji, &card.spoken.upper];
    let lowers = [&card.lower, &card.lower_kana, &card.lower_modern, &card.lower_romaji, &card.spoken.lower];
    uppers.into_iter().chain(lowers).flatten()
}

#[test]
fn every_name_of_every_poet_finds_their_card_first() {
    for card in catalogue() {
        let names = [&card.poet, &card.poet_kana, &card.poet_modern, &card.poet_romaji, &card.spoken.poet];
        for query in names.into_iter().chain(&card.aliases).flat_map(|name| as_typed(name)) {
            assert_first(&query, card.number.get());
        }
    }
}

#[test]
fn every_half_torifuda_kimariji_and_rendering_finds_its_poem_first() {
    for card in catalogue() {
        let texts = halves(card).chain(&card.torifuda).chain(&card.kimariji).flat_map(|text| as_typed(text));
        for query in texts.chain(card.english.clone()).chain(card.meaning_ja.clone()) {
            assert_first(&query, card.number.get());
        }
    }
}

#[test]
fn every_verse_finds_its_poem() {
    for card in catalogue() {
        let verses = halves(card).flat_map(|half| half.split(if half.contains('/') { " / " } else { " " }));
        for query in verses.flat_map(as_typed) {
            assert!(numbers(&query).contains(&card.number.get()), "{query}");
        }
    }
}

#[test]
fn people_find_the_poem_that_they_mean() {
    let meant: [(u8, &[&str]); 13] = [
        (1, &["Emperor Tenji", "秋のたの", "ｱｷﾉﾀﾉ", "ａｋｉ　ｎｏ　ｔａ", "akin", "1", "第１番", "No. 1", "#001"]),
        (4, &["田子の浦に打ち出でてみれば白妙の\r\n富士の高嶺に雪はふりつゝ", "Fuji snow"]),
        (6, &["Ōtomo no Yakamochi", "Ohtomo no Yakamochi", "otomo yakamochi"]),
        (9, &["komachi", "小町", "komac", "Komachi Ono", "hana no iro ha"]),
        (17, &["ちはやふる", "ちわやぶる", "chihayafuru", "chihay", "千早振る", "ちはやぶる神代もきかず龍田川"]),
        (19, &["Ise", "伊勢"]),
        (21, &["いまこんと", "いまこむと", "ima komu to"]),
        (41, &["こいすちょう", "こひすてふ", "koisuchou", "koi su tefu"]),
        (58, &["Daini no Sammi"]),
        (62, &["せいしょうなごん", "Sei Shounagon", "seisyonagon", "せいしょなごん"]),
        (70, &["いづくもおなじあきのゆふぐれ"]),
        (97, &["Teika", "定家", "藤原 定家", "Fujiwara Teika", "「来ぬ人を」"]),
        (101, &["tengu", "天狗"]),
    ];
    for (number, queries) in meant {
        queries.iter().for_each(|query| assert_first(query, number));
    }
}

#[test]
fn a_word_finds_the_poems_that_hold_it_and_no_others() {
    assert_eq!(numbers("sakura"), [73, 61, 66]);
    assert_eq!(numbers("さくら")[..3], [73, 61, 66]);
    assert_eq!(numbers("cherry"), [61, 66, 73]);
    assert_eq!(numbers("Cherries"), [61, 66, 73]);
    assert_eq!(numbers("cherry blossoms"), [61, 66, 73]);
    assert_eq!(numbers("deer"), [5, 83]);
    assert_eq!(numbers("moon"), [7, 21, 23, 30, 31, 36, 57, 59, 68, 79, 81, 86]);
    assert_eq!(numbers("autumn moon"), [21, 23, 79]);
    assert_eq!(numbers("わたのはら"), [11, 76]);
}

#[test]
fn a_blank_finds_every_card_and_nonsense_finds_none() {
    assert_eq!(numbers(" \u{3000}"), (1..=101).collect::<Vec<_>>());
    for query in ["zzz", "0", "102", "|", "?!", "ー", "ゝ", "computer", "pizza", "こんにちは", "新幹線", "🍣"]
    {
        assert_eq!(numbers(query), [0; 0], "{query}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn no_query_panics_or_finds_a_card_twice(query in "(\\PC|[a-zぁ-ヾ' ]){0,12}") {
        let found = numbers(&query);
        prop_assert_eq!(std::collections::BTreeSet::from_iter(&found).len(), found.len());
    }
}
