//! What nearly every screen uses. `Vec2` and `Rect` are Bevy's; egui's go by `egui::`.

pub(crate) use bevy::prelude::*;
pub(crate) use bevy_egui::egui::{self, Align2, Color32, Pos2, Ui, pos2};
pub(crate) use parlor_rules::{Level, Seat};

pub(crate) use crate::game::{ActionOf, GameScreen, OptionsOf, ViewOf};
pub(crate) use crate::kit::sound::{Partial, Play, Sound};
pub(crate) use crate::kit::stage::Stage;
pub(crate) use crate::kit::text::tr;
pub(crate) use crate::kit::toast::Toast;
pub(crate) use crate::kit::{embedded, icon, probe, texture, theme};
pub(crate) use crate::party::Party;
pub(crate) use crate::screens::Screen;
pub(crate) use crate::table::Table;
pub(crate) use crate::widgets::{self, Button};
