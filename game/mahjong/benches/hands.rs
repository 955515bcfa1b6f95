//! The time to score a hand and to find its shanten, over the sample of reference hands.

#[path = "../tests/reference/mod.rs"]
mod reference;

use std::hint::black_box;

use criterion::Criterion;
use reference::{ScoredHand, ShantenHand};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();

    let lines = reference::sample("hands.jsonl");
    let wins: Vec<_> = lines.iter().map(ScoredHand::parse).collect();
    let mut wins = wins.iter().cycle();
    criterion.bench_function("score", |bencher| {
        bencher.iter(|| wins.next().map(|(hand, win)| black_box(hand).score(win)));
    });

    let lines = reference::sample("shanten.jsonl");
    let hands: Vec<_> = lines.iter().map(ShantenHand::parse).collect();
    let mut hands = hands.iter().cycle();
    criterion.bench_function("shanten", |bencher| {
        bencher.iter(|| hands.next().map(|hand| black_box(hand).shanten()));
    });

    criterion.final_summary();
}
