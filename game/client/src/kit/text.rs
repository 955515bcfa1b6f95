//! All that the window says, from the Fluent files under `assets/text/`.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

static TEXT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/text");
static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> =
    LazyLock::new(|| Language::ALL.map(Language::load));
static OF_SYSTEM: LazyLock<Language> =
    LazyLock::new(|| Language::best_of(sys_locale::get_locales()));
/// The place in [`Language::ALL`] of the one that the window speaks.
static SPOKEN: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Language {
    #[serde(rename = "en-US")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub(crate) fn of_system() -> Self {
        *OF_SYSTEM
    }

    /// The language for someone who reads these `locales`, the best liked first.
    fn best_of(mut locales: impl Iterator<Item = String>) -> Self {
        let spoken = |locale: String| {
            let is_its =
                |language: &Self| locale.split('-').next() == language.tag().split('-').next();
            Self::ALL.into_iter().find(is_its)
        };
        locales.find_map(spoken).unwrap_or(Self::English)
    }

    /// Has every later message come in this language.
    pub(crate) fn speak(self) {
        SPOKEN.store(self as usize, Ordering::Relaxed);
    }

    /// What it calls itself.
    pub(crate) fn name(self) -> String {
        self.message("language-name", &FluentArgs::new())
    }

    fn tag(self) -> &'static str {
        match self {
            Self::English => "en-US",
            Self::Chinese => "zh-CN",
        }
    }

    fn sources(self) -> impl Iterator<Item = &'static str> {
        let folder = TEXT
            .get_dir(self.tag())
            .expect("each language has a folder");
        (folder.files()).map(|file| file.contents_utf8().expect("our text is UTF-8"))
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let tag = self.tag().parse().expect("the tag names a language");
        let mut bundle = FluentBundle::new_concurrent(vec![tag]);
        // egui would draw the marks that isolate a placeable's direction.
        bundle.set_use_isolating(false);
        for source in self.sources() {
            let resource = FluentResource::try_new(source.to_owned());
            let resource = resource.unwrap_or_else(|(_, errors)| panic!("bad Fluent: {errors:?}"));
            bundle
                .add_resource(resource)
                .expect("no message is defined twice");
        }
        bundle
    }

    fn message(self, id: &str, arguments: &FluentArgs) -> String {
        let bundle = &BUNDLES[self as usize];
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            tracing::error!("missing text: {id}");
            return id.to_owned();
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(arguments), &mut errors);
        if !errors.is_empty() {
            tracing::error!("missing text: {id}: {errors:?}");
        }
        text.into_owned()
    }
}

/// A message as a `String`: `tr!("result-winners", names = names, count = 2)`.
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::kit::text::message(
            &$id,
            &<fluent_bundle::FluentArgs as FromIterator<(&str, fluent_bundle::FluentValue)>>::from_iter([
                $((stringify!($name), $value.into())),*
            ]),
        )
    };
}
pub(crate) use tr;

/// The message `id`. One that is missing shows as its id, and is logged.
pub(crate) fn message(id: &str, arguments: &FluentArgs) -> String {
    Language::ALL[SPOKEN.load(Ordering::Relaxed)].message(id, arguments)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::fs;
    use std::path::Path;

    use bevy_egui::egui;

    use super::*;
    use crate::kit::theme;

    fn code_under(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries
                .map(|entry| code_under(&entry.unwrap().path()))
                .collect(),
            Err(_) if path.ends_with("kit/text.rs") => String::new(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn every_message_that_the_code_names_exists_and_is_given_its_variables() {
        let code = code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let calls = code.split("tr!(").skip(1);
        let calls = calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split_once('"'));
        let mut checked = 0;
        for (id, rest) in calls.filter(|(id, _)| !id.contains('/') && !id.contains('.')) {
            let bundle = &BUNDLES[Language::English as usize];
            let message = bundle
                .get_message(id)
                .unwrap_or_else(|| panic!("{id} is missing"));
            let mut depth = 1;
            let closes = |c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            };
            let given = rest.split(closes).next().unwrap().split(" =");
            let names = given.filter_map(|before| before.split_whitespace().last());
            let arguments = names.map(|name| (name, 2)).collect();
            let mut errors = Vec::new();
            bundle.format_pattern(message.value().unwrap(), Some(&arguments), &mut errors);
            assert_eq!(errors, [], "{id}");
            checked += 1;
        }
        assert!(checked > 0);
    }

    /// Each message's id, with the variables that it uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        let lines = language.sources().flat_map(str::lines);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !line.starts_with(' ') {
                id = line.split(' ').next().unwrap();
            }
            let variables = line.split('$').skip(1);
            let variables = variables.filter_map(|rest| rest.split(' ').next());
            messages.entry(id).or_default().extend(variables);
        }
        messages
    }

    #[test]
    fn every_language_has_every_message_with_its_variables() {
        let english = messages(Language::English);
        for language in Language::ALL {
            let theirs = messages(language);
            let ids = english.keys().chain(theirs.keys());
            // A language with no plurals has no use for some counts.
            let uncounted = |variables: &BTreeSet<_>| variables - &BTreeSet::from(["count"]);
            let differ = |id: &&&str| match (english.get(**id), theirs.get(**id)) {
                (Some(all), Some(used)) => used != all && *used != uncounted(all),
                _ => true,
            };
            assert_eq!(
                ids.filter(differ).collect::<Vec<_>>(),
                [&""; 0],
                "{language:?}"
            );
            assert!(BUNDLES[language as usize].has_message("language-name"));
        }
    }

    #[test]
    fn the_first_of_the_system_s_languages_that_we_speak_is_taken() {
        let best = |locales: &[&str]| Language::best_of(locales.iter().map(|&it| it.to_owned()));
        assert_eq!(best(&["fr-FR", "zh-Hans-SG", "en-GB"]), Language::Chinese);
        assert_eq!(best(&["en-GB", "zh-CN"]), Language::English);
        assert_eq!(best(&["de"]), Language::English);
    }

    #[test]
    fn every_character_of_our_text_and_of_common_chinese_names_has_a_glyph() {
        let mut fonts = egui::epaint::Fonts::new(Default::default(), theme::fonts());
        let sources = Language::ALL.into_iter().flat_map(Language::sources);
        let texts = sources.chain(["王婷 李鑫 陈怡 张璐 赵睿 刘玥 孙喆 林昇 謝謝，這盤輸了"]);
        let characters: BTreeSet<char> = texts.flat_map(str::chars).collect();
        for font in [theme::text(16.0), theme::strong(16.0), theme::display(16.0)] {
            let mut family = fonts.fonts.font(&font.family);
            let drawn = family.characters();
            let missing = characters
                .iter()
                .filter(|c| !c.is_control() && !drawn.contains_key(c));
            assert_eq!(missing.collect::<String>(), "", "run assets/fonts/cut.py");
        }
    }
}
