//! The engine's side of the Gomocup protocol, which calls an engine a "brain": the game, and the
//! answer to each request.

use anyhow::{Context, Result, ensure};
use parlor_gomoku::{
    BoardSize, Budget, Colour, Grid, GridEngine, Intersection, Line, Placement, Swap2Choice,
    Variant,
};
use parlor_rules::{Generator, Seed, Stopwatch, excerpt};

use super::coordinates::Coordinates;
use super::request::{GomocupRequest, StoneOwner, YixinRequest};
use super::settings::Settings;
use super::yixin;

/// Sends a line to the manager at once.
pub(super) type Say<'a> = &'a mut dyn FnMut(String);

pub(super) struct Brain {
    size: BoardSize,
    stones: Vec<(Intersection, StoneOwner)>,
    settings: Settings,
    /// Made when it is first needed, since its settings may come in any order.
    engine: Option<(EngineKind, GridEngine)>,
    generator: Generator,
}

/// The board, the rules and the table's size in bytes that an engine was made for.
type EngineKind = (BoardSize, Variant, usize);

/// What the engine does at a step of a Swap2 opening.
enum Swap2Step {
    Takes(Colour),
    Places(Vec<Coordinates>),
}

impl Brain {
    pub(super) fn new(seed: Seed, threads: u8) -> Self {
        Self {
            size: BoardSize::STANDARD,
            stones: Vec::new(),
            settings: Settings::new(threads),
            engine: None,
            generator: Generator::new(seed),
        }
    }

    pub(super) fn answer(
        &mut self,
        request: GomocupRequest,
        watch: &dyn Stopwatch,
        say: Say,
    ) -> Result<()> {
        match request {
            GomocupRequest::Start(size) => {
                self.settings.clock.restart();
                self.start(size.unwrap_or(self.size), say);
            }
            GomocupRequest::Info { key, value } => {
                // An `INFO` has no answer, so an `ERROR` would be taken for that of the next request.
                if let Err(complaint) = self.settings.note(&key, &value) {
                    say(format!("MESSAGE {complaint}"));
                }
            }
            GomocupRequest::Begin => {
                self.stones.clear();
                self.play(1, watch, say)?;
            }
            GomocupRequest::Turn(point) => {
                add(&mut self.stones, self.size, (point, StoneOwner::Opponent))?;
                self.play(1, watch, say)?;
            }
            GomocupRequest::Board(stones) => {
                self.set_up(stones)?;
                self.play(1, watch, say)?;
            }
            GomocupRequest::Swap2Board(moves) => self.swap2_board(&moves, watch, say)?,
            GomocupRequest::Takeback(point) => {
                let at = point.on(self.size)?;
                let found = self.stones.iter().position(|&(taken, _)| taken == at);
                (self.stones).remove(found.with_context(|| format!("{point} is empty"))?);
                say("OK".to_owned());
            }
            GomocupRequest::About => {
                say(format!(
                    r#"name="Parlor", version="{}""#,
                    env!("CARGO_PKG_VERSION")
                ));
            }
            GomocupRequest::Yixin(request) => self.answer_yixin(request, watch, say)?,
            GomocupRequest::Unknown => say("UNKNOWN".to_owned()),
            GomocupRequest::Stop | GomocupRequest::End => {}
        }
        self.settings.clock.spend(watch.elapsed());
        Ok(())
    }

    fn answer_yixin(
        &mut self,
        request: YixinRequest,
        watch: &dyn Stopwatch,
        say: Say,
    ) -> Result<()> {
        self.settings.is_yixin = true;
        match request {
            // It comes before every move, just after the time that is left, so the clock runs on.
            YixinRequest::Start(size) => self.start(size, say),
            YixinRequest::ShowInfo => yixin::limits().into_iter().for_each(say),
            YixinRequest::Board(stones) => self.set_up(stones)?,
            YixinRequest::BestMoves(count) => self.play(count, watch, say)?,
            YixinRequest::ShowForbidden => say(self.forbidden_points()?),
            YixinRequest::Swap2 { stones } => {
                if stones == 0 {
                    self.stones.clear();
                }
                ensure!(
                    self.stones.len() == stones,
                    "this step of Swap2 takes {stones} stones"
                );
                match self.swap2(watch)? {
                    Swap2Step::Takes(colour) => {
                        say(yixin::swap2_colour(stones, colour == Colour::Black));
                    }
                    Swap2Step::Places(points) => (stones + 1..)
                        .zip(points)
                        .for_each(|(number, point)| say(yixin::swap2_stone(number, point))),
                }
            }
            YixinRequest::ClearTable => self.engine = None,
            YixinRequest::Nothing => {}
            YixinRequest::Unsupported(command) => {
                say(format!("UNKNOWN {} is not supported", excerpt(&command)));
            }
        }
        Ok(())
    }

    fn start(&mut self, size: BoardSize, say: Say) {
        self.size = size;
        self.stones.clear();
        say("OK".to_owned());
    }

    /// The engine, and the generator that may be needed beside it.
    fn engine(&mut self) -> Result<(&mut GridEngine, &mut Generator)> {
        let kind = (
            self.size,
            self.settings.variant()?,
            self.settings.table_bytes(),
        );
        self.engine.take_if(|(made_for, _)| *made_for != kind);
        let (_, engine) = self.engine.get_or_insert_with(|| {
            let (size, variant, table_bytes) = kind;
            let seed = Seed::from(self.generator.bits());
            let engine = GridEngine::new(size, variant, table_bytes, seed);
            (kind, engine.expect("START refuses a larger board"))
        });
        Ok((engine, &mut self.generator))
    }

