//! The 101 cards: their kinds, which the format fixes, and their poems.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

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

    /// Every card, ascending, ready to shuffle.
    pub(crate) fn pack() -> [Self; CARD_COUNT] {
        std::array::from_fn(|index| Self(index as u8 + 1))
    }

    /// Its position in [`Self::pack`].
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

    /// The card, written once for all the replies that carry it.
    pub(crate) fn json(self) -> &'static RawValue {
        static WRITTEN: LazyLock<Vec<Box<RawValue>>> =
            LazyLock::new(|| catalogue().iter().map(|card| to_raw_value(card).expect("a card is JSON")).collect());
        &WRITTEN[self.index()]
    }
}

json::output! {
    /// A card with its poet and poem. Kana are in the historical spelling, and romaji as pronounced today.
    /// The Tengu has its name, and null for the poem.
    #[derive(Debug, Deserialize)]
    pub struct Card {
        /// Its number in the anthology.
        pub number: CardNumber,
        /// Who it shows.
        pub kind: Kind,
        /// The poet's name in Japanese.
        pub poet: String,
        /// The poet's name in kana.
        pub poet_kana: String,
        /// The poet's name in romaji.
        pub poet_romaji: String,
        /// The first three verses, separated by spaces.
        pub upper: Option<String>,
        /// The last two verses.
        pub lower: Option<String>,
        /// `upper` in kana.
        pub upper_kana: Option<String>,
        /// `lower` in kana.
        pub lower_kana: Option<String>,
        /// `upper` in romaji.
        pub upper_romaji: Option<String>,
        /// `lower` in romaji.
        pub lower_romaji: Option<String>,
        /// The opening sounds that identify the poem, spelled as pronounced.
        pub kimariji: Option<String>,
        /// A short, model-written rendering.
        pub english: Option<String>,
    }
}

pub fn catalogue() -> &'static [Card] {
    static CARDS: LazyLock<Vec<Card>> =
        LazyLock::new(|| serde_json::from_str(include_str!("catalogue.json")).expect("the catalogue is tested"));
    &CARDS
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
            let nulls = members.as_object().unwrap().values().filter(|value| value.is_null()).count();
            assert_eq!(nulls, if card.kind == Kind::Tengu { 8 } else { 0 }, "card {}", card.number);
        }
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
