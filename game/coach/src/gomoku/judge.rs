//! Judges a game's moves from the last to the first, so that the engine knows how each turned out.
//!
//! Each position is read once, briefly. That gives the best move there, and the value of the move
//! that led to it. A move that seems to be a fault has both its positions read again for longer.

use parlor_gomoku::second::{Action, Gomoku, Question};
use parlor_gomoku::{Colour, GameTree, Intersection, Variant};
use parlor_rules::Seat;
use parlor_table::{Play, Transcript};

use super::reading::{Position, Reader, Reading, Value};
use super::{Finding, Reason};
use crate::chance::Forecast;
use crate::judge::{Decision, Judge};
use crate::scale::{Scale, Verdict};

/// Shared among a game's first readings, and as many again for its second ones.
const NODES_FOR_A_GAME: u64 = 1_200_000;
/// The most for one first reading.
const FIRST_NODES: u64 = 20_000;
/// The most for one second reading.
const SECOND_NODES: u64 = 80_000;

struct Move {
    turn: u32,
    seat: Seat,
    number: usize,
    game: Option<usize>,
    position: Position,
    played: Intersection,
}

/// What is known so far about the move that is being judged. A `reply` is the reading of the position
/// after it, and a `rival` that of the position before it.
#[derive(Default)]
enum Stage {
    #[default]
    Unread,
    Answered {
        reply: Reading,
    },
    Suspected {
        reply: Reading,
        rival: Reading,
    },
    Reanswered {
        reply: Reading,
        rival: Reading,
    },
    Weighed {
        reply: Reading,
        rival: Rival,
    },
}

/// The engine's choice.
enum Rival {
    /// Every move but the one that was played loses at once.
    None,
    Best(Reading),
}

pub(crate) struct MoveJudge {
    reader: Reader,
    /// The last is being judged.
    moves: Vec<Move>,
    stage: Stage,
    /// The position before the move that was judged last.
    known: Option<(Position, Reading)>,
    first_nodes: u64,
    /// What is left for second readings.
    spare_nodes: u64,
}

impl MoveJudge {
    /// An opening rule's stones are left out: they are meant to keep the game even, or are confined
    /// to a square that the engine does not know of.
    pub(crate) fn of_table(game: &Transcript<Gomoku>) -> Self {
        let options = game.end.as_ref().map(|it| it.options).unwrap_or_default();
        let free_move = |play: &Play<Gomoku>| {
            let (view, sheet) = (&play.view, &play.view.game);
            let Action::Place(played) = play.action else {
                return None;
            };
            (view.question() == Some(Question::Move) && view.reach().is_none()).then(|| Move {
                turn: play.turn,
                seat: play.seat,
                number: sheet.moves.len() + 1,
                game: (options.games > 1).then_some(view.earlier.len() + 1),
                position: Position::on(sheet),
                played,
            })
        };
        let reader = Reader::new(options.size, options.variant);
        let reader = reader.expect("the engine plays on every table's board");
        Self::new(reader, game.plays.iter().filter_map(free_move).collect())
    }

    /// `None` if the board is too large. Any moves after a five or a foul are left out.
    pub(crate) fn of_record(record: &GameTree) -> Option<Self> {
        let variant = record.variant().unwrap_or(Variant::Freestyle);
        let reader = Reader::new(record.size(), variant)?;
        let (mut stones, mut moves) = (record.setup().to_vec(), Vec::new());
        for node in record.main_line() {
            let Some(stone) = node.stone() else {
                continue;
            };
            let position = Position {
                stones: stones.clone(),
                mover: stone.colour,
            };
            let is_last = reader.ending(&position, stone.at).is_some();
            moves.push(Move {
                turn: node.depth() as u32,
                seat: Seat(u8::from(stone.colour == Colour::White)),
                number: node.depth(),
                game: None,
                position,
                played: stone.at,
            });
            if is_last {
                break;
            }
            stones.push(stone);
        }
        Some(Self::new(reader, moves))
    }

    fn new(reader: Reader, moves: Vec<Move>) -> Self {
        let games = moves.last().and_then(|last| last.game).unwrap_or(1);
        let nodes = NODES_FOR_A_GAME * games as u64;
        Self {
            reader,
            first_nodes: FIRST_NODES.min(nodes / moves.len().max(1) as u64),
            spare_nodes: nodes,
            moves,
            stage: Stage::Unread,
            known: None,
        }
    }

    /// The budget of a second reading. It shrinks once a game has had many.
    fn second_nodes(&mut self) -> u64 {
        let nodes = (self.spare_nodes / 8).clamp(self.first_nodes, SECOND_NODES);
        self.spare_nodes = self.spare_nodes.saturating_sub(nodes);
        nodes
    }

    fn read_reply(&mut self, made: &Move) -> Stage {
        let after = made.position.after(made.played);
        let ending = self.reader.ending(&made.position, made.played);
        let reply = match (ending, self.known.take()) {
            (Some(value), _) => Reading::over(value),
            (None, Some((position, reading))) if position == after => reading,
            _ => self.reader.read(&after, self.first_nodes),
        };
        Stage::Answered { reply }
    }

