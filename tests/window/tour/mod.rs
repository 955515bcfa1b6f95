//! Every screen and dialog, at four sizes, in both languages and with long names. None may have a
//! control that is cut off, covered or too small to tap.
//!
//! Controls are named by their messages' ids, as [`Tour::name`] says. If `PARLOR_PICTURES` names a
//! folder, a picture of each stop is saved there.

mod coach;
mod frame;
mod gomoku;
mod mahjong;
mod mishaps;
mod pages;
mod party;
mod pool;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use parlor_player::open::Event;
use parlor_player::{Invite, Request};
use parlor_rules::GameList;

use crate::friend::Friend;
use crate::harness::{Size, Window};

const SIZES: [Size; 4] = [(640, 360), (320, 568), (390, 844), LARGEST];
const LARGEST: Size = (1920, 1080);
/// The size between stops, at which no control has to be scrolled to.
const TRAVELLING: Size = (800, 1000);
const OWN_NAME: &str = "Wilhelmina Wollstonecraf";
const GUEST_NAMES: [&str; 4] = [
    "欧阳东方上官司马诸葛夏侯皇甫尉迟公孙慕容令狐宇文",
    "Maximilian Montgomery-Ma",
    "Marie-Madeleine de Maupa",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
];

struct Tour {
    window: Window,
    language: &'static str,
    /// All the Fluent files of that language.
    text: String,
    faults: BTreeSet<String>,
}

