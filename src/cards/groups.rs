//! The ways in which the poems are grouped: as they are taught, and as they were collected.

use super::CardNumber;
use crate::json::keyword_enum;

keyword_enum! {
    /// One of the five sets of twenty in which schools teach the poems (五色百人一首).
    pub enum Colour {
        /// 青.
        Blue = "blue",
        /// 桃.
        Pink = "pink",
        /// 黄.
        Yellow = "yellow",
        /// 緑.
        Green = "green",
        /// 橙.
        Orange = "orange",
    }
}

impl Colour {
    /// Its twenty cards, ascending.
    pub fn cards(self) -> impl Iterator<Item = CardNumber> {
        CardNumber::all().filter(move |number| number.card().colour == Some(self))
    }
}

keyword_enum! {
    /// An imperial anthology. They are listed oldest first.
    pub enum Anthology {
        /// 古今集.
        Kokinshu = "kokinshu",
        /// 後撰集.
        Gosenshu = "gosenshu",
        /// 拾遺集.
        Shuishu = "shuishu",
        /// 後拾遺集.
        Goshuishu = "goshuishu",
        /// 金葉集.
        Kinyoshu = "kinyoshu",
        /// 詞花集.
        Shikashu = "shikashu",
        /// 千載集.
        Senzaishu = "senzaishu",
        /// 新古今集.
        Shinkokinshu = "shinkokinshu",
        /// 新勅撰集.
        Shinchokusenshu = "shinchokusenshu",
        /// 続後撰集.
        Shokugosenshu = "shokugosenshu",
    }
}

keyword_enum! {
    /// The part of its anthology in which a poem stands (部立).
    pub enum Section {
        /// 春.
        Spring = "spring",
        /// 夏.
        Summer = "summer",
        /// 秋.
        Autumn = "autumn",
        /// 冬.
        Winter = "winter",
        /// 恋.
        Love = "love",
        /// 羇旅.
        Travel = "travel",
        /// 離別.
        Parting = "parting",
        /// 雑.
        Miscellaneous = "miscellaneous",
    }
}
