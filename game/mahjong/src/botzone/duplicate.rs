//! Duplicate between two engines: each wall is played in every way that they can sit.

use std::fmt;

use parlor_rules::{Face, Generator, Seed};

use super::interpreter::{Engine, Fault, Interpreter};
use super::statistics::Statistics;
use super::table::{TILES_IN_OWN_WALL, Table};
use crate::{Action, Outcome, Tile, View, Wind};

/// What an engine that forfeits a hand pays to each other seat, as on Botzone.
const FORFEIT: i32 = 10;

/// One of the two engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first.
    A,
    /// The second.
    B,
}

/// Who has each wind in the hands of one wall.
const SEATINGS: [[Side; 4]; Duplicate::HANDS_A_WALL] = {
    use Side::{A, B};
    [
        [A, B, A, B],
        [B, A, B, A],
        [A, A, B, B],
        [B, B, A, A],
        [A, B, B, A],
        [B, A, A, B],
    ]
};

/// The same when A has one seat and B has three.
const LONE_SEATINGS: [[Side; 4]; 4] = {
    use Side::{A, B};
    [[A, B, B, B], [B, A, B, B], [B, B, A, B], [B, B, B, A]]
};

/// A hand that ended through an engine's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Which wall it was, counted from 1.
    pub wall: usize,
    /// Whose fault it was.
    pub side: Side,
    /// Where that engine sat.
    pub wind: Wind,
    /// What it did.
    pub fault: Fault,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            wall,
            side,
            wind,
            fault,
        } = self;
        write!(f, "wall {wall}: engine {side:?}, sitting {wind:?}, {fault}")
    }
}

/// A match under way. The same seed gives the same walls.
pub struct Duplicate {
    seed: Seed,
    seatings: &'static [[Side; 4]],
    hands_played: usize,
    /// With the hands of the wall that is being played.
    running: Statistics,
    finished: Statistics,
}

impl Duplicate {
    /// How many times each wall is played when each engine has two seats.
    pub const HANDS_A_WALL: usize = 6;

    /// A match in which each engine has two seats.
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            seatings: &SEATINGS,
            hands_played: 0,
            running: Statistics::default(),
            finished: Statistics::default(),
        }
    }

    /// A match of A alone against three of B.
    pub fn alone(seed: Seed) -> Self {
        Self {
            seatings: &LONE_SEATINGS,
            ..Self::new(seed)
        }
    }

    /// How many times this match plays each wall.
    pub fn hands_a_wall(&self) -> usize {
        self.seatings.len()
    }

    /// The results of the walls that have been played in every seating.
    pub fn statistics(&self) -> &Statistics {
        &self.finished
    }

    /// Plays the next hand, with a fresh engine from `start` in each seat. A forfeited hand counts
    /// too, and the match can go on.
    pub fn play_hand<E: Engine>(&mut self, start: impl FnMut(Side) -> E) -> Option<Forfeit> {
        let mut engines = self.seating().map(start).map(Interpreter::new);
        self.play(|wind, view| engines[wind as usize].action(view))
    }

    /// Plays the next hand between two of this program's own bots, which need no protocol.
    ///
    /// # Panics
    ///
    /// If `think` returns an action that is not one of [`View::legal`].
    pub fn play_hand_by_views(&mut self, mut think: impl FnMut(Side, &View) -> Action) {
        let sides = self.seating();
        self.play(|wind, view| Ok(think(sides[wind as usize], view)));
    }

    fn seating(&self) -> [Side; 4] {
        self.seatings[self.hands_played % self.hands_a_wall()]
    }

    fn play(&mut self, ask: impl FnMut(Wind, &View) -> Result<Action, Fault>) -> Option<Forfeit> {
        let (wall, sides) = (self.hands_played / self.hands_a_wall(), self.seating());
        let mut table = Table::new(Wind::ALL[wall % 4]);
        let tiles = shuffled(self.seed.derive("wall", wall as u64));
        let fault = referee(&mut table, &tiles, ask).err();
        match &fault {
            None => self.count_result(&table, sides),
            Some((offender, _)) => self.count_forfeit(*offender, sides),
        }
        self.hands_played += 1;
        if self.hands_played.is_multiple_of(self.hands_a_wall()) {
            self.running.close_wall();
            self.finished = self.running.clone();
        }
        fault.map(|(wind, fault)| Forfeit {
            wall: wall + 1,
            side: sides[wind as usize],
            wind,
            fault,
        })
    }

    fn count_result(&mut self, table: &Table, sides: [Side; 4]) {
        let board = table.board();
        let result = board.result.as_ref().expect("the hand has ended");
        for (seat, player) in board.players.iter() {
            let record = &mut self.running.records[sides[player.wind as usize] as usize];
            record.hands += 1;
            record.points += i64::from(result.payments[seat]);
            if let Outcome::Won { winner, from, .. } = result.outcome {
                record.wins += u64::from(winner == seat);
                record.self_draws += u64::from(winner == seat && from.is_none());
                record.deal_ins += u64::from(from == Some(seat));
            }
        }
    }

    fn count_forfeit(&mut self, offender: Wind, sides: [Side; 4]) {
        for (wind, side) in Wind::ALL.into_iter().zip(sides) {
            let record = &mut self.running.records[side as usize];
            record.hands += 1;
            record.points += i64::from(if wind == offender {
                -3 * FORFEIT
            } else {
                FORFEIT
            });
            record.forfeits += u64::from(wind == offender);
        }
    }
}

/// The four seats' walls, one after another.
fn shuffled(seed: Seed) -> Vec<Tile> {
    let faces = (0..4 * TILES_IN_OWN_WALL as u16).map(Face);
    let mut tiles: Vec<Tile> = faces.filter_map(Tile::of).collect();
    Generator::new(seed).shuffle(&mut tiles);
    tiles
}

/// Plays a hand to its end, or to the first fault.
fn referee(
    table: &mut Table,
    tiles: &[Tile],
    mut ask: impl FnMut(Wind, &View) -> Result<Action, Fault>,
) -> Result<(), (Wind, Fault)> {
    let tile = |wind: Wind, nth: usize| tiles[wind as usize * TILES_IN_OWN_WALL + nth];
    for wind in Wind::ALL {
        let hand: [Tile; 13] = std::array::from_fn(|nth| tile(wind, nth));
        let dealt = table.show(table.board().seat_of(wind), hand);
        dealt.expect("the walls hold four of each tile");
    }
    while table.board().result.is_none() {
        if let Some((seat, taken)) = table.next_draw() {
            let drawn = tile(table.board().players[seat].wind, taken);
            table.draw(seat, Some(drawn)).expect("the draw is due");
        }
        let answers = table.awaited().into_iter().map(|seat| {
            let wind = table.board().players[seat].wind;
            let action = ask(wind, &table.view(seat));
            Ok((seat, action.map_err(|fault| (wind, fault))?))
        });
        let answers = answers.collect::<Result<_, _>>()?;
        table.play(answers).expect("every answer is legal");
    }
    Ok(())
}
