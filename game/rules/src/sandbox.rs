//! A game with no table around it, for tests, benchmarks and bot matches.

use std::collections::BTreeMap;

use crate::{Face, Faces, Generator, Move, Rules, Seat, Seed, Slot, Step, Ticks};

/// Drives [`Rules`] as a table would, but shuffles in the clear and deals at once.
#[derive(Clone)]
pub struct Sandbox<R: Rules> {
    game: R,
    shuffler: Generator,
    wall: Vec<Face>,
    known: BTreeMap<Seat, Faces>,
    answers: BTreeMap<Seat, Move<R::Action>>,
}

impl<R: Rules> Sandbox<R> {
    /// Starts a game in which `seed` decides all chance.
    pub fn new(options: &R::Options, seed: Seed) -> Result<Self, R::Refusal> {
        let mut wall: Vec<Face> = (0..R::pieces(options)).map(Face).collect();
        Generator::new(seed.derive("first wall", 0)).shuffle(&mut wall);
        Self::with_wall(options, seed, wall)
    }

    /// Starts a game whose first shuffle puts `wall[n]` in slot `n`.
    pub fn with_wall(
        options: &R::Options,
        seed: Seed,
        wall: Vec<Face>,
    ) -> Result<Self, R::Refusal> {
        R::seats(options)?;
        let mut sandbox = Self {
            game: R::new(options, seed),
            shuffler: Generator::new(seed.derive("later walls", 0)),
            wall,
            known: BTreeMap::new(),
            answers: BTreeMap::new(),
        };
        sandbox.deal();
        Ok(sandbox)
    }

    /// The shared state.
    pub fn game(&self) -> &R {
        &self.game
    }

    /// What `seat` sees.
    pub fn view(&self, seat: Seat) -> R::View {
        self.game.view(Some(seat), self.known(seat))
    }

    /// The seats that have yet to answer; none once the game is over.
    pub fn awaited(&self) -> Vec<Seat> {
        let Step::Await(awaited) = self.game.step() else {
            return Vec::new();
        };
        let seats = awaited.iter().map(|awaited| awaited.seat);
        seats
            .filter(|seat| !self.answers.contains_key(seat))
            .collect()
    }

    /// Acts at once. A refused action changes nothing.
    pub fn act(&mut self, seat: Seat, action: R::Action) -> Result<(), R::Refusal> {
        self.act_after(seat, action, Ticks::ZERO)
    }

    /// Acts after thinking for `took`, in a game that is not over.
    pub fn act_after(
        &mut self,
        seat: Seat,
        action: R::Action,
        took: Ticks,
    ) -> Result<(), R::Refusal> {
        let Step::Await(awaited) = self.game.step() else {
            panic!("{seat} acted after the end of the game");
        };
        self.game
            .check(seat, &action, &self.opened(seat, &action))?;
        if awaited.iter().any(|awaited| awaited.seat == seat) {
            self.answers.insert(seat, Move { seat, action, took });
            if self.answers.len() == awaited.len() {
                let answers: Vec<_> = self.answers.values().cloned().collect();
                self.play(&answers);
            }
        } else {
            let took = Ticks::ZERO;
            self.play(&[Move { seat, action, took }]);
        }
        Ok(())
    }

    /// The answer that `seat` gives when its time runs out.
    pub fn time_out(&self, seat: Seat) -> R::Action {
        self.game.time_out(seat, self.known(seat))
    }

    fn known(&self, seat: Seat) -> &Faces {
        const NOTHING: &Faces = &Faces::new();
        self.known.get(&seat).unwrap_or(NOTHING)
    }

    fn opened(&self, seat: Seat, action: &R::Action) -> Faces {
        let known = self.known(seat);
        let slots = R::opens(action).into_iter();
        slots
            .filter_map(|slot| Some((slot, *known.get(&slot)?)))
            .collect()
    }

    fn play(&mut self, moves: &[Move<R::Action>]) {
        let opened = moves
            .iter()
            .flat_map(|made| self.opened(made.seat, &made.action))
            .collect();
        self.game.play(moves, &opened);
        self.answers.clear();
        self.deal();
    }

    fn deal(&mut self) {
        loop {
            match self.game.step() {
                Step::Deal(slots) => {
                    for (slot, seat) in slots {
                        let face = self.wall[usize::from(slot.0)];
                        self.known.entry(seat).or_default().insert(slot, face);
                    }
                    self.game.dealt();
                }
                Step::Reveal => {
                    let faces = (0..).map(Slot).zip(self.wall.iter().copied()).collect();
                    self.game.revealed(&faces);
                    self.known.clear();
                    self.shuffler.shuffle(&mut self.wall);
                }
                Step::Await(_) | Step::Over { .. } => return,
            }
        }
    }
}
