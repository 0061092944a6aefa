//! A card's number, as people write it.

use super::spelling::words;
use crate::cards::CardNumber;

const DIGITS: [&str; 10] = ["〇", "一", "二", "三", "四", "五", "六", "七", "八", "九"];

/// The card that a query such as 99, "No. 99", 第九十九番 or 九九 names.
pub fn number_in(query: &str) -> Option<CardNumber> {
    let text = words(query).concat();
    let text = ["第", "no", "poem"].iter().find_map(|label| text.strip_prefix(label)).unwrap_or(&text);
    let numeral = ["番", "番歌", "番目", "首目"].iter().find_map(|label| text.strip_suffix(label)).unwrap_or(text);
    match numeral.parse() {
        Ok(number) => CardNumber::new(number),
        Err(_) => CardNumber::all().find(|card| in_kanji(card.get().into()).iter().any(|form| form == numeral)),
    }
}

/// A number below 200 as it is spoken, and digit by digit.
fn in_kanji(number: usize) -> [String; 2] {
    let digits = [number / 100, number / 10 % 10, number % 10];
    let place = |(digit, unit): (usize, &str)| match digit {
        0 => String::new(),
        1 if !unit.is_empty() => unit.into(),
        _ => format!("{}{unit}", DIGITS[digit]),
    };
    [
        digits.into_iter().zip(["百", "十", ""]).map(place).collect(),
        digits.into_iter().skip_while(|&digit| digit == 0).map(|digit| DIGITS[digit]).collect(),
    ]
}
