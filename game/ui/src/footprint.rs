//! Where this frame's controls and words are. Notices keep clear of them, and tests hear of any that is
//! cut off, covered or too small.

use std::fmt::Display;

use bevy_egui::egui::{self, Id, LayerId, Rect, Ui, UiKind, vec2};

use crate::theme;

/// The least side of a control, in logical pixels, that WCAG 2.2 allows for a finger.
const LEAST_TARGET: f32 = 24.0;
/// Edges may be out by this many points, from rounding.
const SLACK: f32 = 1.5;
/// A notice moves a point further only to uncover so many square points of words or a board.
const AREA_PER_STEP: f32 = 4.0;

/// What takes up a place on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Something to press or type in.
    Control,
    /// A plate or a banner.
    Notice,
    /// Running text, which a notice may cover if it must.
    Words,
    /// What the game is played on or with. Only a sheet or a passing notice may cover it.
    Board,
}

#[derive(Clone)]
struct Footprint {
    name: String,
    role: Role,
    layer: LayerId,
    /// The part of it that can be seen. It is negative if all is scrolled out of sight.
    shown: Rect,
    size: egui::Vec2,
    is_clipped: bool,
    is_behind_dialog: bool,
}

#[derive(Clone, Default)]
struct Footprints {
    all: Vec<Footprint>,
    /// The rectangle around each group of controls and words. It takes presses even where it is blank.
    panels: Vec<Footprint>,
    /// The layers that are meant to lie over the rest, since the player can put them away.
    sheets: Vec<LayerId>,
    /// The layers of the notices that have taken the best place there was, and will go again.
    passing: Vec<LayerId>,
}

