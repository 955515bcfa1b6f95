//! Puts a hand's result before the player, and keeps it there if play goes on without them.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align, Align2, Key, Layout, Ui, vec2};
use parlor_mahjong::second::Mahjong;
use parlor_mahjong::{Action, Phase, View};
use parlor_screen::{Players, TableHandle};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::Button;
use parlor_ui::{footprint, icon, text, theme, tr, widgets};

use crate::art::Art;
use crate::framing::Framing;
use crate::guide::GuidedHand;
use crate::hand_card::HandCard;
use crate::scene::{CurrentScene, SceneTiming};
use crate::schedule::{MahjongSystems, fresh_for_each_match};
use crate::standings;

pub(crate) fn plugin(app: &mut App) {
    fresh_for_each_match::<Reading>(app);
    fresh_for_each_match::<Unread>(app);
    let follow = follow_results.run_if(resource_exists_and_changed::<CurrentScene>);
    app.add_systems(Update, follow.in_set(MahjongSystems::Prepare))
        .add_systems(
            Update,
            (show_result, show_missed).in_set(MahjongSystems::Draw),
        );
}

/// What the player has done with the result that is up.
#[derive(Resource, Default)]
pub(crate) struct Reading {
    put_aside: bool,
    waive: bool,
}

/// Whether the player is looking at the table behind a result.
pub(crate) fn is_put_aside(reading: Option<Res<Reading>>) -> bool {
    reading.is_some_and(|it| it.put_aside)
}

/// Tells which results went by while a stand-in played, the clock ran out or the window was hidden.
#[derive(Resource, Default)]
struct Unread {
    /// How many results the player has gone on from, or that came before the screen did.
    read: Option<usize>,
    /// The table as the last hand that the screen saw ending left it.
    last_ending: Option<View>,
}

impl Unread {
    fn follow(&mut self, view: &View) {
        let earlier = usize::from(view.board.number) - 1;
        self.read.get_or_insert(earlier);
        if view.board.results().count() > earlier {
            self.last_ending = Some(view.clone());
        }
    }

    /// How many results a seated player has missed, while another hand is under way.
    fn missed(&self, view: &View) -> usize {
        let is_playing = view.seat.is_some() && view.board.result.is_none();
        let read = self.read.filter(|_| is_playing);
        read.map_or(0, |read| view.board.results().count().saturating_sub(read))
    }

    fn catch_up(&mut self, view: &View) {
        self.read = Some(view.board.results().count());
    }
}

fn follow_results(mut unread: ResMut<Unread>, current: Res<CurrentScene>) {
    unread.follow(&current.view);
}

