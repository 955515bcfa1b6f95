//! Each level of bot against the one below in duplicate, and how long it thinks.
//!
//! `cargo bench -p parlor-mahjong --bench bots -- [WALLS]`

use std::time::{Duration, Instant};

use parlor_mahjong::Mahjong;
use parlor_mahjong::botzone::{Duplicate, Side};
use parlor_rules::Level::{Easy, Hard, Medium};
use parlor_rules::{Bot, Generator, Level, Seed, Untimed};

const USUAL_WALLS: usize = 200;

fn play(walls: usize, upper: Level, lower: Level) {
    let mut duplicate = Duplicate::new(Seed::from(0));
    let (mut seeds, mut times) = (Generator::new(Seed::from(1)), Vec::new());
    for _ in 0..walls * Duplicate::HANDS_A_WALL {
        duplicate.play_hand_by_views(|side, view| {
            let level = if side == Side::A { upper } else { lower };
            let (seed, began) = (seeds.bits().into(), Instant::now());
            let action = Mahjong::think(view, level, seed, &Untimed);
            if side == Side::A && view.legal.len() > 1 {
                times.push(began.elapsed());
            }
            action
        });
    }
    let [a, b] = duplicate.statistics().records();
    println!(
        "A is {upper:?}, and B {lower:?}.\n{}",
        duplicate.statistics()
    );
    println!(
        "By its wins, A is {:.0} Elo higher. Its decision takes {:.2?}, and at most {:.1?}.\n",
        400.0 * (a.wins as f64 / b.wins as f64).log10(),
        times.iter().sum::<Duration>() / times.len() as u32,
        times.iter().max().expect("the bot decided"),
    );
}

fn main() {
    let walls = std::env::args().find_map(|word| word.parse().ok());
    let walls = walls.unwrap_or(USUAL_WALLS).max(1);
    play(walls, Medium, Easy);
    play(walls, Hard, Medium);
}
