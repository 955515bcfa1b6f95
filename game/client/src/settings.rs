//! What the player has chosen for every evening, kept in the data folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use bevy::audio::Volume;
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::screens::Problem;
use crate::session::Session;
use crate::wording;

const FILE: &str = "settings.json";

pub(crate) fn plugin(app: &mut App) {
    let file = app
        .world()
        .resource::<Session>()
        .profile
        .folder()
        .join(FILE);
    let settings = Settings::read(&file).unwrap_or_else(|problem| {
        app.world_mut().write_message(Problem(problem));
        Settings::default()
    });
    app.insert_resource(settings)
        .add_systems(Last, (set_volume, save));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// From 0 to 100.
    volume: u8,
    /// The level at which the computer last played.
    pub(crate) level: Level,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 80,
            level: Level::default(),
        }
    }
}

impl Settings {
    /// Draws the rows of a form for what may be changed at any time.
    pub(crate) fn edit(&mut self, ui: &mut Ui, sounds: &mut MessageWriter<Play>) {
        static SAMPLE: Sound = Sound(&[Partial::tone(660.0, 90.0, 0.4)]);
        let label = tr!("settings-volume");
        widgets::field(ui, &label, |ui| {
            let slider = ui.add(egui::Slider::new(&mut self.volume, 0..=100).show_value(false));
            probe::mark_widget(ui, &label, slider.rect);
            if slider.drag_stopped() {
                sounds.write(SAMPLE.at(1.0));
            }
        });
    }

    /// A damaged file is set aside, so that saving does not overwrite it.
    fn read(file: &Path) -> Result<Self, String> {
        let bytes = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            result => result.map_err(|error| wording::file_error(file, error))?,
        };
        serde_json::from_slice(&bytes).map_err(|_| {
            let aside = file.with_extension("damaged.json");
            match fs::rename(file, &aside) {
                Ok(()) => tr!("settings-damaged", path = aside.display().to_string()),
                Err(error) => wording::file_error(file, error),
            }
        })
    }

    fn write(&self, file: &Path) -> io::Result<()> {
        let draft = file.with_extension("new");
        fs::write(&draft, serde_json::to_vec_pretty(self)?)?;
        fs::rename(draft, file)
    }
}

fn set_volume(settings: Res<Settings>, mut global: ResMut<GlobalVolume>) {
    // Squared, so that the slider's steps sound about equal.
    global.volume = Volume::Linear((f32::from(settings.volume.min(100)) / 100.0).powi(2));
}

fn save(
    settings: Res<Settings>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut saved: Local<Option<Settings>>,
    mut toasts: MessageWriter<Toast>,
) {
    let saved = saved.get_or_insert_with(|| settings.clone());
    if *saved != *settings && !stage.ctx().input(|input| input.pointer.any_down()) {
        saved.clone_from(&settings);
        let file = session.profile.folder().join(FILE);
        if let Err(error) = settings.write(&file) {
            toasts.write(Toast::warning(wording::file_error(&file, error)));
        }
    }
}
