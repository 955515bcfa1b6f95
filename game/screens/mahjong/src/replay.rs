//! A replay's own controls. They go to any hand, and from turn to turn of the player whose chair it is
//! seen from, and hide what that player could not see.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Ui, pos2};
use parlor_mahjong::Phase;
use parlor_mahjong::second::{Mahjong, View};
use parlor_screen::{Players, ReplayHandle};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::Button;
use parlor_ui::{icon, theme, tr, widgets};

use crate::framing::Framing;
use crate::scene::{Sight, Viewpoint};
use crate::schedule::MahjongSystems;
use crate::{result, standings};

pub(crate) fn plugin(app: &mut App) {
    // The way back to a result needs the same corner.
    let offer = offer_turns.run_if(not(result::is_put_aside));
    app.add_systems(Update, offer.in_set(MahjongSystems::Draw));
}

fn offer_turns(
    mut replay: ReplayHandle<Mahjong>,
    (viewer, mut sight): (Res<Viewpoint>, ResMut<Sight>),
    players: Res<Players>,
    framing: Res<Framing>,
    canvas: Res<Canvas>,
) {
    let Some(position) = replay.position() else {
        return;
    };
    let turn = |(position, view): (usize, &View)| {
        matches!(view.base.board.phase, Phase::Turn { seat, .. } if seat == viewer.0)
            .then_some(position)
    };
    let earlier = replay
        .views()
        .rev()
        .skip_while(|it| it.0 >= position)
        .find_map(turn);
    let later = replay.views().skip(position + 1).find_map(turn);
    let name = players.name(viewer.0);
    let steps = [
        (
            tr!("mahjong-replay-earlier", name = name),
            icon::PREVIOUS,
            Key::ArrowUp,
            earlier,
        ),
        (
            tr!("mahjong-replay-later", name = name),
            icon::NEXT,
            Key::ArrowDown,
            later,
        ),
    ];
    let corner = pos2(
        canvas.rect().right() - theme::MARGIN,
        framing.rack.top() - 24.0,
    );
    // From another chair, the scene has other tiles to hide.
    let mut target = (viewer.is_changed() && *sight == Sight::Own).then_some(position);
    canvas.hud_at("mahjong-turns", Align2::RIGHT_BOTTOM, corner, |ui| {
        widgets::glass().inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                let is_own = *sight == Sight::Own;
                let own = Button::new(tr!("mahjong-review-own-view", name = name));
                if own.only_icon(icon::EYE).lit(is_own).clicked(ui) || canvas.pressed(Key::V) {
                    *sight = if is_own { Sight::Everyones } else { Sight::Own };
                    target = Some(position);
                }
                widgets::caption(ui, &tr!("mahjong-replay-turns"));
                for (label, sign, key, to) in steps {
                    let button = Button::new(label).only_icon(sign).enabled(to.is_some());
                    if button.clicked(ui) || canvas.pressed(key) {
                        target = to;
                    }
                }
            });
        });
    });
    if let Some(position) = target {
        replay.go_to(position);
        canvas.animate();
    }
}

/// Lists every hand of the recording, and goes to the start of the one that the player chooses. Says
/// whether they have.
pub(crate) fn offer_hands(
    ui: &mut Ui,
    replay: &mut ReplayHandle<Mahjong>,
    players: &Players,
) -> bool {
    widgets::caption(ui, &tr!("mahjong-replay-hands"));
    let last = replay.views().next_back();
    let chosen = last.and_then(|(_, last)| standings::by_hand(ui, &last.base, players, true));
    let is_dealt = |number, view: &View| {
        let board = &view.base.board;
        board.number == number && !matches!(board.phase, Phase::Dealing(_))
    };
    let start = chosen.and_then(|number| replay.views().find(|it| is_dealt(number, it.1)));
    if let Some((position, _)) = start {
        replay.go_to(position);
    }
    chosen.is_some()
}
