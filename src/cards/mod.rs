//! The 101 cards: their kinds, which the format fixes, and their poems.

mod card;
mod groups;
mod ruby;
mod search;

use std::sync::LazyLock;

use serde_json::{Map, Value};

pub use card::{Card, Hook, Note, Spoken};
pub use groups::{Anthology, Colour, Section};
pub use ruby::{Ruby, RubyRun};

use crate::json::{self, keyword_enum, whole_number};

/// The hundred poems and the Tengu.
pub const CARD_COUNT: usize = 101;

whole_number! {
    /// A card: 1 to 100 are the poems, and 101 is the Tengu.
    pub struct CardNumber(u8) in 1..=101
}

keyword_enum! {
    /// Who a card shows, which decides what it does.
    pub enum Kind {
        /// A nobleman (殿).
        Gentleman = "gentleman",
        /// A lady of the court (姫).
        Lady = "lady",
        /// An emperor or a prince.
        ImperialGentleman = "imperial_gentleman",
        /// An empress or a princess.
        ImperialLady = "imperial_lady",
        /// A priest (坊主).
        Priest = "priest",
        /// Semimaru, card 10.
        Semimaru = "semimaru",
        /// The Tengu, card 101.
        Tengu = "tengu",
    }
}

impl CardNumber {
    /// The one card without a poem.
    pub const TENGU: Self = Self(101);

    /// Its position among all the cards.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    /// Who the card shows.
    pub fn kind(self) -> Kind {
        match self.0 {
            9 | 19 | 38 | 53 | 54 | 56..=62 | 65 | 67 | 72 | 80 | 88 | 90 | 92 => Kind::Lady,
            1 | 13 | 15 | 20 | 68 | 77 | 99 | 100 => Kind::ImperialGentleman,
            2 | 89 => Kind::ImperialLady,
            8 | 12 | 21 | 47 | 66 | 69 | 70 | 82 | 85..=87 | 95 => Kind::Priest,
            10 => Kind::Semimaru,
            101 => Kind::Tengu,
            _ => Kind::Gentleman,
        }
    }

    /// Looks up its poet and poem.
    pub fn card(self) -> &'static Card {
        &catalogue()[self.index()]
    }
}

pub fn catalogue() -> &'static [Card] {
    static CARDS: LazyLock<Vec<Card>> = LazyLock::new(|| read_catalogue().expect("the catalogue is tested"));
    &CARDS
}

fn read_catalogue() -> serde_json::Result<Vec<Card>> {
    let mut cards: Vec<Value> = serde_json::from_str(include_str!("catalogue.json"))?;
    for part in cards.iter_mut().filter_map(|card| card["ruby"].as_object_mut()).flat_map(Map::values_mut) {
        *part = json::tree(&part.as_str().map(ruby::runs));
    }
    serde_json::from_value(cards.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalogue_lists_every_card_in_order_with_its_kind() {
        let listed: Vec<_> = catalogue().iter().map(|card| (card.number, card.kind)).collect();
        assert_eq!(listed, CardNumber::all().map(|card| (card, card.kind())).collect::<Vec<_>>());
    }

    #[test]
    fn the_kinds_have_their_counts() {
        let count = |&(_, kind): &(&str, Kind)| CardNumber::all().filter(|card| card.kind() == kind).count();
        assert_eq!(Kind::WORDS.iter().map(count).collect::<Vec<_>>(), [58, 19, 8, 2, 12, 1, 1]);
    }

    #[test]
    fn every_poem_has_every_member_and_the_tengu_has_no_poem() {
        for card in catalogue() {
            let members = crate::json::tree(card);
            let is_missing = |(name, value): &(&String, &Value)| value.is_null() && *name != "born" && *name != "died";
            let missing = members.as_object().unwrap().iter().filter(is_missing).count();
            assert_eq!(missing, if card.kind == Kind::Tengu { 18 } else { 0 }, "card {}", card.number);
        }
    }

    #[test]
    fn a_card_reads_back_as_it_was_written() {
        for number in CardNumber::all() {
            let card: Card = serde_json::from_str(&json::compact(number.card())).unwrap();
            assert_eq!(json::compact(&card), json::compact(number.card()));
        }
    }

    #[test]
    fn ruby_joins_to_the_text_and_reads_the_kanji_alone() {
        for card in catalogue() {
            let halves = card.ruby.upper.iter().zip(&card.upper).chain(card.ruby.lower.iter().zip(&card.lower));
            for (runs, text) in halves.chain([(&card.ruby.poet, &card.poet)]) {
                assert_eq!(runs.iter().map(|run| run.text.as_str()).collect::<String>(), *text);
                for RubyRun { text, reading } in runs {
                    assert!(text.chars().all(|letter| ruby::is_kanji(letter) == reading.is_some()), "{text}");
                }
            }
        }
    }

    /// A script may name its pack by a colour, and must always give the same deal.
    #[test]
    fn each_colour_keeps_its_twenty_cards() {
        let sets: Vec<Vec<_>> = Colour::all().map(|colour| colour.cards().map(CardNumber::get).collect()).collect();
        let expected = [
            [3, 5, 6, 12, 14, 24, 30, 31, 50, 57, 61, 62, 69, 70, 74, 75, 76, 82, 91, 100],
            [1, 4, 13, 16, 22, 28, 34, 40, 48, 51, 58, 65, 66, 72, 73, 80, 83, 84, 86, 97],
            [2, 7, 10, 18, 32, 33, 37, 39, 46, 47, 55, 60, 78, 79, 81, 85, 87, 89, 94, 96],
            [8, 9, 11, 15, 17, 20, 23, 26, 29, 35, 36, 38, 41, 42, 54, 59, 68, 71, 92, 93],
            [19, 21, 25, 27, 43, 44, 45, 49, 52, 53, 56, 63, 64, 67, 77, 88, 90, 95, 98, 99],
        ];
        assert_eq!(sets, expected);
    }

    /// Folds the spellings that sound alike, so that historical and modern kana can be compared.
    fn sounds(kana: &str) -> Vec<char> {
        let kana = kana.replace(' ', "").replace("あふ", "おお");
        let fold = |(position, sound)| match sound {
            'は' if position > 0 => 'わ',
            'ひ' if position > 0 => 'い',
            'へ' if position > 0 => 'え',
            'ほ' if position > 0 => 'お',
            'ふ' if position > 0 => 'う',
            'を' => 'お',
            'ぢ' => 'じ',
            other => other,
        };
        kana.chars().enumerate().map(fold).collect()
    }

    #[test]
    fn each_kimariji_picks_out_one_poem_and_no_shorter_opening_does() {
        let poems = &catalogue()[..100];
        let openings: Vec<_> = poems.iter().map(|card| sounds(card.upper_kana.as_ref().unwrap())).collect();
        let picked =
            |start: &[char]| (1..=100).filter(|number| openings[number - 1].starts_with(start)).collect::<Vec<_>>();
        for card in poems {
            let kimariji = sounds(card.kimariji.as_ref().unwrap());
            assert_eq!(picked(&kimariji), [usize::from(card.number.0)]);
            assert!(picked(&kimariji[..kimariji.len() - 1]).len() > 1, "card {}", card.number);
        }
    }
}
