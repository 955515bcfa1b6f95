//! Each level's score against the one below, under each rule set.

#[path = "../tests/common/mod.rs"]
mod common;

use parlor_gomoku::RuleSet;
use parlor_rules::Level::{Easy, Hard, Medium};

/// About 20,000 nodes a move: a hundredth of hard's budget in a real game, and all of medium's.
const LOOKS: u32 = 40;

fn main() {
    for (level, below, games) in [(Medium, Easy, 200), (Hard, Medium, 50)] {
        for rule_set in RuleSet::ALL {
            let percent = common::score(level, below, rule_set, games, LOOKS);
            println!("{level:?} against {below:?}, {rule_set:?}: {percent}% of {games} games");
        }
    }
}
