//! The gomoku table: a wooden board seen from above, with the players and tools beside it.

mod art;
mod board;
mod hand;
mod layout;
mod lesson;
mod options;
mod panels;
mod records;
mod scene;
mod words;

use parlor_gomoku::{Action, Options, Refusal, View};
use serde::{Deserialize, Serialize};

use crate::game::{Imported, Lesson};
use crate::prelude::*;
use crate::settings;

pub(crate) struct Gomoku;

/// How the player likes to see the board.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    /// Whether each stone shows the number of its move.
    numbers: bool,
}

impl GameScreen for Gomoku {
    type Rules = parlor_gomoku::Gomoku;

    const IMPORTS: &[&str] = &["sgf", "psq", "txt"];
    const LESSONS: &[Lesson] = lesson::ALL;

    fn plugin(app: &mut App) {
        let with_a_scene = (hand::follow_player, board::draw, panels::draw).chain();
        let with_a_scene = with_a_scene.run_if(resource_exists::<scene::Current>);
        let frame = (scene::keep_pace, scene::take_scene, with_a_scene).chain();
        settings::remember::<Preferences>(app, "gomoku");
        app.init_resource::<hand::Hand>()
            .add_systems(Update, frame.run_if(in_state(Self::SCREEN)))
            .add_systems(OnExit(Self::SCREEN), |mut commands: Commands| {
                commands.remove_resource::<scene::Current>();
            });
    }

    fn edit_options(ui: &mut Ui, options: &mut Options) {
        options::edit(ui, options);
    }

    fn describe(options: &Options) -> String {
        options::describe(options)
    }

    fn refusal(refusal: &Refusal) -> String {
        words::refusal(*refusal)
    }

    fn seat_title(options: &Options, seat: Seat) -> Option<String> {
        match (options.black? == seat, options.swap2) {
            (true, true) => Some(tr!("gomoku-opener")),
            (false, true) => None,
            (true, false) => Some(tr!("gomoku-black")),
            (false, false) => Some(tr!("gomoku-white")),
        }
    }

    fn menu_moves(view: &View, _: Seat) -> Vec<(String, Action)> {
        let resign = || (tr!("gomoku-resign"), Action::Resign);
        view.outcome.is_none().then(resign).into_iter().collect()
    }

    fn result(ui: &mut Ui, view: &View, party: &Party) {
        if let Some(outcome) = view.outcome {
            widgets::label(ui, &words::ending(outcome, view, party));
        }
    }

    fn result_place(view: &View, screen: egui::Rect) -> Align2 {
        let layout = layout::Layout::new(screen);
        let middle = view.winning_line.get(view.winning_line.len() / 2);
        match middle.map(|&point| layout.grid.place(point)) {
            _ if layout.is_tall => Align2::CENTER_BOTTOM,
            Some(place) if place.x > screen.center().x + 1.0 => Align2::LEFT_CENTER,
            _ => Align2::RIGHT_CENTER,
        }
    }

    fn import(file: &[u8], index: usize) -> Result<Imported<Self>, String> {
        records::open(file, index)
    }
}
