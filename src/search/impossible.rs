//! What no seed can give, as far as counting cards and seats shows. Nothing that can happen is refused.

use std::collections::BTreeSet;

use crate::game::Seating;
use crate::json::Mistake;
use crate::replay::{Amount, CardPattern, Claim, Condition};
use crate::rules::{Effect, Rules, Winner};
use crate::table::Seat;

/// `stop` is how many draws the script makes.
pub fn refuse(conditions: &[Condition], seating: &Seating, stop: usize) -> Result<(), Mistake> {
    for (index, condition) in conditions.iter().enumerate() {
        let why = if usize::from(condition.draws) > stop {
            Some(condition.out_of_reach(stop, &seating.rules))
        } else {
            why_not(condition, &conditions[..index], conditions, seating)
        };
        if let Some(why) = why {
            return Err(condition
                .path
                .rsplit('/')
                .fold(Mistake::new(format!("this cannot happen: {why}")), Mistake::at));
        }
    }
    Ok(())
}

fn why_not(condition: &Condition, earlier: &[Condition], all: &[Condition], seating: &Seating) -> Option<String> {
    let (rules, seats, draws) = (&*seating.rules, seating.len(), condition.draws);
    let no_such_seat =
        |seat: &Seat| (seat.index() >= seats).then(|| format!("there is no seat {seat}; seats are 0 to {}", seats - 1));
    let bounds = Bounds::after(draws, all, seats);
    match &condition.claim {
        Claim::Card(card) => too_few_cards(*card, draws, earlier, rules),
        Claim::Scores(scores) if scores.len() != seats => Some(format!("{} scores for {seats} seats", scores.len())),
        Claim::Scores(_) | Claim::PotSize(_) => bounds.miscounted(),
        Claim::LargestPot(pot) => (pot.min > draws).then(|| format!("only {draws} cards are drawn")),
        Claim::Turn(_) if usize::from(draws) == rules.card_count() => Some("nobody draws after the last card".into()),
        Claim::Turn(seat) => match seating.first {
            Some(first) if draws == 0 && first != *seat => Some(format!("seat {first} is named to go first")),
            _ => no_such_seat(seat),
        },
        Claim::Leaders(seats) if seats.is_empty() => Some("every game has a winner, and a leader until then".into()),
        Claim::Leaders(seats) if !seats.is_sorted_by(|one, next| one < next) => Some("a seat is given twice".into()),
        Claim::Leaders(winners) => winners.iter().find_map(no_such_seat).or_else(|| {
            let wins = |seat| winners.iter().any(|winner| winner.index() == seat);
            let fits = |chances: &[Chance]| {
                chances.iter().enumerate().all(|(seat, chance)| if wins(seat) { chance.to_win } else { chance.to_lose })
            };
            (!bounds.allow(rules, fits)).then(|| "the scores that there can be then have other winners".into())
        }),
        Claim::Tie(tie) => {
            let gainsays = |other: &Condition| {
                other.draws == draws && matches!(&other.claim, Claim::Leaders(seats) if (seats.len() > 1) != *tie)
            };
            let fits = |chances: &[Chance]| {
                let may_win = chances.iter().filter(|chance| chance.to_win).count();
                let must_win = chances.iter().filter(|chance| !chance.to_lose).count();
                if *tie { may_win > 1 } else { may_win > 0 && must_win <= 1 }
            };
            if all.iter().any(gainsays) {
                Some("winners says otherwise".into())
            } else {
                (!bounds.allow(rules, fits)).then(|| "scores says otherwise".into())
            }
        }
    }
}

