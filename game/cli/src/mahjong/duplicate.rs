//! `parlor mahjong match`: duplicate between two engines.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;
use parlor_mahjong::botzone::{Duplicate, Side};
use parlor_rules::Seed;

use super::outside_engine::OutsideEngine;
use crate::outside::CommandLine;
use crate::remark::remark;

/// An engine that forfeits this many hands in a row is taken to be broken.
const MAX_FORFEITS_IN_A_ROW: usize = 3;
const WALLS_BETWEEN_REMARKS: u64 = 50;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The command that starts engine A, such as "parlor mahjong engine"
    #[arg(long, value_name = "CMD")]
    a: CommandLine,
    /// The command that starts engine B
    #[arg(long, value_name = "CMD")]
    b: CommandLine,
    /// How many walls to play, each in every seating
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    walls: u64,
    /// Seat A alone against three of B, and not two against two
    #[arg(long)]
    alone: bool,
    /// The time for each response, in milliseconds
    #[arg(long, value_name = "T", default_value_t = 6_000, value_parser = value_parser!(u64).range(1..=600_000))]
    ms: u64,
    /// Chooses the walls
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let seed = Seed::from(arguments.seed);
    let mut duplicate = match arguments.alone {
        true => Duplicate::alone(seed),
        false => Duplicate::new(seed),
    };
    let played = play(&mut duplicate, arguments);
    if duplicate.statistics().walls() > 0 {
        writeln!(io::stdout(), "{}", duplicate.statistics())?;
    }
    played
}

fn play(duplicate: &mut Duplicate, arguments: &Arguments) -> Result<()> {
    let start = |side| {
        let command = match side {
            Side::A => &arguments.a,
            Side::B => &arguments.b,
        };
        OutsideEngine::new(command.clone(), Duration::from_millis(arguments.ms))
    };
    let mut forfeits_in_a_row = 0;
    for wall in 1..=arguments.walls {
        for _ in 0..duplicate.hands_a_wall() {
            match duplicate.play_hand(start) {
                None => forfeits_in_a_row = 0,
                Some(forfeit) if forfeits_in_a_row + 1 == MAX_FORFEITS_IN_A_ROW => {
                    bail!("stopped after {MAX_FORFEITS_IN_A_ROW} forfeits in a row; {forfeit}");
                }
                Some(forfeit) => {
                    remark!("Forfeit on {forfeit}");
                    forfeits_in_a_row += 1;
                }
            }
        }
        if wall.is_multiple_of(WALLS_BETWEEN_REMARKS) && wall < arguments.walls {
            remark!("{wall} of {} walls played", arguments.walls);
        }
    }
    Ok(())
}
