//! The table of the example game, Nim. It is as small as a screen can be, and the model for a new one.
//!
//! This crate is internal to Parlor, and outside the promise that programs keep compiling.
//!
//! It is written for Nim's latest edition alone. The client converts the values of the first.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Painter, Pos2, Stroke, Ui, vec2};
use parlor_nim::{MOST_TAKEN, Nim, Options, Refusal, Take, View};
use parlor_rules::Seat;
use parlor_screen::poster::Poster;
use parlor_screen::{Form, GameScreen, Lesson, LogLine, Players, Screen, TableHandle, name_plate};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::{self, Button};
use parlor_ui::{theme, tr};

parlor_ui::catalog!("../../../assets/text", ["nim"], parlor_ui::TEXT);

/// The screen for Nim.
pub struct NimScreen;

impl GameScreen for NimScreen {
    type Rules = Nim;

    const POSTER: Poster = Poster {
        background: theme::BAIZE,
        photo: None,
        focus: Align2::CENTER_CENTER,
        sign: |painter, centre, radius| paint_sticks(painter, centre, radius, 3),
    };
    const LESSONS: &[Lesson] = &[Lesson {
        text: || tr!("nim-lesson"),
        picture: |_, painter, rect| Self::POSTER.paint(painter, rect),
    }];

    fn title() -> String {
        tr!("nim-title")
    }

    fn blurb() -> String {
        tr!("nim-blurb")
    }

    fn plugin(app: &mut App) {
        app.add_systems(Update, play.run_if(in_state(Screen::of::<Nim>())));
    }

    fn edit_options(form: &mut Form<Options>) {
        let players = [2, 3, 4].map(|count| (count, count.to_string()));
        form.choose(&tr!("nim-players"), |it| &mut it.heap.players, players);
        let sticks = [7, 15, 21].map(|count| (count, count.to_string()));
        form.choose(&tr!("nim-sticks"), |it| &mut it.heap.sticks, sticks);
        // This option needs the second edition. The form greys it out if anyone lacks that.
        let (label, on) = (tr!("nim-last-loses"), form.options().last_loses);
        form.toggle(&label, on, |it, on| it.last_loses = on);
    }

    fn describe(options: &Options) -> String {
        match options.last_loses {
            true => tr!("nim-last-loses"),
            false => tr!("nim-last-wins"),
        }
    }

    fn refusal(refusal: &Refusal) -> String {
        match refusal {
            Refusal::Options => tr!("nim-refused-options"),
            Refusal::NotYourTurn => tr!("nim-refused-turn"),
            Refusal::Count { most } => tr!("nim-refused-count", most = most),
        }
    }

    fn narrate(before: &View, after: &View, players: &Players) -> Vec<LogLine> {
        let (seat, count) = (before.heap.mover, before.heap.sticks - after.heap.sticks);
        let text = tr!("nim-took", name = players.name(seat), number = count);
        Vec::from_iter((count > 0).then(|| LogLine::of(seat, text)))
    }

    fn result(ui: &mut Ui, view: &View, players: &Players) {
        let name = players.name(view.heap.mover);
        widgets::label(ui, &tr!("nim-took-last", name = name));
    }
}

/// Draws the table in each frame, and makes the player's move.
fn play(mut table: TableHandle<Nim>, canvas: Res<Canvas>) {
    if table.next_scene().is_some() {
        // A screen with animations would say this only once they are over.
        table.shown();
    }
    let Some(&View { heap, .. }) = table.view() else {
        return;
    };

    let (painter, rect) = (canvas.painter(), canvas.rect());
    painter.rect_filled(rect, 0, theme::BAIZE);
    let length = (rect.width() / 6.0).min(rect.height() / 3.0);
    paint_sticks(&painter, rect.center(), length, heap.sticks);

    canvas.hud("nim-players", Align2::LEFT_TOP, (0.0, 0.0), |ui| {
        for (seat, player) in (0..).map(Seat).zip(&table.players().seats) {
            name_plate(ui, player, "", seat == heap.mover, 180.0);
        }
    });
    canvas.hud("nim-moves", Align2::CENTER_BOTTOM, (0.0, 0.0), |ui| {
        widgets::label(ui, &tr!("nim-left", count = heap.sticks));
        ui.horizontal(|ui| {
            for count in 1..=MOST_TAKEN {
                let take = Button::primary(tr!("nim-take", number = count));
                let is_allowed = table.my_turn() && count <= heap.most();
                if take.enabled(is_allowed).clicked(ui) {
                    table.act(Take(count));
                }
            }
        });
    });
}

/// Paints a row of `count` upright sticks of this `length`.
fn paint_sticks(painter: &Painter, centre: Pos2, length: f32, count: u8) {
    let stroke = Stroke::new(0.1 * length, theme::IVORY);
    for index in 0..count {
        let steps = f32::from(index) - f32::from(count - 1) / 2.0;
        let middle = centre + vec2(0.26 * length * steps, 0.0);
        let span = egui::Rangef::point(middle.y).expand(length / 2.0);
        painter.vline(middle.x, span, stroke);
    }
}