fn too_few_cards(wanted: CardPattern, draw: u8, earlier: &[Condition], rules: &Rules) -> Option<String> {
    let kind_of = |pattern| match pattern {
        CardPattern::Exactly(card) => card.kind(),
        CardPattern::Any(kind) => kind,
    };
    let is_exact = |pattern| matches!(pattern, CardPattern::Exactly(_));
    let in_play = |pattern: CardPattern| rules.in_play().iter().filter(|&&card| pattern.admits(card)).count();
    if in_play(wanted) == 0 {
        return Some(format!("these rules play without {wanted}"));
    }
    // One draw can be named twice, from the start and from the end.
    let (kind, mut draws_of_kind) = (kind_of(wanted), BTreeSet::from([draw]));
    for other in earlier {
        let Claim::Card(card) = other.claim else { continue };
        let are_exact = is_exact(card) && is_exact(wanted);
        if other.draws == draw && (kind_of(card) != kind || (are_exact && card != wanted)) {
            return Some(format!("{} is the same draw, and turns {card}", other.path));
        }
        if other.draws != draw && are_exact && card == wanted {
            return Some(format!("{wanted} is turned only once"));
        }
        if kind_of(card) == kind {
            draws_of_kind.insert(other.draws);
        }
    }
    let (needed, there_are) = (draws_of_kind.len(), in_play(CardPattern::Any(kind)));
    (needed > there_are)
        .then(|| format!("it takes {needed} cards of the kind {kind}, and these rules have {there_are}"))
}

/// All that the conditions say of the hands and the pot at one moment. A `min` may be over its `max`.
struct Bounds {
    draws: u8,
    hands: Vec<Amount>,
    pot: Amount,
}

/// What a seat's bounds let it do, once the best score is fixed.
struct Chance {
    to_win: bool,
    to_lose: bool,
}

impl Bounds {
    fn after(draws: u8, conditions: &[Condition], seats: usize) -> Self {
        let tighten = |own: &mut Amount, by: &Amount| (own.min, own.max) = (own.min.max(by.min), own.max.min(by.max));
        let mut bounds = Self { draws, hands: vec![Amount::ANY; seats], pot: Amount::ANY };
        for condition in conditions {
            match &condition.claim {
                Claim::LargestPot(largest) => bounds.pot.max = bounds.pot.max.min(largest.max),
                _ if condition.draws != draws => {}
                Claim::Scores(scores) => bounds.hands.iter_mut().zip(scores).for_each(|(own, by)| tighten(own, by)),
                Claim::PotSize(size) => tighten(&mut bounds.pot, size),
                _ => {}
            }
        }
        bounds
    }

    /// Every card that has been drawn is in a hand or in the pot.
    fn miscounted(&self) -> Option<String> {
        let draws = self.draws;
        let places = || self.hands.iter().chain([&self.pot]);
        let least: u32 = places().map(|place| u32::from(place.min)).sum();
        let most: u32 = places().map(|place| u32::from(place.max)).sum();
        if places().any(|place| place.min > place.max) {
            Some("largest_pot, or another size at the same draw, says otherwise".into())
        } else if least > draws.into() {
            Some(format!("the hands and the pot would hold {least} cards or more, and {draws} have been drawn"))
        } else {
            (most < draws.into())
                .then(|| format!("the hands and the pot would hold {most} cards at most, and {draws} have been drawn"))
        }
    }

    /// Whether some best score gives the seats chances that fit. Where a seat can forfeit, scores do not settle who wins.
    fn allow(&self, rules: &Rules, fits: impl Fn(&[Chance]) -> bool) -> bool {
        let has_forfeits = rules.in_play().iter().any(|&card| rules.effects_of(card).contains(&Effect::Forfeit));
        has_forfeits
            || (0..=self.draws).any(|best| {
                let chance = |hand: &Amount| Chance {
                    to_win: hand.admits(best),
                    to_lose: if rules.winner == Winner::Most {
                        hand.min < best
                    } else {
                        hand.max.min(self.draws) > best
                    },
                };
                let chances: Vec<_> = self.hands.iter().map(chance).collect();
                chances.iter().all(|chance| chance.to_win || chance.to_lose) && fits(&chances)
            })
    }
}
