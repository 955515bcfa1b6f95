//! Who sits where and whose turn it is: the name plates, and the square in the middle of the table.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Sense, pos2, vec2};
use parlor_mahjong::second::Mahjong;
use parlor_mahjong::{Board, Phase, Wind};
use parlor_rules::Seat;
use parlor_screen::{NAME_PLATE_HEIGHT, TableHandle, name_plate};
use parlor_ui::canvas::Canvas;
use parlor_ui::{theme, tr, widgets};

use crate::art::{Art, Word};
use crate::calls::CallButtons;
use crate::framing::Framing;
use crate::guide::GuidedHand;
use crate::layout::{self, MIDDLE, TRAY_HEIGHT};
use crate::scene::{CurrentScene, SceneTiming, Viewpoint};
use crate::schedule::MahjongSystems;
use crate::words;

const DEALER: Color32 = Color32::from_rgb(0xff, 0x86, 0x6e);
/// The least width of a plate that shows its clock in the usual place.
const ROOM_FOR_A_CLOCK: f32 = 180.0;
/// A narrower plate has only the score, and leaves the wind to the middle of the table.
const ROOM_FOR_A_WIND: f32 = 140.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_plates, show_middle).in_set(MahjongSystems::Draw),
    );
}

/// The seat whose turn it is. Nobody is singled out while several are asked at once, since taking
/// time over a discard would show that they could claim it.
fn on_turn(board: &Board) -> Option<Seat> {
    match board.phase {
        Phase::Drawing { seat, .. } | Phase::Turn { seat, .. } | Phase::Backing { seat, .. } => {
            Some(seat)
        }
        _ => None,
    }
}

fn show_plates(
    table: TableHandle<Mahjong>,
    mut viewer: ResMut<Viewpoint>,
    current: Res<CurrentScene>,
    (framing, calls): (Res<Framing>, Res<CallButtons>),
    guide: Option<Res<GuidedHand>>,
    canvas: Res<Canvas>,
) {
    let (view, window) = (&current.view, canvas.rect().shrink(theme::MARGIN));
    let from = viewer.0;
    // A guide speaks in the room that the others' plates would have.
    let players = view.board.players.iter();
    for (seat, player) in players.filter(|&(seat, _)| guide.is_none() || seat == from) {
        let side = layout::side(&view.board, from, seat);
        let (pivot, place, width) = plate_place(side, window, &framing);
        // In a short window, the buttons for a claim need the room of the player's own plate.
        let room = pivot.anchor_size(place, vec2(width, NAME_PLATE_HEIGHT));
        if calls.0.iter().any(|button| button.intersects(room)) {
            continue;
        }
        let score = words::signed(view.scores[seat]);
        let wind = words::wind(player.wind);
        let detail = match width < ROOM_FOR_A_WIND {
            true => score,
            false => tr!("mahjong-plate", wind = wind, score = score),
        };
        let due = on_turn(&view.board) == Some(seat);
        let mut seated = table.players().at(seat).clone();
        // A narrow plate has no room for a clock beside the name, so a running one goes under it.
        let detail = match seated.time_left.take_if(|_| width < ROOM_FOR_A_CLOCK) {
            Some(left) if due => tr!("mahjong-seconds-left", seconds = left.as_secs()),
            _ => detail,
        };
        canvas.hud_at(&format!("mahjong-plate-{side}"), pivot, place, |ui| {
            let plate = name_plate(ui, &seated, &detail, due, width);
            if view.seat.is_none() {
                let chair = ui.interact(plate.rect, plate.id.with("chair"), Sense::click());
                let name = tr!("mahjong-watch-from", name = seated.name.as_str());
                if widgets::finish_control(ui, chair, &name)
                    .on_hover_text(&name)
                    .clicked()
                {
                    viewer.0 = seat;
                    canvas.animate();
                }
            }
        });
    }
}

