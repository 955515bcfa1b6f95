//! What the player has chosen for every evening, kept in the data folder.

use std::collections::BTreeMap;

use bevy::audio::Volume;
use parlor_player::{Profile, Servers};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::kit::text::Language;
use crate::prelude::*;
use crate::screens::Problem;
use crate::session::Session;
use crate::wording;

pub(crate) fn plugin(app: &mut App) {
    let profile = &app.world().resource::<Session>().profile;
    let read = Settings::read(profile);
    let settings = read.clone().unwrap_or_default();
    settings.language().speak();
    app.world_mut().write_message_batch(read.err().map(Problem));
    app.insert_resource(Saved(settings.clone()))
        .insert_resource(settings)
        .add_systems(First, apply)
        .add_systems(Last, save);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// `None` follows the system.
    pub(crate) language: Option<Language>,
    /// From 0 to 100.
    pub(crate) volume: u8,
    /// The size of the interface, as a share of the usual one for the window.
    pub(crate) scale_percent: u8,
    pub(crate) reduced_motion: bool,
    /// Whether chat stays out of sight and earshot until it is opened.
    pub(crate) mute_chat: bool,
    /// The level at which the computer last played.
    pub(crate) level: Level,
    /// [`Profile::servers`] reads these too.
    pub(crate) servers: Servers,
    /// What was given to [`remember`], and anything that a newer version wrote.
    #[serde(flatten)]
    sections: BTreeMap<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            volume: 80,
            scale_percent: 100,
            reduced_motion: false,
            mute_chat: false,
            level: Level::default(),
            servers: Servers::default(),
            sections: BTreeMap::new(),
        }
    }
}

/// The settings as the file has them.
#[derive(Resource)]
struct Saved(Settings);

/// Adds a resource that is kept with the settings, under this `name`.
pub(crate) fn remember<T>(app: &mut App, name: &'static str)
where
    T: Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned,
{
    let recall = move |settings: Res<Settings>, session: Res<Session>, mut commands: Commands| {
        match settings.sections.get(name).map(T::deserialize) {
            Some(Ok(value)) => commands.insert_resource(value),
            Some(Err(_)) => {
                commands.write_message(Problem(set_aside(&session.profile)));
                commands.insert_resource(Saved(Settings::default()));
                commands.queue(move |world: &mut World| {
                    world.resource_mut::<Settings>().sections.remove(name);
                });
            }
            None => {}
        }
    };
    let note = move |value: Res<T>, mut noted: Local<Option<T>>, mut settings: ResMut<Settings>| {
        if noted.get_or_insert_with(|| value.clone()) != &*value {
            let section = serde_json::json!(noted.insert(value.clone()));
            settings.sections.insert(name.to_owned(), section);
        }
    };
    app.init_resource::<T>()
        .add_systems(PreStartup, recall)
        .add_systems(Last, note.before(save));
}

impl Settings {
    fn language(&self) -> Language {
        self.language.unwrap_or_else(Language::of_system)
    }

    fn read(profile: &Profile) -> Result<Self, String> {
        Language::of_system().speak();
        match profile.settings().map_err(|error| wording::error(&error))? {
            Some(file) => serde_json::from_slice(&file).map_err(|_| set_aside(profile)),
            None => Ok(Self::default()),
        }
    }
}

/// Moves a damaged file to where saving will not overwrite it, and says so.
fn set_aside(profile: &Profile) -> String {
    match profile.set_settings_aside() {
        Ok(path) => tr!("settings-damaged", path = path.display().to_string()),
        Err(error) => wording::error(&error),
    }
}

fn apply(settings: Res<Settings>, mut volume: ResMut<GlobalVolume>, mut stage: ResMut<Stage>) {
    settings.language().speak();
    // Squared, so that the slider's steps sound about equal.
    volume.volume = Volume::Linear((f32::from(settings.volume.min(100)) / 100.0).powi(2));
    stage.scale = f32::from(settings.scale_percent) / 100.0;
    stage.is_still = settings.reduced_motion;
}

fn save(
    settings: Res<Settings>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut saved: ResMut<Saved>,
    mut toasts: MessageWriter<Toast>,
) {
    if saved.0 != *settings && !stage.ctx().input(|input| input.pointer.any_down()) {
        saved.0.clone_from(&settings);
        let json = serde_json::to_vec_pretty(&*settings).expect("settings are plain data");
        if let Err(error) = session.profile.save_settings(&json) {
            toasts.write(Toast::warning(wording::error(&error)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_notepad_or_a_newer_version_loses_nothing_and_each_damaged_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::open(Some(folder.path())).unwrap();
        let file = "\u{feff}{\r\n\"volume\": 5,\r\n\"darts\": [1]}\r\n";
        profile.save_settings(file.as_bytes()).unwrap();
        let again = serde_json::json!(Settings::read(&profile).unwrap());
        assert_eq!(
            (&again["volume"], &again["darts"][0]),
            (&5.into(), &1.into())
        );

        for (number, damaged) in [(1, "{ volume"), (2, "{\"volume\": \"loud\"}")] {
            profile.save_settings(damaged.as_bytes()).unwrap();
            let name = format!("settings.damaged-{number}.json");
            assert!(Settings::read(&profile).unwrap_err().contains(&name));
            assert_eq!(
                std::fs::read(folder.path().join(name)).unwrap(),
                damaged.as_bytes()
            );
            assert_eq!(Settings::read(&profile), Ok(Settings::default()));
        }
    }
}
