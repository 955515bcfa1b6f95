//! Scores and shanten against the rule book's examples and the reference program's answers.

mod reference;

use parlor_mahjong::{Fan, TypedHand};
use reference::{ScoredHand, ShantenHand};

fn assert_scored_alike(hands: &[ScoredHand]) {
    let mut wrong = Vec::new();
    for line in hands {
        let (hand, win) = line.parse();
        hand.check(&win).unwrap();
        let score = hand.score(&win);
        let points = score.as_ref().map(|score| score.points());
        if points != line.fan.as_ref().map(|_| line.points) {
            let (id, tile, fan) = (&line.id, win.tile, &line.fan);
            wrong.push(format!("{id} {hand}+{tile}: {score:?}, not {fan:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn assert_shanten_alike(hands: &[ShantenHand]) {
    for line in hands {
        assert_eq!(line.parse().shanten(), line.shanten, "{}", line.concealed);
    }
}

#[test]
#[ignore = "needs the full reference data"]
fn every_reference_hand_has_the_same_total() {
    assert_scored_alike(&reference::full("hands.jsonl"));
}

#[test]
#[ignore = "needs the full reference data"]
fn every_reference_hand_has_the_same_shanten() {
    assert_shanten_alike(&reference::full("shanten.jsonl"));
}

#[test]
fn every_fan_has_an_example_that_scores_it() {
    for fan in Fan::ALL {
        let (hand, win) = fan.example();
        hand.check(&win).unwrap();
        let score = hand.score(&win).unwrap_or_else(|| panic!("{fan}"));
        assert!(score.fan().contains(&(fan, 1)), "{fan}: {score:?}");
    }
}

#[test]
fn a_wait_for_a_fifth_copy_is_no_wait() {
    for text in ["1111m234567p789s", "[111m]1m234567p789s"] {
        let hand = text.parse::<TypedHand>().unwrap().waiting().unwrap();
        assert_eq!(hand.shanten(), 1, "{text}");
    }
}
