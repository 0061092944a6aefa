use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::deal::Deal;
use crate::rules::{HouseRule, MAX_SEATS, Winner, default_rules};
use crate::testing::{any_rules, card, cards_left, deck, seat, seeded};

const GENTLEMAN: u8 = 3;
const LADY: u8 = 9;
const EMPEROR: u8 = 1;
const EMPRESS: u8 = 2;
const PRIEST: u8 = 8;
const SEMIMARU: u8 = 10;
const TENGU: u8 = 101;
const ARCHER: u8 = 11;

/// Seat 1 of four turns `card`. Gives the hands' sizes, the pot's size and the next seat.
/// Seat 0 is on the drawer's right, seat 2 on the left and seat 3 across the table.
fn after(rules: &Rules, hands: [u8; 4], pot: u8, card: u8) -> ([u8; 4], u8, u8) {
    let table = table_after(rules, hands, pot, card);
    (table.scores().try_into().unwrap(), table.piles.size(Pile::POT), table.turns.drawer.get())
}

fn table_after(rules: &Rules, hands: [u8; 4], pot: u8, number: u8) -> Table {
    let pile = |size: u8| vec![card(GENTLEMAN); size.into()];
    let mut table = Table::start(rules, 4, seat(1));
    (table.piles.hands, table.piles.pot) = (hands.map(pile).into(), pile(pot));
    table.play(rules, deck(0), card(number));
    table
}

fn obousan(pot: u8, card: u8) -> ([u8; 4], u8, u8) {
    after(&default_rules(), [10, 7, 20, 30], pot, card)
}

fn ready(id: &str) -> Arc<Rules> {
    id.parse::<HouseRule>().unwrap().rules()
}

fn house(id: &str, card: u8) -> ([u8; 4], u8, u8) {
    after(&ready(id), [10, 7, 20, 30], 5, card)
}

#[test]
fn a_gentleman_is_kept() {
    assert_eq!(obousan(5, GENTLEMAN), ([10, 8, 20, 30], 5, 2));
}

#[test]
fn a_lady_takes_the_pot_or_draws_again_if_it_is_empty() {
    assert_eq!(obousan(5, LADY), ([10, 13, 20, 30], 0, 2));
    assert_eq!(obousan(0, LADY), ([10, 8, 20, 30], 0, 1));
}

#[test]
fn an_imperial_gentleman_takes_the_hand_on_the_right() {
    assert_eq!(obousan(5, EMPEROR), ([0, 18, 20, 30], 5, 2));
}

#[test]
fn an_imperial_lady_takes_the_hand_on_the_left_and_then_acts_as_a_lady() {
    assert_eq!(obousan(5, EMPRESS), ([10, 33, 0, 30], 0, 2));
    assert_eq!(obousan(0, EMPRESS), ([10, 28, 0, 30], 0, 1));
}

#[test]
fn a_priest_sends_the_hand_to_the_pot_and_goes_with_it() {
    assert_eq!(obousan(5, PRIEST), ([10, 0, 20, 30], 13, 2));
}

#[test]
fn semimaru_sends_both_neighbours_hands_to_the_pot_too() {
    assert_eq!(obousan(5, SEMIMARU), ([0, 0, 0, 30], 43, 2));
}

#[test]
fn the_tengu_takes_both_neighbours_hands_and_the_pot_and_never_draws_again() {
    assert_eq!(obousan(5, TENGU), ([0, 43, 0, 30], 0, 2));
    assert_eq!(obousan(0, TENGU), ([0, 38, 0, 30], 0, 2));
}

#[test]
fn the_ready_house_rules_do_what_their_names_say() {
    assert_eq!(house("semimaru-all-discard", SEMIMARU), ([0, 0, 0, 0], 73, 2));
    assert_eq!(house("semimaru-takes-all", SEMIMARU), ([0, 73, 0, 0], 0, 2));
    assert_eq!(house("priest-costs-five", PRIEST), ([10, 3, 20, 30], 10, 2));
    assert_eq!(house("lady-draws-again", LADY), ([10, 13, 20, 30], 0, 1));
    assert_eq!(house("archers-reverse", ARCHER), ([10, 8, 20, 30], 5, 0));
    assert_eq!(house("imperial-tax", EMPEROR), ([9, 11, 19, 29], 5, 2));
    assert_eq!(house("imperial-tax", EMPRESS), ([9, 16, 19, 29], 0, 2));
    assert_eq!(house("emperor-draws-again", EMPEROR), ([0, 18, 20, 30], 5, 1));
    assert_eq!(winners([4, 0, 9, 0], ready("fewest-wins").winner, &[]), [1, 3]);
}

