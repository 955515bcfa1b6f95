//! Tells someone at a party that they are wanted at another table: for a round, or by a challenger.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use parlor_player::open::{PartyCommand, PartyRequest, TableId};
use parlor_screen::{FrameSystems, LiveGame, Players, Screen, at_table};
use parlor_ui::canvas::{Canvas, Overlay};
use parlor_ui::widgets::Button;
use parlor_ui::{footprint, theme, tr, widgets};

use super::leaving_table::LeavingTable;
use crate::commands::SendCommand;
use crate::visit::{self, Visit};
use crate::{games, party};

pub(super) fn plugin(app: &mut App) {
    let summon = summon.run_if(resource_exists::<Visit>);
    app.add_systems(PostUpdate, summon.in_set(Overlay).after(FrameSystems));
}

fn summon(
    (canvas, screen): (Res<Canvas>, Res<State<Screen>>),
    visit: Res<Visit>,
    (game, players): (Option<Res<LiveGame>>, Res<Players>),
    mut dismissed: Local<BTreeSet<TableId>>,
    mut commands: Commands,
) {
    let Some(party) = &visit.party else { return };
    let is_at_table = at_table(screen);
    let is_news = |id: &TableId| !dismissed.contains(id) && !visit.tables_seen.contains(id);
    // One who has no game is taken to their round unasked. One who has is not troubled by challenges.
    if visit::is_in_game(game.as_deref(), &players) {
        let due = party::unfinished_table_of(party, party.me).map(|table| table.id);
        if let Some((due, here)) = due.filter(is_news).zip(visit.table) {
            let answers = [tr!("party-go-now"), tr!("party-finish-first")];
            match ask(&canvas, is_at_table, &tr!("party-round-waits"), answers) {
                Some(true) => LeavingTable::begin(&mut commands, here),
                Some(false) => _ = dismissed.insert(due),
                None => {}
            }
        }
        return;
    }
    let mut tables = party.tables.iter();
    if let Some(table) = tables.find(|it| it.challenged == Some(party.me) && is_news(&it.id)) {
        let (name, game) = (party.name(table.leader), games::describe(&table.options));
        let question = tr!("party-challenged", name = name, game = game);
        let (table, watch) = (table.id, false);
        let answers = [tr!("party-accept"), tr!("party-decline")];
        match ask(&canvas, is_at_table, &question, answers) {
            Some(true) => {
                commands.write_message(SendCommand(PartyCommand::GoTo { table, watch }.into()));
            }
            Some(false) => {
                dismissed.insert(table);
                commands.write_message(SendCommand(PartyRequest::Decline(table).into()));
            }
            None => {}
        }
    }
}

/// A card that leaves the rest of the screen usable. Returns the answer, once there is one.
fn ask(canvas: &Canvas, is_at_table: bool, question: &str, [yes, no]: [String; 2]) -> Option<bool> {
    // A table has the player's own pieces at the bottom, and a page has its tabs at the top.
    let edge = match is_at_table {
        true => Align2::CENTER_TOP,
        false => Align2::CENTER_BOTTOM,
    };
    let contents = |ui: &mut Ui| {
        // A page can be too full to have a clear place.
        if !is_at_table {
            footprint::lie_over(ui);
        }
        widgets::fit_card(ui, 400.0);
        widgets::words(ui, question, theme::strong(17.0), theme::IVORY);
        ui.columns_const(|[left, right]| {
            let width = left.available_width();
            let agreed = Button::primary(yes).width(width).clicked(left);
            (Button::new(no).width(width).clicked(right) || agreed).then_some(agreed)
        })
    };
    let shown = canvas.notice("summons", edge, |ui| {
        let card = widgets::card().stroke((1.5, theme::BRASS));
        card.inner_margin(12).show(ui, contents).inner
    });
    shown.inner
}