/// Shows a card in the middle of the window: a `page` that scrolls, and a `foot` that does not.
fn card<R>(canvas: &Canvas, page: impl FnOnce(&mut Ui), foot: impl FnOnce(&mut Ui) -> R) -> R {
    let room = canvas.rect().size() - vec2(64.0, 120.0);
    let shown = canvas.hud("mahjong-result", Align2::CENTER_CENTER, (0.0, 0.0), |ui| {
        footprint::lie_over(ui);
        let contents = |ui: &mut Ui| {
            ui.set_width(room.x.min(800.0));
            ui.set_max_height(room.y + 60.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            egui::ScrollArea::vertical()
                .max_height(room.y)
                .show(ui, page);
            foot(ui)
        };
        widgets::card().show(ui, contents).inner
    });
    shown.inner
}

fn show_result(
    mut table: TableHandle<Mahjong>,
    (mut reading, mut unread): (ResMut<Reading>, ResMut<Unread>),
    mut timing: ResMut<SceneTiming>,
    current: Res<CurrentScene>,
    guide: Option<Res<GuidedHand>>,
    (art, framing): (Res<Art>, Res<Framing>),
    canvas: Res<Canvas>,
) {
    let (view, players) = (&current.view, table.players());
    let is_up =
        (view.board.phase == Phase::Ready || timing.holds_the_end) && timing.result_is_due();
    let Some(result) = view.board.result.as_ref().filter(|_| is_up) else {
        *reading = Reading::default();
        return;
    };
    if reading.put_aside {
        let show = |ui: &mut Ui| Button::primary(tr!("mahjong-show-result")).clicked(ui);
        let above_rack = (0.0, framing.rack.top() - canvas.rect().bottom());
        reading.put_aside = !canvas
            .hud("mahjong-aside", Align2::RIGHT_BOTTOM, above_rack, show)
            .inner;
        return;
    }
    let hand = HandCard {
        number: view.board.number,
        result,
        book: view.board.rule_book(),
        table: Some(view),
        players,
        art: &art,
    };
    let may_go_on = timing.holds_the_end || table.my_turn();
    let foot = |ui: &mut Ui| buttons(ui, &mut reading, view, players, may_go_on, guide.is_some());
    if card(&canvas, |ui| hand.show(ui), foot) || may_go_on && canvas.pressed(Key::Enter) {
        unread.catch_up(view);
        if !std::mem::take(&mut timing.holds_the_end) {
            let waive = reading.waive;
            table.act(Action::Ready { waive });
        }
        canvas.animate();
    }
}

/// Says whether the player is ready to go on.
fn buttons(
    ui: &mut Ui,
    reading: &mut Reading,
    view: &View,
    players: &Players,
    may_go_on: bool,
    is_guided: bool,
) -> bool {
    if may_go_on && view.legal.contains(&Action::Ready { waive: true }) {
        widgets::toggle(ui, &tr!("mahjong-waive"), &mut reading.waive);
    }
    let size = vec2(ui.available_width(), theme::CONTROL);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let time_left = view.seat.and_then(|seat| players.at(seat).time_left);
        let label = match (&view.board.phase, time_left) {
            _ if is_guided => tr!("mahjong-guide-go-on"),
            (Phase::Over, _) => tr!("mahjong-to-standings"),
            (_, Some(left)) => tr!("mahjong-next-hand-in", seconds = left.as_secs()),
            (_, None) => tr!("mahjong-next-hand"),
        };
        let goes_on = may_go_on && Button::primary(label).named("go on").clicked(ui);
        reading.put_aside = Button::new(tr!("mahjong-see-table"))
            .icon(icon::EYE)
            .clicked(ui);
        let awaited = players.seats.iter().filter(|player| player.awaited);
        let names: Vec<&str> = awaited.map(|player| player.name.as_str()).collect();
        if !may_go_on && !names.is_empty() {
            widgets::caption(ui, &tr!("mahjong-awaiting", names = text::list(names)));
        }
        goes_on
    });
    row.inner
}

fn show_missed(
    mut unread: ResMut<Unread>,
    current: Res<CurrentScene>,
    players: Res<Players>,
    art: Res<Art>,
    canvas: Res<Canvas>,
) {
    let (view, missed) = (&current.view, unread.missed(&current.view));
    let Some(result) = view.board.results().last().filter(|_| missed > 0) else {
        return;
    };
    let number = view.board.number - 1;
    let hand = HandCard {
        number,
        result,
        book: view.board.rule_book(),
        table: (unread.last_ending.as_ref()).filter(|it| it.board.number == number),
        players: &players,
        art: &art,
    };
    let page = |ui: &mut Ui| {
        widgets::subheading(ui, &tr!("mahjong-missed", number = number));
        hand.show(ui);
        if missed > 1 {
            ui.separator();
            standings::by_hand(ui, view, &players, false);
        }
    };
    let foot = |ui: &mut Ui| {
        let back = Button::primary(tr!("mahjong-missed-close"));
        back.width(ui.available_width()).clicked(ui)
    };
    if card(&canvas, page, foot) {
        unread.catch_up(view);
        canvas.animate();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::views_of_a_match;

    #[test]
    fn a_result_is_missed_unless_the_player_went_on_from_it_or_came_later() {
        let views = views_of_a_match(0, 4);
        let start_of = |hand| views.iter().position(|it| it.board.number == hand).unwrap();
        let (second, fourth) = (&views[start_of(2)], &views[start_of(4)]);
        let mut away = Unread::default();
        for view in &views[..=start_of(2)] {
            assert_eq!(away.missed(view), usize::from(view == second));
            away.follow(view);
        }
        assert_eq!(away.last_ending.as_ref().unwrap().board.number, 1);
        away.catch_up(second);
        assert_eq!(away.missed(second), 0);
        // A hidden window jumps.
        away.follow(fourth);
        assert_eq!(away.missed(fourth), 2);

        let mut resumed = Unread::default();
        resumed.follow(fourth);
        assert_eq!(resumed.missed(fourth), 0);
    }
}
