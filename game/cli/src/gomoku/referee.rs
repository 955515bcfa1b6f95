//! `parlor gomoku match`: games between two Gomocup engines.

mod elo;
mod game;
mod openings;
mod sprt;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use parlor_gomoku::{BoardSize, Colour, Variant};
use serde_json::json;

use self::elo::Tally;
use self::game::{Ending, PlayedGame};
use self::sprt::{Conclusion, SequentialTest};
use super::outside_engine::Terms;
use crate::outside::CommandLine;

const NAMES: [&str; 2] = ["A", "B"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The command that runs engine A, such as "parlor gomoku engine"
    #[arg(long, value_name = "CMD")]
    a: CommandLine,
    /// The command that runs engine B
    #[arg(long, value_name = "CMD")]
    b: CommandLine,
    /// How many games to play; each opening is played twice, with the colours exchanged
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Stop early, once a sequential test tells whether A is this much stronger than B or no stronger
    #[arg(long, value_name = "ELO", value_parser = value_parser!(u16).range(1..=1000))]
    sprt: Option<u16>,
    /// Milliseconds for each move
    #[arg(long, value_name = "T", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    ms: u32,
    /// Milliseconds by which a move may be late before it loses
    #[arg(long, value_name = "T", default_value_t = 400)]
    grace: u32,
    /// A file with an opening on each line [default: balanced ones of three stones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// freestyle, exactly-five, renju, caro or freestyle-caro
    #[arg(long, default_value = "freestyle", value_parser = variant)]
    rule: Variant,
    /// The board, such as 20
    #[arg(long, default_value = "15")]
    size: BoardSize,
    /// Print a line of JSON for each game, and one for the match
    #[arg(long)]
    json: bool,
}

fn variant(name: &str) -> Result<Variant, String> {
    let name_of = |variant: Variant| variant.to_string().replace(' ', "-");
    let found = Variant::all().find(|&variant| name_of(variant).eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        format!(
            "use one of {}",
            Vec::from_iter(Variant::all().map(name_of)).join(", ")
        )
    })
}

/// How an engine has behaved over the match.
#[derive(Default)]
struct Conduct {
    moves: u32,
    time: Duration,
    longest: Duration,
    forfeits: u32,
}

impl Conduct {
    fn note(&mut self, game: &PlayedGame, colour: Colour) {
        for &time in &game.times[colour as usize] {
            self.moves += 1;
            self.time += time;
            self.longest = self.longest.max(time);
        }
        self.forfeits += u32::from(matches!(game.ending, Ending::Forfeit(by, _) if by == colour));
    }

    fn mean_ms(&self) -> u128 {
        (self.time / self.moves.max(1)).as_millis()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let terms = Terms {
        size: arguments.size,
        variant: arguments.rule,
        time_per_move: Duration::from_millis(arguments.ms.into()),
        grace: Duration::from_millis(arguments.grace.into()),
    };
    let listed = arguments.openings.as_deref();
    let listed = listed.map(|file| openings::read(file, terms)).transpose()?;
    let commands = [&arguments.a, &arguments.b];
    let (mut tally, mut conduct) = (Tally::default(), <[Conduct; 2]>::default());
    let mut test = arguments.sprt.map(SequentialTest::new);
    let mut output = io::stdout();
    for index in 0..arguments.games as usize {
        let opening = match &listed {
            Some(listed) => listed[index / 2 % listed.len()].clone(),
            None => openings::balanced(index / 2, terms)?,
        };
        // Which engine is Black, and which White.
        let engines = [index % 2, 1 - index % 2];
        let game = game::play(engines.map(|engine| commands[engine]), opening, terms)?;
        let winner = game.ending.winner().map(|colour| engines[colour as usize]);
        let has_won = winner.map(|engine| engine == 0);
        tally.add(has_won);
        for colour in [Colour::Black, Colour::White] {
            conduct[engines[colour as usize]].note(&game, colour);
        }
        let names = engines.map(|engine| NAMES[engine]);
        writeln!(
            output,
            "{}",
            game_line(index + 1, &game, names, arguments.json)
        )?;
        if let Some(test) = &mut test {
            test.add(has_won);
            if test.conclusion().is_some() {
                break;
            }
        }
    }
    let summary = match arguments.json {
        true => summary_as_json(tally, &conduct, test),
        false => summary(tally, &conduct, test),
    };
    Ok(writeln!(output, "{summary}")?)
}

/// `names` are Black's and White's.
fn game_line(number: usize, game: &PlayedGame, names: [&str; 2], as_json: bool) -> String {
    let name = |colour: Colour| names[colour as usize];
    let winner = game.ending.winner().map(name);
    let reason = match &game.ending {
        Ending::Five(_) => "five in a row".to_owned(),
        Ending::Draw => "no five".to_owned(),
        Ending::Forfeit(colour, cause) => format!("{} {cause}", name(*colour)),
    };
    let (black, stones) = (name(Colour::Black), game.moves.len());
    if as_json {
        let moves = Vec::from_iter(game.moves.iter().map(ToString::to_string));
        return json!({"event": "game", "game": number, "black": black, "winner": winner,
            "reason": reason, "moves": moves})
        .to_string();
    }
    let result = winner.map_or("drawn".to_owned(), |winner| format!("{winner} wins"));
    format!("Game {number}, {black} is Black: {result} after move {stones}; {reason}.")
}

fn summary(tally: Tally, conduct: &[Conduct; 2], test: Option<SequentialTest>) -> String {
    let lines = NAMES.iter().zip(conduct).map(|(name, conduct)| {
        let (mean, longest) = (conduct.mean_ms(), conduct.longest.as_millis());
        let forfeits = conduct.forfeits;
        format!("{name}: {mean} ms a move, {longest} ms at most; forfeits: {forfeits}.\n")
    });
    let test = test.map(|test| format!("{test}\n"));
    format!("{}{tally}", lines.chain(test).collect::<String>())
}

fn summary_as_json(tally: Tally, conduct: &[Conduct; 2], test: Option<SequentialTest>) -> String {
    let [low, elo, high] = tally.elo().map(f64::round);
    let [a, b] = conduct.each_ref().map(|it| {
        json!({"mean_ms": it.mean_ms(), "longest_ms": it.longest.as_millis(), "forfeits": it.forfeits})
    });
    let stronger = test
        .and_then(|test| test.conclusion())
        .map(|it| it == Conclusion::Stronger);
    json!({"event": "match", "wins": tally.wins, "losses": tally.losses, "draws": tally.draws,
        "elo": elo, "elo_low": low, "elo_high": high, "stronger": stronger, "a": a, "b": b})
    .to_string()
}
