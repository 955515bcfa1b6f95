//! Every answer but a discard: the buttons for 吃 碰 杠 和, flowers and passing, and the countdown.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use parlor_mahjong::second::Mahjong;
use parlor_mahjong::{Action, Claim, Phase, Tile, View};
use parlor_screen::TableHandle;
use parlor_ui::canvas::Canvas;
use parlor_ui::sound::PlaySound;
use parlor_ui::{theme, tr, widgets};

use crate::art::{self, Art, Word};
use crate::framing::Framing;
use crate::preferences::Preferences;
use crate::scene::CurrentScene;
use crate::schedule::{MahjongSystems, fresh_for_each_match};
use crate::{sounds, words};

const HEIGHT: f32 = 60.0;
const TILE_WIDTH: f32 = 29.0;

pub(crate) fn plugin(app: &mut App) {
    fresh_for_each_match::<PlannedMeld>(app);
    fresh_for_each_match::<CallButtons>(app);
    let announce = announce_offer.run_if(resource_exists_and_changed::<CurrentScene>);
    let systems = (announce, answer_unasked, offer_choices).chain();
    app.add_systems(Update, systems.in_set(MahjongSystems::Answer));
}

/// The chow that was chosen when it was called, to be laid down if the call prevails.
#[derive(Resource, Default)]
struct PlannedMeld(Option<Action>);

/// Where the buttons and the countdown are in this frame, so that others can keep clear of them.
#[derive(Resource, Default)]
pub(crate) struct CallButtons(pub(crate) Vec<Rect>);

/// One button.
#[derive(Debug)]
struct CallButton {
    /// `None` declines.
    word: Option<Word>,
    label: String,
    /// The meld or flowers that it lays down.
    tiles: Vec<Tile>,
    action: Action,
    /// The action that will lay the tiles down if the call prevails.
    backing: Option<Action>,
}

/// What `view` allows besides discards and the answers that need no asking, the weakest first.
fn choices(view: &View) -> Vec<CallButton> {
    if view.legal.len() < 2 {
        return Vec::new();
    }
    let offered = view.board.phase.offer().map(|offer| offer.tile);
    let choice = |word: Word, action: &Action, backing: Option<Action>| {
        let slots = backing.as_ref().unwrap_or(action).slots().iter();
        let mut tiles: Vec<Tile> = slots.filter_map(|&slot| view.held_tile(slot)).collect();
        tiles.extend(offered);
        tiles.sort();
        match word {
            Word::Call(Claim::Win) => tiles.clear(),
            Word::Call(Claim::Pung | Claim::Kong) => tiles.truncate(1),
            _ => {}
        }
        CallButton {
            word: Some(word),
            label: words::word(word),
            tiles,
            action: action.clone(),
            backing,
        }
    };
    let decline = |label, action: &Action| CallButton {
        word: None,
        label,
        tiles: Vec::new(),
        action: action.clone(),
        backing: None,
    };
    let mut choices = Vec::new();
    for action in &view.legal {
        let mut add = |word, backing| choices.push(choice(word, action, backing));
        match action {
            Action::Claim(claim) => {
                for backing in view.backings(*claim) {
                    add(Word::Call(*claim), Some(backing));
                }
            }
            Action::Chow(_) => add(Word::Call(Claim::Chow), None),
            Action::ConcealedKong(_) | Action::AddedKong(_) => add(Word::Call(Claim::Kong), None),
            Action::Win(_) => add(Word::Call(Claim::Win), None),
            Action::Flowers(_) if view.flower_replacement() == Some(action) => {
                add(Word::Flower, None)
            }
            Action::Flowers(slots) if slots.is_empty() => {
                choices.push(decline(tr!("mahjong-keep-flowers"), action));
            }
            Action::Pass => choices.push(decline(tr!("mahjong-pass"), action)),
            _ => {}
        }
    }
    choices.sort_by_key(|choice| choice.word.is_some());
    choices
}

