//! The list of games, and one [`Rules`] that plays any of them.

use std::str::FromStr;

use parlor_rules::{
    Bot, Edition, Faces, Level, Move, Rules, Seat, Seed, Slot, Step, Stopwatch, Ticks,
};
use serde::{Deserialize, Serialize};

/// A name that is not a [`Game`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are {}", Game::ALL.map(Game::name).join(", "))]
pub struct UnknownGame;

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        let named = |game: &Self| game.name().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or(UnknownGame)
    }
}

macro_rules! games {
    ($($name:ident($rules:ty)),* $(,)?) => {
        /// Which game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Game {
            $(#[doc = stringify!($name)] $name),*
        }

        games!(@either [Serialize] "The shared state of any game." AnyGame: $($name($rules)),*);
        games!(@data "A game and its options." Options: $($name($rules)),*);
        games!(@data "An action of any game." Action: $($name($rules)),*);
        games!(@data "A view of any game." View: $($name($rules)),*);

        /// Why the rules do not allow some options or an action.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
        pub enum Refusal {
            $(#[doc = stringify!($name)] #[error(transparent)] $name(<$rules as Rules>::Refusal),)*
            /// The action belongs to another game.
            #[error("that is a move of another game")]
            OtherGame,
        }

        impl Game {
            /// Every game.
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];

            /// The name used on the command line and in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => <$rules>::EDITIONS[0].game),*
                }
            }

            /// The options that a new table starts with.
            pub fn default_options(self) -> Options {
                match self {
                    $(Self::$name => Options::$name(Default::default())),*
                }
            }
        }

        impl Options {
            /// The game that these options are for.
            pub fn game(&self) -> Game {
                match self {
                    $(Self::$name(_) => Game::$name),*
                }
            }
        }

        impl Rules for AnyGame {
            type Options = Options;
            type Action = Action;
            type View = View;
            type Refusal = Refusal;

            const EDITIONS: &'static [Edition] =
                &concatenate::<{ 0 $(+ <$rules>::EDITIONS.len())* }>(&[$(<$rules>::EDITIONS),*]);

            fn edition(options: &Options) -> Edition {
                match options {
                    $(Options::$name(options) => <$rules>::edition(options)),*
                }
            }

            fn seats(options: &Options) -> Result<u8, Refusal> {
                match options {
                    $(Options::$name(options) => <$rules>::seats(options).map_err(Refusal::$name)),*
                }
            }

            fn pieces(options: &Options) -> u16 {
                match options {
                    $(Options::$name(options) => <$rules>::pieces(options)),*
                }
            }

            fn new(options: &Options, seed: Seed) -> Self {
                match options {
                    $(Options::$name(options) => Self::$name(<$rules as Rules>::new(options, seed))),*
                }
            }

            fn step(&self) -> Step {
                match self {
                    $(Self::$name(game) => game.step()),*
                }
            }

            fn opens(action: &Action) -> Vec<Slot> {
                match action {
                    $(Action::$name(action) => <$rules>::opens(action)),*
                }
            }

            fn check(&self, seat: Seat, action: &Action, opened: &Faces) -> Result<(), Refusal> {
                match (self, action) {
                    $((Self::$name(game), Action::$name(action)) => {
                        game.check(seat, action, opened).map_err(Refusal::$name)
                    })*
                    _ => Err(Refusal::OtherGame),
                }
            }

            fn play(&mut self, moves: &[Move<Action>], opened: &Faces) {
                match self {
                    $(Self::$name(game) => {
                        let own = |Move { seat, action, took }| match action {
                            Action::$name(action) => Move { seat, action, took },
                            _ => unreachable!("a move of another game is refused"),
                        };
                        game.play(&moves.iter().cloned().map(own).collect::<Vec<_>>(), opened);
                    })*
                }
            }

            fn time_out(&self, seat: Seat, known: &Faces) -> Action {
                match self {
                    $(Self::$name(game) => Action::$name(game.time_out(seat, known))),*
                }
            }

            fn dealt(&mut self) {
                match self {
                    $(Self::$name(game) => game.dealt()),*
                }
            }

            fn revealed(&mut self, faces: &Faces) -> Vec<Seat> {
                match self {
                    $(Self::$name(game) => game.revealed(faces)),*
                }
            }

            fn abandoned(&mut self, vanished: &[Seat]) {
                match self {
                    $(Self::$name(game) => game.abandoned(vanished)),*
                }
            }

            fn view(&self, seat: Option<Seat>, known: &Faces) -> View {
                match self {
                    $(Self::$name(game) => View::$name(game.view(seat, known))),*
                }
            }
        }

        impl Bot for AnyGame {
            fn think(view: &View, level: Level, seed: Seed, watch: &dyn Stopwatch) -> Action {
                match view {
                    $(View::$name(view) => Action::$name(<$rules>::think(view, level, seed, watch))),*
                }
            }

            fn forced(view: &View) -> Option<(Action, Ticks)> {
                match view {
                    $(View::$name(view) => {
                        <$rules>::forced(view).map(|(action, wait)| (Action::$name(action), wait))
                    })*
                }
            }

            fn wind_up(action: &Action) -> Ticks {
                match action {
                    $(Action::$name(action) => <$rules>::wind_up(action)),*
                }
            }
        }
    };
    (@data $doc:literal $kind:ident: $($name:ident($rules:ty)),*) => {
        games!(
            @either [Debug, PartialEq, Serialize, Deserialize] $doc
            $kind: $($name(<$rules as Rules>::$kind)),*
        );
    };
    (@either [$($derive:ident),*] $doc:literal $kind:ident: $($name:ident($inner:ty)),*) => {
        #[doc = $doc]
        #[derive(Clone, $($derive),*)]
        #[allow(clippy::large_enum_variant, reason = "few of these exist at a time")]
        pub enum $kind {
            $(#[doc = stringify!($name)] $name($inner)),*
        }
    };
}

// Recordings store a game's position in this list, so a new game goes at the end.
games! {
    Pool(parlor_pool::Pool),
    Mahjong(parlor_mahjong::Mahjong),
    Gomoku(parlor_gomoku::Gomoku),
}

const fn concatenate<const N: usize>(lists: &[&[Edition]]) -> [Edition; N] {
    let mut all = [lists[0][0]; N];
    let (mut list, mut filled) = (0, 0);
    while list < lists.len() {
        let (_, rest) = all.split_at_mut(filled);
        rest.split_at_mut(lists[list].len())
            .0
            .copy_from_slice(lists[list]);
        filled += lists[list].len();
        list += 1;
    }
    all
}
