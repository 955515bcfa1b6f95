//! Short notices that leave by themselves.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Id, Order};

use super::stage::{Overlay, Stage};
use crate::widgets::{self, Tone};

const MOST_AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>()
        .add_systems(PostUpdate, show_toasts.in_set(Overlay));
}

/// Shows a line over any screen, for as long as it takes to read.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct Toast {
    text: String,
    tone: Tone,
}

impl Toast {
    pub(crate) fn note(text: String) -> Self {
        Self {
            text,
            tone: Tone::Plain,
        }
    }

    pub(crate) fn warning(text: String) -> Self {
        Self {
            text,
            tone: Tone::Bad,
        }
    }

    fn reading_time(&self) -> Duration {
        Duration::from_millis(2000 + 50 * self.text.chars().count() as u64)
    }
}

fn show_toasts(
    mut arrivals: MessageReader<Toast>,
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    mut shown: Local<Vec<(Toast, Duration)>>,
) {
    for toast in arrivals.read() {
        shown.retain(|(older, _)| older != toast);
        shown.push((toast.clone(), time.elapsed() + toast.reading_time()));
        stage.animate();
    }
    shown.retain(|(_, until)| time.elapsed() < *until);

    let mut place = stage.rect().center_top() + egui::vec2(0.0, 84.0);
    for (toast, _) in shown.iter().rev().take(MOST_AT_ONCE) {
        let area = egui::Area::new(Id::new(&toast.text))
            .order(Order::Tooltip)
            .interactable(false);
        let area = area.pivot(Align2::CENTER_TOP).fixed_pos(place);
        let banner = area.show(stage.ctx(), |ui| {
            widgets::banner(ui, toast.tone, &toast.text)
        });
        place.y += banner.response.rect.height() + super::theme::GAP;
    }
}