/// The pivot, place and width of the plate for one side of the table.
fn plate_place(side: u8, window: Rect, framing: &Framing) -> (Align2, Pos2, f32) {
    let table = framing.table;
    if framing.upright {
        let (y, width) = (table.top() - 8.0, (window.width() / 3.0 - 4.0).min(200.0));
        return match side {
            0 => (
                Align2::LEFT_TOP,
                pos2(window.left(), table.bottom() + 14.0),
                180.0,
            ),
            1 => (Align2::RIGHT_BOTTOM, pos2(window.right(), y), width),
            2 => (Align2::CENTER_BOTTOM, pos2(window.center().x, y), width),
            _ => (Align2::LEFT_BOTTOM, pos2(window.left(), y), width),
        };
    }
    // In a very wide window, the plates stay by the table.
    let reach = (window.width() / 2.0).min(0.66 * table.height() + 250.0);
    let [left, right] = [-reach, reach].map(|x| window.center().x + x);
    let (pivot, place) = match side {
        0 => (Align2::LEFT_BOTTOM, pos2(left, framing.rack.top() - 24.0)),
        1 => (
            Align2::RIGHT_TOP,
            pos2(right, table.top() + 0.4 * table.height()),
        ),
        2 => (
            Align2::RIGHT_TOP,
            pos2(
                right.min(window.right() + theme::MARGIN - theme::CORNER),
                window.top(),
            ),
        ),
        _ => (
            Align2::LEFT_TOP,
            pos2(left, (0.2 * table.height()).max(76.0)),
        ),
    };
    (pivot, place, 180.0)
}

fn show_middle(
    current: Res<CurrentScene>,
    viewer: Res<Viewpoint>,
    timing: Res<SceneTiming>,
    art: Res<Art>,
    canvas: Res<Canvas>,
) {
    let board = &current.view.board;
    let on_tray = |point: Vec3| canvas.project(point.with_y(TRAY_HEIGHT));
    let (Some(centre), Some(aside)) = (on_tray(Vec3::ZERO), on_tray(Vec3::X)) else {
        return;
    };
    if timing.opening_seconds().is_some() {
        return;
    }
    let (painter, unit) = (canvas.painter(), centre.distance(aside));
    for (seat, player) in board.players.iter() {
        let turn = layout::turn_to(layout::side(board, viewer.0, seat));
        let at = |x, z| on_tray(turn * Vec3::new(x, 0.0, z)).unwrap_or(centre);
        let mut color = if player.wind == Wind::East {
            DEALER
        } else {
            theme::MUTED
        };
        if on_turn(board) == Some(seat) {
            let (outer, inner) = (MIDDLE - 0.3, 1.45);
            let wedge = [(-2.4, outer), (-1.2, inner), (1.2, inner), (2.4, outer)];
            let wedge = wedge.map(|(x, z)| at(x, z)).into();
            painter.add(egui::Shape::convex_polygon(
                wedge,
                theme::BRASS,
                egui::Stroke::NONE,
            ));
            color = theme::INK;
        }
        let square = Rect::from_center_size(at(0.0, 2.12), vec2(0.95, 0.95) * unit);
        art.paint_word(&painter, Word::Wind(player.wind), square, color);
    }
    // Text is drawn at whole sizes, so that resizing the window does not fill the glyph cache.
    let [large, small] = [1.0, 0.42].map(|size: f32| (size * unit).round().max(11.0));
    let (left, middle) = (board.wall.tiles_left(), centre + vec2(0.0, 0.3 * unit));
    painter.text(
        middle,
        Align2::CENTER_BOTTOM,
        left,
        theme::strong(large),
        theme::IVORY,
    );
    let caption = match board.phase {
        Phase::Dealing(_) => tr!("mahjong-shuffling"),
        _ => tr!("mahjong-tiles-left"),
    };
    painter.text(
        middle,
        Align2::CENTER_TOP,
        caption,
        theme::text(small),
        theme::MUTED,
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::views_of_a_hand;

    #[test]
    fn no_seat_is_lit_while_claims_are_gathered() {
        let views = views_of_a_hand(0);
        let lit = |wanted: fn(&Phase) -> bool| {
            let boards = views
                .iter()
                .map(|view| &view.board)
                .filter(|b| wanted(&b.phase));
            boards
                .map(|board| on_turn(board).is_some())
                .reduce(|a, b| a || b)
        };
        assert_eq!(lit(|phase| matches!(phase, Phase::Claims(_))), Some(false));
        assert_eq!(lit(|phase| matches!(phase, Phase::Turn { .. })), Some(true));
    }
}