/// Runs `parlor ARGUMENTS` in each language, and follows `route`. `NAME` stands for a long one.
fn take_tour(arguments: &str, route: impl Fn(&mut Tour)) {
    let arguments = arguments.split_whitespace();
    let arguments = Vec::from_iter(arguments.map(|it| if it == "NAME" { OWN_NAME } else { it }));
    let mut faults = BTreeSet::new();
    for language in ["en-US", "zh-CN"] {
        let mut tour = Tour::new(language, &arguments);
        route(&mut tour);
        faults.append(&mut tour.faults);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

impl Tour {
    fn new(language: &'static str, arguments: &[&str]) -> Self {
        let files = fs::read_dir(in_project("assets/text").join(language));
        let read = |file: fs::DirEntry| fs::read_to_string(file.path()).expect("it is text");
        let settings = format!(r#"{{ "language": "{language}", "reduced_motion": true }}"#);
        let mut window = Window::open_with(LARGEST, arguments, &settings);
        window.resize(TRAVELLING.0, TRAVELLING.1);
        Self {
            window,
            language,
            text: files.into_iter().flatten().flatten().map(read).collect(),
            faults: BTreeSet::new(),
        }
    }

    /// The name of the control that shows a message, with `*` for each variable. Anything from a colon
    /// on is kept as it is, and so is a name with no hyphen, such as a piece's.
    fn name(&self, message: &str) -> String {
        let (id, rest) = message.split_at(message.find(':').unwrap_or(message.len()));
        if !id.contains('-') {
            return message.to_owned();
        }
        let mut lines = self.text.lines();
        let words = lines.find_map(|line| line.strip_prefix(id)?.strip_prefix(" = "));
        let words = words.unwrap_or_else(|| panic!("{id} is not a message of one line"));
        Vec::from_iter(words.split(['{', '}']).step_by(2)).join("*") + rest
    }

    #[track_caller]
    fn click(&mut self, message: &str) {
        self.window.click(&self.name(message));
    }

    #[track_caller]
    fn click_all(&mut self, messages: &[&str]) {
        for message in messages {
            self.click(message);
        }
    }

    #[track_caller]
    fn wait(&mut self, message: &str) {
        self.window.wait(&self.name(message));
    }

    #[track_caller]
    fn gone(&mut self, message: &str) {
        self.window.gone(&self.name(message));
    }

    fn escape(&mut self) {
        self.window.key("Escape");
    }

    /// The invite, if the window was opened with `--json`.
    fn invite(&self) -> Invite {
        let invite = self.window.event("hosting")["invite"].take();
        serde_json::from_value(invite).expect("it prints an invite")
    }

    /// Starts the game that the window hosts, with a guest who never moves.
    fn start_with_guest<G: GameList>(&mut self) -> Friend<G> {
        let guest = Friend::join(&self.invite().to_string(), GUEST_NAMES[3], None);
        guest.until(|event| matches!(event, Event::Lobby { .. }).then_some(()));
        guest.player.send(Request::Ready(true));
        self.window.wait(GUEST_NAMES[3]);
        self.click("lobby-ready");
        guest
    }

    /// Looks at the screen that has this `landmark`, at every size. It first lets any toast go, since
    /// the speed of the machine would decide at which sizes that is seen.
    #[track_caller]
    fn inspect(&mut self, stop: &str, landmark: &str) {
        self.wait(landmark);
        self.inspect_after(stop, |tour| tour.gone("news"));
        self.wait(landmark);
    }

    /// Looks at the screen at every size, once `prepare` has been done at that size.
    #[track_caller]
    fn inspect_after(&mut self, stop: &str, prepare: impl Fn(&mut Self)) {
        self.inspect_between(stop, prepare, |_| {});
    }

    #[track_caller]
    fn inspect_between(
        &mut self,
        stop: &str,
        prepare: impl Fn(&mut Self),
        undo: impl Fn(&mut Self),
    ) {
        for (width, height) in SIZES {
            self.window.resize(width, height);
            prepare(self);
            let picture = format!("{stop}-{}", self.language);
            let faults = self.lasting_faults().into_iter();
            (self.faults).extend(faults.map(|fault| format!("{picture}-{width}: {fault}")));
            self.window.save_picture(&picture, (width, height));
            undo(self);
        }
        self.window.resize(TRAVELLING.0, TRAVELLING.1);
    }

    /// Looks at a screen that goes by itself, in the last frame that has its `landmark`. At every size,
    /// `pass` brings it up and waits until it has gone.
    #[track_caller]
    fn inspect_in_passing(&mut self, stop: &str, landmark: &str, pass: impl Fn(&mut Window)) {
        let landmark = self.name(landmark);
        for (width, height) in SIZES {
            self.window.resize(width, height);
            let film = self.window.film(&pass);
            let mut frames = film.iter().filter(|marks| marks.contains_key(&landmark));
            let last = frames.next_back().expect("the screen has come");
            let faults = last.keys().filter(|name| name.starts_with("fault: "));
            let place = format!("{stop}-{}-{width}", self.language);
            (self.faults).extend(faults.map(|fault| format!("{place}: {fault}")));
        }
        self.window.resize(TRAVELLING.0, TRAVELLING.1);
    }

    /// Opens a dialog or a page, inspects it, and goes back by Escape.
    #[track_caller]
    fn look_into(&mut self, way_in: &str, landmark: &str) {
        self.click(way_in);
        let stop = way_in.replace(": ", "-");
        self.inspect(stop.split(' ').next().unwrap_or_default(), landmark);
        self.escape();
    }

    /// Opens a button's menu at every size, since a new layout closes it.
    #[track_caller]
    fn look_into_menu(&mut self, stop: &str, button: &str, entry: &str) {
        self.inspect_between(
            stop,
            |tour| {
                tour.gone("news");
                tour.window.tab_to(&tour.name(button));
                tour.window.settle();
                tour.click(button);
                tour.wait(entry);
                tour.window.settle();
                assert_eq!(
                    tour.window.find(&format!("blocked {}", tour.name(entry))),
                    None
                );
            },
            |tour| tour.click(button),
        );
    }

    /// Leaves out those that a second look does not find, when all has found its place.
    fn lasting_faults(&mut self) -> Vec<String> {
        let is_long_name = |fault: &str| {
            let mut names = GUEST_NAMES.iter().chain([&OWN_NAME]);
            fault.ends_with("is cut short") && names.any(|name| fault.contains(name))
        };
        let faults = self.window.all("fault: *").map(|(name, _)| name.to_owned());
        let mut faults = Vec::from_iter(faults.filter(|it| !is_long_name(it)));
        if !faults.is_empty() {
            self.window.settle();
            faults.retain(|fault| self.window.marks().contains_key(fault));
        }
        faults
    }
}