/// Each choice's key: its letter or, where several share one, a figure.
fn keys(choices: &[CallButton]) -> Vec<Key> {
    let mut figures = [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter();
    let key = |choice: &CallButton| {
        let letter = match choice.word {
            Some(Word::Call(Claim::Chow)) => Key::C,
            Some(Word::Call(Claim::Pung)) => Key::P,
            Some(Word::Call(Claim::Kong)) => Key::K,
            Some(Word::Call(Claim::Win)) => Key::W,
            Some(_) => Key::F,
            None => Key::X,
        };
        let shared = choices.iter().filter(|c| c.word == choice.word).count() > 1;
        shared.then(|| figures.next()).flatten().unwrap_or(letter)
    };
    choices.iter().map(key).collect()
}

fn announce_offer(
    mut sounds: MessageWriter<PlaySound>,
    current: Res<CurrentScene>,
    preferences: Res<Preferences>,
) {
    let view = &current.view;
    let may_claim = matches!(view.board.phase, Phase::Claims(_)) && view.legal.len() > 1;
    if (may_claim || view.winning_action().is_some()) && preferences.answer(view).is_none() {
        sounds.write(sounds::OFFER.at(0.8));
    }
}

fn answer_unasked(
    mut table: TableHandle<Mahjong>,
    mut planned: ResMut<PlannedMeld>,
    current: Res<CurrentScene>,
    preferences: Res<Preferences>,
) {
    let view = &current.view;
    if view.board.phase.offer().is_none() {
        planned.0 = None;
    }
    // Where there is only one legal answer, `parlor-player` gives it without asking the screen.
    if table.my_turn() && view.legal.len() > 1 {
        let intended = planned.0.take_if(|backing| view.legal.contains(backing));
        if let Some(action) = intended.or_else(|| preferences.answer(view)) {
            table.act(action);
        }
    }
}

fn offer_choices(
    mut table: TableHandle<Mahjong>,
    mut planned: ResMut<PlannedMeld>,
    mut placed: ResMut<CallButtons>,
    current: Res<CurrentScene>,
    framing: Res<Framing>,
    art: Res<Art>,
    canvas: Res<Canvas>,
) {
    let view = &current.view;
    placed.0.clear();
    let has_a_choice = view.legal.len() > 1 && view.board.result.is_none();
    let Some(seat) = view.seat.filter(|_| table.my_turn() && has_a_choice) else {
        return;
    };
    let choices = choices(view);
    let right = framing.rack.right().max(canvas.rect().right() - 130.0);
    let corner = pos2(right, framing.rack.top() - 0.45 * framing.tile_size.x);
    // The buttons run leftwards from the corner, and wrap upwards.
    let mut next = corner;
    let mut place = |width: f32| {
        if next.x - width < canvas.rect().left() + theme::GAP {
            next = pos2(corner.x, next.y - HEIGHT - theme::GAP);
        }
        next.x -= width + theme::GAP;
        let rect = Rect::from_min_size(next + vec2(theme::GAP, -HEIGHT), vec2(width, HEIGHT));
        placed.0.push(rect);
        rect
    };
    if let Some(left) = table.players().at(seat).time_left {
        countdown(&canvas, place(HEIGHT), left.as_secs());
    }
    let keys = keys(&choices);
    for (choice, key) in choices.into_iter().zip(keys) {
        let corner = place(choice.width()).min;
        let name = format!("mahjong-call-{}", key.name());
        let shown_key = (!canvas.is_touch()).then_some(key);
        let button = |ui: &mut Ui| choice.button(ui, &art, shown_key);
        if canvas.hud_at(&name, Align2::LEFT_TOP, corner, button).inner || canvas.pressed(key) {
            planned.0 = choice.backing;
            return table.act(choice.action);
        }
    }
}

fn countdown(canvas: &Canvas, rect: Rect, seconds: u64) {
    let color = if seconds <= 5 {
        theme::BAD
    } else {
        theme::BRASS
    };
    let (painter, centre) = (canvas.painter(), rect.center());
    let edge = Stroke::new(2.0, color);
    painter.circle(centre, 0.45 * rect.width(), widgets::glass().fill, edge);
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        seconds,
        theme::strong(24.0),
        color,
    );
}

impl CallButton {
    fn width(&self) -> f32 {
        match (self.word, self.tiles.len()) {
            (None, _) => 96.0,
            (Some(_), 0) => 140.0,
            (Some(_), tiles) => 130.0 + TILE_WIDTH * tiles as f32,
        }
    }

    fn button(&self, ui: &mut Ui, art: &Art, key: Option<Key>) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(self.width(), HEIGHT), Sense::click());
        let ink = self.word.map_or(theme::MUTED, Word::color);
        let face = match self.word {
            Some(Word::Call(Claim::Win)) => art::SEAL,
            _ => theme::SUNKEN.lerp_to_gamma(ink, 0.13),
        };
        let face = face.lerp_to_gamma(ink, if response.hovered() { 0.18 } else { 0.0 });
        let painter = ui.painter();
        painter.add(theme::SHADOW.as_shape(rect, 14));
        painter.rect(rect, 14, face, Stroke::new(2.0, ink), StrokeKind::Inside);

        let mut label_at = rect.center();
        if let Some(word) = self.word {
            let square = Rect::from_min_size(rect.min + vec2(10.0, 6.0), vec2(48.0, 48.0));
            art.paint_word(painter, word, square, ink);
            label_at.x = rect.left() + 90.0;
        }
        if let Some(key) = key {
            label_at.y -= 7.0;
            let under = label_at + vec2(0.0, 19.0);
            painter.text(
                under,
                Align2::CENTER_CENTER,
                key.name(),
                theme::text(13.0),
                theme::MUTED,
            );
        }
        painter.text(
            label_at,
            Align2::CENTER_CENTER,
            &self.label,
            theme::strong(18.0),
            theme::IVORY,
        );
        let corner = rect.left_center() + vec2(121.0, -art::tile_size(TILE_WIDTH).y / 2.0);
        art.paint_tiles(
            painter,
            self.tiles.iter().copied().map(Some),
            corner,
            TILE_WIDTH,
        );
        widgets::finish_control(ui, response, &self.label).clicked()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::views_of_a_hand;

    #[test]
    fn every_legal_call_has_a_button_with_a_key_of_its_own_and_no_other_does() {
        let mut ways_to_chow = BTreeSet::<usize>::new();
        for view in (0..12).flat_map(views_of_a_hand) {
            let choices = choices(&view);
            assert!(choices.iter().all(|c| view.legal.contains(&c.action)));
            let distinct: BTreeSet<Key> = keys(&choices).into_iter().collect();
            assert_eq!(distinct.len(), choices.len());
            if matches!(view.board.phase, Phase::Claims(_)) && view.legal.len() > 1 {
                let has_button =
                    |action: &Action| choices.iter().any(|choice| choice.action == *action);
                assert!(view.legal.iter().all(has_button));
                let chows = choices
                    .iter()
                    .filter(|c| c.action == Action::Claim(Claim::Chow));
                ways_to_chow.insert(chows.count());
            }
        }
        assert!(ways_to_chow.is_superset(&[0, 1, 2].into()));
    }
}
