//! All that the window says, from the Fluent files under `assets/text/`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};

static ENGLISH: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/text/en-US");

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let language = "en-US"
        .parse()
        .expect("the folder is named after a language");
    let mut bundle = FluentBundle::new_concurrent(vec![language]);
    // egui would draw the marks that isolate a placeable's direction.
    bundle.set_use_isolating(false);
    for source in sources() {
        let resource = FluentResource::try_new(source.to_owned());
        let resource = resource.unwrap_or_else(|(_, errors)| panic!("bad Fluent: {errors:?}"));
        bundle
            .add_resource(resource)
            .expect("no message is defined twice");
    }
    bundle
});

fn sources() -> impl Iterator<Item = &'static str> {
    ENGLISH
        .files()
        .map(|file| file.contents_utf8().expect("our text is UTF-8"))
}

/// A message as a `String`: `tr!("lobby-waiting", name = host.as_str(), count = 2)`.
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
    let Some(pattern) = BUNDLE.get_message(id).and_then(|message| message.value()) else {
        tracing::error!("missing text: {id}");
        return id.to_owned();
    };
    let mut errors = Vec::new();
    let text = BUNDLE
        .format_pattern(pattern, Some(arguments), &mut errors)
        .into_owned();
    if !errors.is_empty() {
        tracing::error!("missing text: {id}: {errors:?}");
    }
    text
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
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
            let message = BUNDLE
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
            BUNDLE.format_pattern(message.value().unwrap(), Some(&arguments), &mut errors);
            assert_eq!(errors, [], "{id}");
            checked += 1;
        }
        assert!(checked > 0);
    }

    #[test]
    fn every_character_of_our_text_has_a_glyph() {
        let mut fonts = egui::epaint::Fonts::new(Default::default(), theme::fonts());
        let characters: BTreeSet<char> = sources().flat_map(str::chars).collect();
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