fn winners(scores: [u8; 4], winner: Winner, forfeits: &[u8]) -> Vec<u8> {
    let mut forfeited = Seats::NONE;
    forfeits.iter().for_each(|&number| forfeited.insert(seat(number)));
    leaders(&scores, winner, forfeited).ascending().map(Seat::get).collect()
}

#[test]
fn a_seat_that_forfeits_keeps_its_cards_and_wins_only_if_all_forfeit() {
    let view = table_after(&ready("semimaru-comes-last"), [10, 7, 20, 30], 5, SEMIMARU).view();
    assert_eq!((view.forfeited, view.hands[1].len()), (vec![seat(1)], 8));
    assert_eq!(winners([4, 9, 4, 0], Winner::Most, &[1]), [0, 2]);
    assert_eq!(winners([4, 9, 4, 0], Winner::Most, &[0, 1]), [2]);
    assert_eq!(winners([4, 9, 4, 0], Winner::Fewest, &[0, 2, 3]), [1]);
    assert_eq!(winners([4, 9, 4, 0], Winner::Most, &[0, 1, 2, 3]), [1]);
}

#[test]
fn semimaru_can_miss_one_turn_and_no_more() {
    let rules = &ready("semimaru-misses-turn");
    let mut table = table_after(rules, [0; 4], 0, SEMIMARU);
    let drawers: Vec<_> = (0..7).map(|_| table.play(rules, deck(0), card(GENTLEMAN)).seat.get()).collect();
    assert_eq!(drawers, [2, 3, 0, 2, 3, 0, 1]);
}

#[test]
fn a_table_says_how_the_turn_passed_and_what_is_still_due() {
    let rules = &Rules::parse(
        r#"{"cards": {"1": [{"do": "miss_turn"}, {"do": "miss_turn"}], "2": [{"do": "reverse"}],
            "4": [{"do": "draw_again", "count": 2}]}}"#,
    )
    .unwrap();
    let mut table = Table::start(rules, 3, seat(0));
    let mut play = |number| {
        table.play(rules, deck(0), card(number));
        let (Passing { reversed, again, skipped }, view) = (table.passing().clone(), table.view());
        ((reversed, again, skipped), (view.turn.unwrap().get(), view.direction, view.owed, view.misses))
    };
    assert_eq!(play(1), ((false, false, vec![]), (1, 1, 0, vec![2, 0, 0])));
    assert_eq!(play(2), ((true, false, vec![seat(0)]), (2, -1, 0, vec![1, 0, 0])));
    assert_eq!(play(4), ((false, true, vec![]), (2, -1, 1, vec![1, 0, 0])));
    assert_eq!(play(3), ((false, true, vec![]), (2, -1, 0, vec![1, 0, 0])));
    assert_eq!(play(1), ((false, false, vec![]), (1, -1, 0, vec![1, 0, 2])));
    assert_eq!(play(3), ((false, false, vec![seat(0), seat(2)]), (1, -1, 0, vec![0, 0, 1])));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn cards_are_conserved_and_a_game_ends_with_its_last_card(
        rules in any_rules(),
        seats in 2..=MAX_SEATS,
        seed in "[a-z]{1,8}",
        choices in prop::collection::vec(0..10_u32, 101),
    ) {
        let deal = Deal::new(&seed, &rules, seats);
        let mut dealt = cards_left(&deal, &Decks::full(&rules)).concat();
        dealt.sort();
        prop_assert!(dealt.is_sorted_by(|a, b| a < b) && dealt.iter().all(|card| rules.in_play().contains(card)));
        let mut table = Table::start(&rules, seats, deal.lot);
        let mut counted = Table::new(Counts::EMPTY, &rules, seats, deal.lot);
        let mut last_lead = leaders(&table.scores(), rules.winner, table.forfeited);
        for &choice in &choices[..rules.card_count()] {
            prop_assert!(table.outcome(&rules).is_none());
            let deck = table.decks.drawable(choice).ok().or(table.decks.default_deck()).unwrap();
            let card = deal.top(&table.decks, deck);
            table.play(&rules, deck, card);
            counted.draw(&rules, deck, card);
            prop_assert_eq!((counted.piles.hands(seats), counted.turn()), (&table.scores()[..], table.turn()));

            let lead = leaders(&table.scores(), rules.winner, table.forfeited);
            prop_assert!(lead.lead(&table.scores(), rules.winner, table.forfeited));
            prop_assert_eq!(last_lead.lead(&table.scores(), rules.winner, table.forfeited), last_lead == lead);
            last_lead = lead;

            let mut cards = [table.piles.hands.concat(), table.piles.pot.clone()].concat();
            cards.extend(cards_left(&deal, &table.decks).concat());
            cards.sort();
            prop_assert_eq!(&cards, &dealt);
        }
        prop_assert!(table.outcome(&rules).is_some() && table.decks.default_deck().is_none());
    }
}