    fn read_rival(&mut self, made: &Move, reply: Reading) -> Stage {
        let line = self.reader.best(&made.position, self.first_nodes);
        let is_only_move = line.as_ref().is_none_or(|line| line.depth == 0);
        let rival = line.map(Reading::from);
        let Some(rival) = rival.filter(|it| !is_only_move || it.moves[0] != made.played) else {
            let rival = Rival::None;
            return Stage::Weighed { reply, rival };
        };
        let loss = rival.value.percent() - (-reply.value).percent();
        // An only move was not searched, so its value says nothing yet.
        if is_only_move || Scale::WinChance.verdict(loss).is_fault() {
            Stage::Suspected { reply, rival }
        } else {
            let rival = Rival::Best(rival);
            Stage::Weighed { reply, rival }
        }
    }

    fn reread_reply(&mut self, made: &Move, reply: Reading) -> Reading {
        if reply.value.is_proven() {
            return reply;
        }
        let nodes = self.second_nodes();
        self.reader.read(&made.position.after(made.played), nodes)
    }

    fn reread_rival(&mut self, made: &Move, rival: Reading) -> Rival {
        let is_other =
            |reading: &Reading| reading.moves.first().is_some_and(|&at| at != made.played);
        if rival.value == Value::Won && is_other(&rival) {
            return Rival::Best(rival);
        }
        let nodes = self.second_nodes();
        if is_other(&rival) {
            return Rival::Best(self.reader.read(&made.position, nodes));
        }
        // The engine chose the same move, and thought too well of it. It needs another to compare with.
        let lines = self.reader.two_best(&made.position, nodes).into_iter();
        let other = lines.map(Reading::from).find(is_other);
        other.map_or(Rival::None, Rival::Best)
    }

    fn conclude(&mut self, made: Move, reply: &Reading, rival: Rival) -> Decision<Finding> {
        let (own, is_forced) = (reply.before(made.played), matches!(rival, Rival::None));
        let makes_five = reply.value == Value::Lost && reply.moves.is_empty();
        let best = match rival {
            Rival::Best(rival) if rival.value >= own.value && !makes_five => rival,
            _ => own.clone(),
        };
        let best_move = best.moves.first().copied().unwrap_or(made.played);
        let (before, value) = (best.value.percent(), own.value.percent());
        let (loss, verdict) = match best_move == made.played {
            true => (0.0, Verdict::Best),
            false => (before - value, Scale::WinChance.verdict(before - value)),
        };
        let reason = match (best.value, reply.value, reply.moves.first()) {
            (_, Value::Won, None) => Reason::Forbidden,
            _ if !verdict.is_fault() => Reason::Sound,
            (Value::Won, ..) => Reason::MissedWin(self.reader.play_out(&made.position, &best)),
            (_, Value::Won, _) => {
                let after = made.position.after(made.played);
                Reason::AllowedWin(self.reader.play_out(&after, reply))
            }
            (.., answer) => answer.map_or(Reason::Sound, |&at| Reason::Weaker(at)),
        };
        self.known = Some((made.position.clone(), best));
        Decision {
            turn: made.turn,
            seat: made.seat,
            value,
            loss,
            verdict,
            counts: !is_forced && Scale::WinChance.verdict(before).is_fault(),
            finding: Finding {
                size: self.reader.size,
                variant: self.reader.variant,
                stones: made.position.stones,
                number: made.number,
                game: made.game,
                colour: made.position.mover,
                played: made.played,
                best: best_move,
                reason,
            },
        }
    }
}

/// The chance of the seat that has made this move, by a first reading; `None` for any other action.
pub fn forecast(play: &Play<Gomoku>) -> Option<Forecast> {
    let Action::Place(at) = play.action else {
        return None;
    };
    let (options, position) = (play.view.options, Position::on(&play.view.game));
    let mut reader = Reader::new(options.size, options.variant)?;
    let ending = reader.ending(&position, at);
    let reply = ending.unwrap_or_else(|| reader.read(&position.after(at), FIRST_NODES).value);
    Some((-reply).forecast())
}

impl Judge for MoveJudge {
    type Finding = Finding;

    fn work_left(&self) -> usize {
        self.moves.len()
    }

    fn step(&mut self) -> Option<Decision<Finding>> {
        let made = self.moves.pop()?;
        self.stage = match std::mem::take(&mut self.stage) {
            Stage::Unread => self.read_reply(&made),
            Stage::Answered { reply } => self.read_rival(&made, reply),
            Stage::Suspected { reply, rival } => {
                let reply = self.reread_reply(&made, reply);
                Stage::Reanswered { reply, rival }
            }
            Stage::Reanswered { reply, rival } => {
                let rival = self.reread_rival(&made, rival);
                Stage::Weighed { reply, rival }
            }
            Stage::Weighed { reply, rival } => return Some(self.conclude(made, &reply, rival)),
        };
        self.moves.push(made);
        None
    }
}
