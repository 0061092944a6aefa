use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::cards::RubyRun;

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

/// Every way to write some runs, with each in kanji or in kana.
fn mixes(runs: &[RubyRun]) -> Vec<String> {
    let mut mixes = vec![String::new()];
    for RubyRun { text, reading } in runs {
        let forms = || reading.iter().chain([text]);
        mixes = mixes.iter().flat_map(|start| forms().map(move |form| format!("{start}{form}"))).collect();
    }
    mixes
}

#[test]
fn every_mix_of_kanji_and_kana_finds_its_card_first() {
    for card in catalogue() {
        for runs in [&card.ruby.upper, &card.ruby.lower].into_iter().flatten().chain([&card.ruby.poet]) {
            mixes(runs).iter().for_each(|query| assert_first(query, card.number.get()));
        }
    }
}

#[test]
fn every_word_of_another_edition_finds_its_card() {
    for card in catalogue() {
        let texts = [&card.upper_kana, &card.lower_kana, &card.upper_modern, &card.lower_modern];
        let parts = texts.into_iter().flatten().chain([&card.poet_modern]);
        for RubyRun { text, reading } in mixed::other_editions(card) {
            let reading = reading.expect("each word has its reading");
            let part = parts.clone().find(|part| part.contains(&reading)).expect(&text);
            assert_first(&part.replacen(&reading, &text, 1), card.number.get());
        }
    }
}

#[test]
fn other_editions_and_old_kanji_find_their_poem_alone() {
    #[rustfmt::skip]
    let meant = [
        ("瀬を早み", 77), ("鵲の", 6), ("乙女の姿", 12), ("夕暮は", 98), ("長々し夜を", 3), ("有り明けの月を", 21),
        ("ころも手に", 15), ("ゆふ暮は", 98), ("恋すちょう", 41), ("逢うことの", 44), ("あうことの", 44),
        ("八重櫻", 61), ("藤原實方", 51), ("戀すてふ", 41), ("淺茅生", 39), ("瀧の音", 55), ("淡路嶋", 78),
        ("藤原ていか", 97), ("すがわらの道眞", 24), ("皇太后宮太夫", 83), ("阿部仲麻呂", 7),
    ];
    for (query, number) in meant {
        assert_eq!(numbers(query), [number], "{query}");
    }
}

#[test]
fn a_number_in_kanji_finds_its_card_unless_it_is_a_word_of_a_poem() {
    #[rustfmt::skip]
    let meant = [
        ("九十九番", 99), ("第十番", 10), ("一番", 1), ("百番", 100), ("二十一首目", 21), ("四十二", 42), ("一〇〇", 100),
        ("八十番", 80), ("八十", 11),
    ];
    for (query, number) in meant {
        assert_eq!(numbers(query), [number], "{query}");
    }
}

#[test]
fn a_query_longer_than_any_text_finds_nothing() {
    assert_eq!(numbers(&"moon ".repeat(MOST_LETTERS / 4)), numbers("moon"));
    assert_eq!(numbers(&"moon ".repeat(MOST_LETTERS / 4 + 1)), [0; 0]);
}

#[test]
fn people_find_the_poem_that_they_mean() {
    let meant: [(u8, &[&str]); 13] = [
        (1, &["Emperor Tenji", "秋のたの", "ｱｷﾉﾀﾉ", "ａｋｉ　ｎｏ　ｔａ", "akin", "1", "第１番", "No. 1", "#001"]),
        (4, &["田子の浦に打ち出でてみれば白妙の\r\n富士の高嶺に雪はふりつゝ", "Fuji snow", "Fujiyama"]),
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
    for query in ["cherry", "Cherries", "cherry blossoms"] {
        assert_eq!(numbers(query), [9, 33, 61, 66, 73, 96], "{query}");
    }
    assert_eq!(numbers("river"), [13, 17, 27, 32, 64, 69, 77, 98]);
    assert_eq!(numbers("birds"), [3, 6, 62, 78, 81]);
    assert_eq!(numbers("autumn leaves"), [5, 17, 24, 26, 32, 69]);
    assert_eq!(numbers("紅葉"), [24, 5, 32, 26, 69]);
    assert_eq!(numbers("Tatsuta River"), [17, 69]);
    assert_eq!(numbers("Mount Fuji"), [4]);
    assert_eq!(numbers("Mt. Fuji"), [4]);
    assert_eq!(numbers("deer"), [5, 83]);
    assert_eq!(numbers("moon"), [7, 21, 23, 30, 31, 36, 57, 59, 68, 79, 81, 86]);
    assert_eq!(numbers("autumn moon"), [21, 23, 79]);
    assert_eq!(numbers("わたのはら"), [11, 76]);
}

#[test]
fn a_section_finds_all_its_poems_and_a_title_its_poet() {
    let japanese = ["春", "夏", "秋", "冬", "恋", "旅", "別れ", "雑"];
    for (section, name) in crate::cards::Section::all().zip(japanese) {
        for card in catalogue().iter().filter(|card| card.section == Some(section)) {
            for query in [section.word(), name] {
                assert!(numbers(query).contains(&card.number.get()), "{query} {}", card.number);
            }
        }
    }
    assert_eq!(numbers("fisherman"), [11, 90, 93]);
    for (query, number) in [("Priest Saigyo", 86), ("monk Jakuren", 87), ("Lady Murasaki", 57)] {
        assert_first(query, number);
    }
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
    fn no_query_panics_or_finds_a_card_twice(query in "(\\PC|[a-zぁ-ヾ' 々山秋月十]){0,12}") {
        let found = numbers(&query);
        prop_assert_eq!(std::collections::BTreeSet::from_iter(&found).len(), found.len());
    }
}
