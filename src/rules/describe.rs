//! Any rule set in plain sentences, made from the data.

use super::{Count, Destination, Effect, Rules, Source, Winner};
use crate::cards::{CardNumber, Kind};
use crate::text::{Lang, say};

pub fn kind_name(kind: Kind, lang: Lang) -> &'static str {
    match kind {
        Kind::Gentleman => lang.pick("gentleman", "殿"),
        Kind::Lady => lang.pick("lady", "姫"),
        Kind::ImperialGentleman => lang.pick("imperial gentleman", "皇族の殿"),
        Kind::ImperialLady => lang.pick("imperial lady", "皇族の姫"),
        Kind::Priest => lang.pick("priest", "坊主"),
        Kind::Semimaru => lang.pick("Semimaru", "蝉丸"),
        Kind::Tengu => lang.pick("Tengu", "天狗"),
    }
}

impl Rules {
    pub fn describe(&self, lang: Lang) -> Vec<String> {
        let mut sentences = vec![self.setting(lang)];
        for (&kind, effects) in self.effects.iter().filter(|&(&kind, _)| self.tengu || kind != Kind::Tengu) {
            let name = kind_name(kind, lang);
            let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
            sentences.push(sentence(&(initial.to_uppercase() + rest), effects, lang));
        }
        for (cards, effects) in self.cards_by_effects() {
            let numbers = cards.iter().map(CardNumber::to_string).collect::<Vec<_>>().join(lang.pick(", ", "・"));
            let noun = if cards.len() == 1 { "Card" } else { "Cards" };
            let subject = say!(lang, "{noun} {numbers}, instead", "ただし{numbers}番の札");
            sentences.push(sentence(&subject, effects, lang));
        }
        let best = match self.winner {
            Winner::Most => lang.pick("most", "多い"),
            Winner::Fewest => lang.pick("fewest", "少ない"),
        };
        sentences.push(say!(
            lang,
            "After the last card, whoever holds the {best} cards wins; equal hands share the win.",
            "最後の札をめくったあと、手札がいちばん{best}人の勝ちです。同じ枚数なら勝ちを分け合います。"
        ));
        sentences
    }

    fn setting(&self, lang: Lang) -> String {
        let (players, decks) = (self.min_players, self.decks);
        let cards = if self.tengu {
            lang.pick("The hundred poems and the Tengu", "百首の札と天狗の札")
        } else {
            lang.pick("The hundred poems", "百首の札")
        };
        let layout = match decks {
            1 => lang.pick("one deck", "一つの山に積み").to_owned(),
            _ => say!(lang, "{decks} decks", "{decks}個の山に分け"),
        };
        say!(
            lang,
            "{cards} lie face down in {layout}, and {players} or more players take turns to draw a card into their hand.",
            "{cards}を伏せて{layout}、{players}人以上で順に一枚ずつめくって手札に加えます。"
        )
    }

    fn cards_by_effects(&self) -> Vec<(Vec<CardNumber>, &[Effect])> {
        let mut groups: Vec<(Vec<CardNumber>, &[Effect])> = Vec::new();
        for (&card, effects) in &self.cards {
            match groups.iter_mut().find(|(_, shared)| shared == effects) {
                Some((cards, _)) => cards.push(card),
                None => groups.push((vec![card], effects)),
            }
        }
        groups
    }
}

fn sentence(subject: &str, effects: &[Effect], lang: Lang) -> String {
    let clauses: Vec<_> = effects.iter().map(|&effect| clause(effect, lang)).collect();
    let what = if clauses.is_empty() {
        lang.pick("keep the card", "そのまま手札にします").to_owned()
    } else {
        clauses.join(lang.pick(", then ", "。次に、"))
    };
    say!(lang, "{subject}: {what}.", "{subject}：{what}。")
}

fn clause(effect: Effect, lang: Lang) -> String {
    match effect {
        Effect::Move { from, to, count } => move_clause(from, to, count, lang),
        Effect::DrawAgain { only_if, count } => {
            let draws = match count {
                None => lang.pick("draw again", "もう一枚めくります").to_owned(),
                Some(count) => say!(lang, "draw {count} more times", "あと{count}枚めくります"),
            };
            match only_if {
                None => draws,
                Some(_) => say!(lang, "{draws} if the pot was empty", "めくったときに場が空だったなら、{draws}"),
            }
        }
        Effect::Reverse => lang.pick("reverse the direction of play", "順番を逆回りにします").into(),
        Effect::MissTurn => lang.pick("miss a turn", "一回休みます").into(),
    }
}

fn move_clause(from: Source, to: Destination, count: Option<Count>, lang: Lang) -> String {
    let pile = match from {
        Source::Own => lang.pick("your hand", "自分の手札"),
        Source::Left => lang.pick("your left neighbour's hand", "左どなりの人の手札"),
        Source::Right => lang.pick("your right neighbour's hand", "右どなりの人の手札"),
        Source::Pot => lang.pick("the pot", "場の札"),
        Source::Others => lang.pick("each other player's hand", "ほかの人それぞれの手札"),
        Source::Leader => lang.pick("the largest other hand", "自分以外でいちばん多く持つ人の手札"),
    };
    let cards = match count {
        None => say!(lang, "{pile}", "{pile}をすべて"),
        Some(Count(1)) => say!(lang, "the newest card of {pile}", "{pile}から新しい1枚を"),
        Some(count) => say!(lang, "the newest {count} cards of {pile}", "{pile}から新しい{count}枚を"),
    };
    match to {
        Destination::Own => say!(lang, "take {cards}", "{cards}もらいます"),
        Destination::Pot => say!(lang, "put {cards} in the pot", "{cards}場に出します"),
        Destination::Left => say!(lang, "give {cards} to your left neighbour", "{cards}左どなりの人に渡します"),
        Destination::Right => say!(lang, "give {cards} to your right neighbour", "{cards}右どなりの人に渡します"),
    }
}
