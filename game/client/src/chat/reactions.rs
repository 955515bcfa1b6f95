//! What can be said with one tap.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use parlor_player::{Reaction, Remark};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::Button;
use parlor_ui::{footprint, theme, tr};

/// The most wanted come first, for a place that has no room for all.
pub(super) const ALL: [Reaction; 6] = [
    Reaction::WellPlayed,
    Reaction::Oops,
    Reaction::Thinking,
    Reaction::Hello,
    Reaction::Thanks,
    Reaction::GoodGame,
];

/// A reaction's picture, and its words.
pub(super) fn describe(reaction: Reaction) -> (char, String) {
    match reaction {
        Reaction::Hello => ('👋', tr!("chat-hello")),
        Reaction::WellPlayed => ('👏', tr!("chat-well-played")),
        Reaction::Oops => ('😅', tr!("chat-oops")),
        Reaction::Thinking => ('🤔', tr!("chat-thinking")),
        Reaction::Thanks => ('🙏', tr!("chat-thanks")),
        Reaction::GoodGame => ('🤝', tr!("chat-good-game")),
    }
}

/// A row with a picture for each of the first `count` reactions. Returns one that was pressed.
pub(crate) fn offer_reactions(ui: &mut Ui, count: usize) -> Option<Remark> {
    let mut pressed = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for reaction in ALL.into_iter().take(count) {
            let (picture, words) = describe(reaction);
            let button = Button::quiet(&words).named(format!("react {words}"));
            if button.only_icon(picture).clicked(ui) {
                pressed = Some(Remark::Reaction(reaction));
            }
        }
    });
    pressed
}

/// As many as the table leaves room for beside its corner, or else below that.
pub(super) fn offer_at_table(canvas: &Canvas) -> Option<Remark> {
    let corner = canvas.rect().right_top();
    let beside = corner + vec2(-theme::CORNER, theme::MARGIN);
    let below = corner + vec2(-theme::MARGIN, theme::MARGIN + theme::CONTROL + theme::GAP);
    let lower = below + vec2(0.0, theme::CONTROL + theme::GAP);
    let places = (1..=ALL.len()).rev().map(|count| (beside, count));
    let (place, count) = places
        .chain([(below, 2), (lower, 1)])
        .find(|&(place, count)| {
            let size = vec2(count as f32, 1.0) * theme::CONTROL;
            let rect: Rect = Align2::RIGHT_TOP.anchor_size(place, size);
            canvas.rect().contains_rect(rect) && footprint::is_free(canvas.ctx(), rect)
        })?;
    let row = |ui: &mut Ui| offer_reactions(ui, count);
    canvas
        .hud_at("reactions", Align2::RIGHT_TOP, place, row)
        .inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_can_be_drawn() {
        let pictures = String::from_iter(ALL.map(|reaction| describe(reaction).0));
        parlor_ui::text::checks::assert_drawable([pictures.as_str()]);
    }
}
