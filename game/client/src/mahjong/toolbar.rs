//! The top left corner: which hand this is, and the way to the helps and the list of fan.

use egui::{Key, Sense, vec2};

use super::art::{Art, Word};
use super::preferences::Preferences;
use super::rack::Rack;
use super::scene::{Current, Viewer};
use super::{Step, fan_list, fresh_for_each_match, words};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    fresh_for_each_match::<Open>(app);
    app.add_systems(
        Update,
        (show_toolbar, show_dialog).chain().in_set(Step::Draw),
    );
}

#[derive(Resource, Default, PartialEq)]
enum Open {
    #[default]
    Nothing,
    Helps,
    Fan,
}

fn show_toolbar(
    mut open: ResMut<Open>,
    mut rack: ResMut<Rack>,
    current: Res<Current>,
    viewer: Res<Viewer>,
    art: Res<Art>,
    stage: Res<Stage>,
) {
    let (board, hands) = (&current.view.board, current.view.options.hands);
    stage.hud("mahjong-toolbar", Align2::LEFT_TOP, (0.0, 0.0), |ui| {
        ui.horizontal_top(|ui| {
            let (square, _) = ui.allocate_exact_size(vec2(40.0, theme::CONTROL), Sense::hover());
            art.paint_word(ui.painter(), Word::Wind(board.round), square, theme::BRASS);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let round = tr!("mahjong-round", wind = words::wind(board.round));
                widgets::words(ui, &round, theme::strong(16.0), theme::IVORY);
                let hand = tr!("mahjong-hand", number = board.number, hands = hands);
                widgets::words(ui, &hand, theme::text(14.0), theme::MUTED);
            });
            let mut tool = |label, sign, key| {
                Button::new(label).only_icon(sign).clicked(ui) || stage.pressed(key)
            };
            if tool(tr!("mahjong-helps"), icon::SLIDERS, Key::H) {
                *open = Open::Helps;
            }
            if tool(tr!("mahjong-fan-list"), icon::BOOK, Key::L) {
                *open = Open::Fan;
            }
            if rack.arranged_by_hand && tool(tr!("mahjong-sort"), icon::SORT, Key::S) {
                rack.sort(board, viewer.0);
                stage.animate();
            }
        });
    });
}

fn show_dialog(
    mut open: ResMut<Open>,
    mut preferences: ResMut<Preferences>,
    current: Res<Current>,
    art: Res<Art>,
    stage: Res<Stage>,
) {
    let (title, width) = match *open {
        Open::Nothing => return,
        Open::Helps => (tr!("mahjong-helps"), 420.0),
        Open::Fan => (tr!("mahjong-fan-list"), 860.0),
    };
    let mut edited = *preferences;
    let dialog = widgets::dialog(stage.ctx(), &title, width, |ui| {
        let closed = widgets::dialog_title(ui, &title);
        if *open == Open::Helps {
            edited.edit(ui, current.view.options.suggestions);
        } else {
            fan_list::show(ui, &art);
        }
        closed
    });
    if dialog.inner || dialog.should_close() {
        *open = Open::Nothing;
        stage.animate();
    }
    if preferences.set_if_neq(edited) {
        stage.animate();
    }
}