    fn set_up(
        &mut self,
        listed: impl IntoIterator<Item = (Coordinates, StoneOwner)>,
    ) -> Result<()> {
        let mut stones = Vec::new();
        (listed.into_iter()).try_for_each(|stone| add(&mut stones, self.size, stone))?;
        self.stones = stones;
        Ok(())
    }

    /// Who is Black: the side with more stones, or `when_level` if both have the same number.
    fn black(&self, when_level: StoneOwner) -> StoneOwner {
        let own = self
            .stones
            .iter()
            .filter(|&&(_, owner)| owner == StoneOwner::Engine);
        match (2 * own.count()).cmp(&self.stones.len()) {
            std::cmp::Ordering::Greater => StoneOwner::Engine,
            std::cmp::Ordering::Less => StoneOwner::Opponent,
            std::cmp::Ordering::Equal => when_level,
        }
    }

    fn coloured_stones(&self, black: StoneOwner) -> impl Iterator<Item = Placement> {
        (self.stones.iter()).map(move |&(at, owner)| Placement::new(colour(owner, black), at))
    }

    /// Makes the best move, after listing that many of the best `lines` if they are several.
    fn play(&mut self, lines: u8, watch: &dyn Stopwatch, say: Say) -> Result<()> {
        let black = self.black(StoneOwner::Engine);
        let stones: Vec<_> = self.coloured_stones(black).collect();
        let (size, shows_detail) = (self.size, self.settings.shows_detail);
        let mut inquiry = self.settings.inquiry();
        inquiry.lines = lines;
        let mut report = |line: &Line| {
            if shows_detail {
                (yixin::progress(line, size, watch.elapsed()).into_iter()).for_each(&mut *say);
            }
        };
        let (engine, _) = self.engine()?;
        let mover = colour(StoneOwner::Engine, black);
        let found = engine.analyse(&stones, mover, inquiry, watch, &mut report);
        let at = found.first().context("no move is left")?.moves[0];
        if lines > 1 {
            ((1..).zip(&found)).for_each(|(rank, line)| say(yixin::ranked(rank, line, size)));
        }
        self.stones.push((at, StoneOwner::Engine));
        say(Coordinates::of(at, size).to_string());
        Ok(())
    }

    fn swap2_board(
        &mut self,
        moves: &[Coordinates],
        watch: &dyn Stopwatch,
        say: Say,
    ) -> Result<()> {
        ensure!(
            matches!(moves.len(), 0 | 3 | 5),
            "SWAP2BOARD takes 0, 3 or 5 stones"
        );
        self.set_up(moves.iter().map(|&point| (point, StoneOwner::Engine)))?;
        match self.swap2(watch)? {
            Swap2Step::Takes(Colour::Black) => say("SWAP".to_owned()),
            Swap2Step::Takes(Colour::White) => self.play(1, watch, say)?,
            Swap2Step::Places(points) => {
                say(Vec::from_iter(points.iter().map(Coordinates::to_string)).join(" "));
            }
        }
        Ok(())
    }

    /// Takes the next step of the opening that is set up, in the order of play.
    fn swap2(&mut self, watch: &dyn Stopwatch) -> Result<Swap2Step> {
        let mut moves: Vec<_> = self.stones.iter().map(|&(at, _)| at).collect();
        let (given, size, budget) = (moves.len(), self.size, self.settings.inquiry().budget);
        let half = Budget {
            time: budget.time / 2,
            nodes: budget.nodes / 2,
        };
        let (engine, generator) = self.engine()?;
        let choice = (given > 0).then(|| engine.swap2_choice(&moves, half, watch));
        let mut place = |count| {
            for left in (1..=count).rev() {
                moves.push(engine.opening_stone(&moves, left, budget, generator, watch));
            }
            Swap2Step::Places(
                moves[given..]
                    .iter()
                    .map(|&at| Coordinates::of(at, size))
                    .collect(),
            )
        };
        let step = match choice {
            Some(Swap2Choice::Black) => Swap2Step::Takes(Colour::Black),
            Some(Swap2Choice::White) => Swap2Step::Takes(Colour::White),
            Some(Swap2Choice::PlaceTwo) => place(2),
            None => place(3),
        };
        // Unless the engine takes White now, a `TURN` can only ask for its next move as Black.
        let owners = match step {
            Swap2Step::Takes(Colour::White) => [StoneOwner::Opponent, StoneOwner::Engine],
            _ => [StoneOwner::Engine, StoneOwner::Opponent],
        };
        self.stones = moves.into_iter().zip(owners.into_iter().cycle()).collect();
        Ok(step)
    }

    fn forbidden_points(&self) -> Result<String> {
        let first = self
            .stones
            .first()
            .map_or(StoneOwner::Engine, |&(_, owner)| owner);
        let (variant, mut grid) = (self.settings.variant()?, Grid::new(self.size));
        grid.extend(self.coloured_stones(self.black(first)));
        let is_forbidden = |&at: &Intersection| {
            let stone = Placement::new(Colour::Black, at);
            grid.get(at).is_none() && grid.forbids(variant, stone).is_some()
        };
        let forbidden = self.size.intersections().filter(is_forbidden);
        let places = forbidden.map(|at| self.size.to_top_left(at));
        let digits: String = places.map(|(x, y)| format!("{x:02}{y:02}")).collect();
        Ok(format!("FORBID {digits}."))
    }
}

fn colour(owner: StoneOwner, black: StoneOwner) -> Colour {
    if owner == black {
        Colour::Black
    } else {
        Colour::White
    }
}

fn add(
    stones: &mut Vec<(Intersection, StoneOwner)>,
    size: BoardSize,
    (point, owner): (Coordinates, StoneOwner),
) -> Result<()> {
    let at = point.on(size)?;
    ensure!(
        stones.iter().all(|&(taken, _)| taken != at),
        "{point} is taken"
    );
    stones.push((at, owner));
    Ok(())
}
