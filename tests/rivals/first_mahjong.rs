//! Mahjong's hard bot against that of its first release, which `run` builds as `first_mahjong`, in
//! duplicate with two seats each. It fails if a seat of today's bot gains under 2 points a hand, or if a
//! decision takes over 200 ms.

use std::process::ExitCode;
use std::time::Duration;

use cpu_time::ThreadTime;
use parlor_mahjong::botzone::{Duplicate, Side};
use parlor_mahjong::{Action, Mahjong, View};
use parlor_rules::{Bot, Level, Seed, Untimed};
use serde::Serialize;
use serde::de::DeserializeOwned;

const WALLS: usize = 1_667;
const LEAST_POINTS_A_HAND: i64 = 2;
const LONGEST_DECISION: Duration = Duration::from_millis(200);

/// The same value in the other build, which ignores the fields that it does not know.
fn across<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}

/// Neither hard bot uses its seed.
fn think<B: Bot>(view: &B::View) -> B::Action {
    B::think(view, Level::Hard, Seed::from(0), &Untimed)
}

fn main() -> ExitCode {
    let mut times = Vec::new();
    let mut choose = |side, view: &View| -> Action {
        match (side, &view.legal[..]) {
            (_, [only]) => only.clone(),
            (Side::B, _) => across(&think::<first_mahjong::Mahjong>(&across(view))),
            (Side::A, _) => {
                let began = ThreadTime::now();
                let action = think::<Mahjong>(view);
                times.push(began.elapsed());
                action
            }
        }
    };
    let mut duplicate = Duplicate::new(Seed::from(0));
    for hand in 1..=WALLS * Duplicate::HANDS_A_WALL {
        duplicate.play_hand_by_views(&mut choose);
        if hand.is_multiple_of(200 * Duplicate::HANDS_A_WALL) {
            eprintln!("{}", duplicate.statistics());
        }
    }
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let longest = *times.iter().max().unwrap();
    println!(
        "A is today's bot, and B the first.\n{}",
        duplicate.statistics()
    );
    println!("A decision of today's takes {mean:.1?}, and at most {longest:.1?}.");

    let [today, _] = duplicate.statistics().records();
    let is_stronger = today.points >= LEAST_POINTS_A_HAND * today.hands as i64;
    match is_stronger && longest <= LONGEST_DECISION {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    }
}
