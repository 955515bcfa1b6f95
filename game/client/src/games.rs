//! The list of games, and what the other screens ask of any one of them.

use std::time::Duration;

use parlor_player::{Action, Game, Options, Refusal, View};

use crate::game::Lesson;
use crate::prelude::*;

/// Tells a game's own values from the player's, which may be of any game.
pub(crate) trait Listed: GameScreen {
    fn options(options: &Options) -> Option<&OptionsOf<Self>>;
    fn view(view: &View) -> Option<&ViewOf<Self>>;
    fn action(action: &Action) -> Option<&ActionOf<Self>>;
    fn any_action(action: ActionOf<Self>) -> Action;
}

/// Another program's record of any game.
pub(crate) struct AnyImported {
    pub(crate) options: Options,
    pub(crate) names: Vec<String>,
    pub(crate) views: Vec<View>,
    pub(crate) winners: Option<Vec<Seat>>,
    pub(crate) notes: Vec<String>,
    pub(crate) contents: Vec<String>,
}

macro_rules! games {
    ($($name:ident => $screen:ty),* $(,)?) => {
        $(impl Listed for $screen {
            fn options(options: &Options) -> Option<&OptionsOf<Self>> {
                if let Options::$name(options) = options { Some(options) } else { None }
            }

            fn view(view: &View) -> Option<&ViewOf<Self>> {
                if let View::$name(view) = view { Some(view) } else { None }
            }

            fn action(action: &Action) -> Option<&ActionOf<Self>> {
                if let Action::$name(action) = action { Some(action) } else { None }
            }

            fn any_action(action: ActionOf<Self>) -> Action {
                Action::$name(action)
            }
        })*

        pub(crate) fn plugin(app: &mut App) {
            $(<$screen>::plugin(app);)*
        }

        pub(crate) fn edit_options(ui: &mut Ui, options: &mut Options) {
            match options {
                $(Options::$name(options) => <$screen>::edit_options(ui, options)),*
            }
        }

        pub(crate) fn describe(options: &Options) -> String {
            match options {
                $(Options::$name(options) => <$screen>::describe(options)),*
            }
        }

        pub(crate) fn refusal(refusal: &Refusal) -> String {
            match refusal {
                $(Refusal::$name(refusal) => <$screen>::refusal(refusal),)*
                Refusal::OtherGame => tr!("error-other-game"),
            }
        }

        pub(crate) fn seat_title(options: &Options, seat: Seat) -> Option<String> {
            match options {
                $(Options::$name(options) => <$screen>::seat_title(options, seat)),*
            }
        }

        pub(crate) fn practice(game: Game) -> Option<Options> {
            match game {
                $(Game::$name => <$screen>::practice().map(Options::$name)),*
            }
        }

        pub(crate) fn menu_moves(view: &View, seat: Seat) -> Vec<(String, Action)> {
            match view {
                $(View::$name(view) => {
                    let moves = <$screen>::menu_moves(view, seat).into_iter();
                    moves.map(|(label, action)| (label, Action::$name(action))).collect()
                })*
            }
        }

        pub(crate) fn result(ui: &mut Ui, view: &View, party: &Party) {
            match view {
                $(View::$name(view) => <$screen>::result(ui, view, party)),*
            }
        }

        pub(crate) fn result_place(view: &View, screen: egui::Rect) -> Align2 {
            match view {
                $(View::$name(view) => <$screen>::result_place(view, screen)),*
            }
        }

        pub(crate) fn lessons(game: Game) -> &'static [Lesson] {
            match game {
                $(Game::$name => <$screen>::LESSONS),*
            }
        }

        pub(crate) fn replay_rest(game: Game) -> Duration {
            match game {
                $(Game::$name => <$screen>::REPLAY_REST),*
            }
        }

        pub(crate) fn imports(game: Game) -> &'static [&'static str] {
            match game {
                $(Game::$name => <$screen>::IMPORTS),*
            }
        }

        pub(crate) fn import(game: Game, file: &[u8], index: usize) -> Result<AnyImported, String> {
            match game {
                $(Game::$name => <$screen>::import(file, index).map(|record| AnyImported {
                    options: Options::$name(record.options),
                    names: record.names,
                    views: record.views.into_iter().map(View::$name).collect(),
                    winners: record.winners,
                    notes: record.notes,
                    contents: record.contents,
                })),*
            }
        }
    };
}

games! {
    Pool => crate::pool::Pool,
    Mahjong => crate::mahjong::Mahjong,
    Gomoku => crate::gomoku::Gomoku,
}