fn with<R>(ctx: &egui::Context, work: impl FnOnce(&mut Footprints) -> R) -> R {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

/// Starts a frame.
pub(crate) fn clear(ctx: &egui::Context) {
    with(ctx, std::mem::take);
}

/// Says that something of this name takes up `rect`.
pub fn claim(ui: &Ui, name: impl Display, rect: Rect, role: Role) {
    let (stack, layer) = (ui.stack(), ui.layer_id());
    let clip = ui.clip_rect().intersect(ui.ctx().content_rect());
    let scrolls = stack.contained_in(UiKind::ScrollArea);
    if !ui.is_visible() {
        return;
    }
    let mut reach = clip.expand(SLACK);
    if scrolls {
        (reach.min.y, reach.max.y) = (f32::NEG_INFINITY, f32::INFINITY);
    }
    if stack.contained_in(UiKind::Popup) || stack.contained_in(UiKind::Menu) {
        lie_over(ui);
    }
    let footprint = Footprint {
        name: name.to_string(),
        role,
        layer,
        shown: rect.intersect(clip),
        size: rect.size(),
        is_clipped: !reach.contains_rect(rect),
        is_behind_dialog: is_behind_dialog(ui.ctx(), layer),
    };
    with(ui.ctx(), |frame| frame.all.push(footprint));
}

/// Says that a [`Role::Board`] of this name takes up `rect` of the scene.
pub fn claim_board(ctx: &egui::Context, name: &str, rect: Rect) {
    let board = Footprint::whole(ctx, name, Role::Board, LayerId::background(), rect);
    with(ctx, |frame| frame.all.push(board));
}

/// Says that the panel which is drawn on `layer` takes up `rect`.
pub(crate) fn claim_panel(ctx: &egui::Context, name: &str, layer: LayerId, rect: Rect) {
    let panel = Footprint::whole(ctx, name, Role::Notice, layer, rect);
    with(ctx, |frame| frame.panels.push(panel));
}

fn is_behind_dialog(ctx: &egui::Context, layer: LayerId) -> bool {
    !ctx.memory(|memory| memory.is_above_modal_layer(layer))
}

/// Says that this panel covers other things on purpose, until the player puts it away.
pub fn lie_over(ui: &Ui) {
    with(ui.ctx(), |frame| frame.sheets.push(ui.layer_id()));
}

/// Says that this panel has been given a [`clear_place`].
pub(crate) fn pass_over(ui: &Ui) {
    with(ui.ctx(), |frame| frame.passing.push(ui.layer_id()));
}

/// Whether nothing that has been drawn so far is in `rect`, even behind a dialog.
pub fn is_free(ctx: &egui::Context, rect: Rect) -> bool {
    let is_clear = |other: &Footprint| overlap(rect, other.shown).is_none();
    with(ctx, |frame| {
        frame.all.iter().chain(&frame.panels).all(is_clear)
    })
}

/// `wanted`, moved up or down within `bounds` to where it covers least of what has been drawn so far.
pub(crate) fn clear_place(ctx: &egui::Context, wanted: Rect, bounds: egui::Rangef) -> Rect {
    with(ctx, |frame| frame.clear_place(wanted, bounds))
}

/// A sentence for each thing that is cut off, covered or too small.
pub(crate) fn faults(ctx: &egui::Context) -> Vec<String> {
    let least_side = LEAST_TARGET / ctx.zoom_factor();
    with(ctx, |frame| frame.faults(least_side))
}

impl Footprint {
    /// Of something that only the window's edges can cut.
    fn whole(ctx: &egui::Context, name: &str, role: Role, layer: LayerId, rect: Rect) -> Self {
        Self {
            name: name.to_owned(),
            role,
            layer,
            shown: rect,
            size: rect.size(),
            is_clipped: !ctx.content_rect().expand(SLACK).contains_rect(rect),
            is_behind_dialog: is_behind_dialog(ctx, layer),
        }
    }
}

impl Footprints {
    /// All that no dialog has dimmed.
    fn in_front(&self) -> impl Iterator<Item = &Footprint> {
        self.all.iter().filter(|it| !it.is_behind_dialog)
    }

    fn clear_place(&self, wanted: Rect, bounds: egui::Rangef) -> Rect {
        let in_sight = self.in_front().filter(|it| it.shown.is_positive());
        let beside = in_sight.flat_map(|other| {
            let other = other.shown.expand(theme::GAP);
            [other.max.y, other.min.y - wanted.height()]
        });
        let places = beside.chain([wanted.min.y]).map(|top| {
            let top = top.min(bounds.max - wanted.height()).max(bounds.min);
            wanted.translate(vec2(0.0, top - wanted.min.y))
        });
        let cost = |place: &Rect| {
            let distance = (place.min.y - wanted.min.y).abs();
            let solid = self.covered(*place, [Role::Control, Role::Notice]);
            let rest = self.covered(*place, [Role::Words, Role::Board]);
            (solid as u32, (rest + AREA_PER_STEP * distance) as u32)
        };
        places.min_by_key(cost).unwrap_or(wanted)
    }

    /// How much `place` would hide of whatever has these `roles`.
    fn covered(&self, place: Rect, roles: [Role; 2]) -> f32 {
        let others = self.in_front().filter(|it| roles.contains(&it.role));
        let hidden = others.filter_map(|other| overlap(place, other.shown));
        hidden.map(|rect| rect.area()).sum()
    }

    fn faults(&self, least_side: f32) -> Vec<String> {
        let mut faults = Vec::new();
        for (index, one) in self.in_front().enumerate() {
            let name = &one.name;
            if one.is_clipped {
                faults.push(format!("{name} is cut off"));
            }
            if one.role == Role::Control && one.size.min_elem() < least_side - 0.1 {
                faults.push(format!("{name} is too small to tap"));
            }
            let clashes = self.in_front().take(index).filter(|it| self.clash(one, it));
            faults.extend(clashes.map(|other| format!("{name} overlaps {}", other.name)));
            let in_the_way = self.panels.iter().filter(|it| self.may_block(it, one));
            faults.extend(in_the_way.map(|panel| format!("{name} is within {}", panel.name)));
        }
        faults
    }

    /// Whether `panel` could take a press that is meant for `target`. It does not matter which is on top
    /// now, since egui raises a panel whenever it appears or is pressed. A passing notice is always on top.
    fn may_block(&self, panel: &Footprint, target: &Footprint) -> bool {
        matches!(target.role, Role::Control | Role::Board)
            && panel.layer != target.layer
            && !panel.is_behind_dialog
            && !self.passing.contains(&target.layer)
            && self.clash(panel, target)
    }

    fn clash(&self, one: &Footprint, other: &Footprint) -> bool {
        let may_cover = |upper: &Footprint, lower: &Footprint| match upper.layer == lower.layer {
            // A plate may be a control itself, and a card may hold one.
            true => {
                (upper.role, lower.role) == (Role::Control, Role::Notice)
                    && lower.shown.contains_rect(upper.shown)
            }
            false => {
                self.sheets.contains(&upper.layer)
                    || lower.role == Role::Board && self.passing.contains(&upper.layer)
            }
        };
        let are_solid = one.role != Role::Words && other.role != Role::Words;
        let is_meant = || may_cover(one, other) || may_cover(other, one);
        are_solid && overlap(one.shown, other.shown).is_some() && !is_meant()
    }
}

fn overlap(one: Rect, other: Rect) -> Option<Rect> {
    Some(one.intersect(other)).filter(|rect| rect.size().min_elem() > SLACK)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Order, Pos2, pos2};

    use super::*;

    fn rect(top: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(10.0, top), vec2(100.0, height))
    }

    /// A window 200 points square, with these controls in it.
    fn window_with(controls: &[(&str, Rect)]) -> egui::Context {
        let ctx = egui::Context::default();
        ctx.begin_pass(egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(200.0, 200.0))),
            ..Default::default()
        });
        for &(name, rect) in controls {
            let layer = LayerId::new(Order::Middle, Id::new(name));
            let ui = Ui::new(
                ctx.clone(),
                layer.id,
                egui::UiBuilder::new().layer_id(layer),
            );
            claim(&ui, name, rect, Role::Control);
            match name {
                "sheet" => lie_over(&ui),
                "passing" => pass_over(&ui),
                _ => {}
            }
        }
        ctx
    }

    #[test]
    fn a_notice_moves_no_further_than_it_must_to_cover_nothing() {
        let ctx = window_with(&[("plate", rect(40.0, 40.0)), ("button", rect(100.0, 40.0))]);
        let place = |wanted| clear_place(&ctx, wanted, (20.0..=200.0).into());
        assert_eq!(place(rect(160.0, 30.0)), rect(160.0, 30.0));
        assert_eq!(place(rect(50.0, 30.0)), rect(148.0, 30.0));
        assert_eq!(place(rect(60.0, 12.0)), rect(80.0, 12.0));
    }

    #[test]
    fn a_board_is_kept_clear_of_all_but_a_passing_notice() {
        let ctx = window_with(&[("chat", rect(0.0, 40.0)), ("passing", rect(60.0, 40.0))]);
        claim_board(&ctx, "the board", rect(30.0, 120.0));
        assert_eq!(faults(&ctx), ["the board overlaps chat"]);
        assert!(!is_free(&ctx, rect(110.0, 30.0)));
        let place = |bottom| clear_place(&ctx, rect(110.0, 30.0), (0.0..=bottom).into());
        assert_eq!(place(200.0), rect(158.0, 30.0));
        assert_eq!(place(140.0), rect(110.0, 30.0));
        let grazing = rect(110.0, 30.0).translate(vec2(97.0, 0.0));
        assert_eq!(clear_place(&ctx, grazing, (0.0..=200.0).into()), grazing);
    }

    #[test]
    fn a_panel_s_blank_corner_may_not_reach_over_another_s_control() {
        let ctx = window_with(&[("menu", rect(0.0, 40.0)), ("plate", rect(50.0, 40.0))]);
        let layer = LayerId::new(Order::Middle, Id::new("plate"));
        claim_panel(&ctx, "a tight panel", layer, rect(50.0, 40.0));
        claim_panel(&ctx, "a tall panel", layer, rect(20.0, 70.0));
        assert_eq!(faults(&ctx), ["menu is within a tall panel"]);
        assert!(!is_free(&ctx, rect(41.0, 8.0)));
    }

    #[test]
    fn each_kind_of_fault_is_found_and_a_sheet_may_cover_anything() {
        let ctx = window_with(&[
            ("sound", rect(0.0, 40.0)),
            ("over", rect(30.0, 40.0)),
            ("thin", rect(100.0, 20.0)),
            ("low", rect(180.0, 40.0)),
            ("sheet", rect(0.0, 200.0)),
        ]);
        let expected = [
            "over overlaps sound",
            "thin is too small to tap",
            "low is cut off",
        ];
        assert_eq!(faults(&ctx), expected);
    }
}
