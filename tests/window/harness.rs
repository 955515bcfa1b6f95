//! A window to point at. It says where its controls and pieces are, by name.
//!
//! In a name that is asked for, `*` stands for any text.
//!
//! A test must pass however slow the machine is, so it waits for states and never for a time:
//! [`Window::wait`] for what stays, and [`Window::hear`] for what goes again by itself. Every press
//! returns only once a frame has shown its effect.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{env, fs, mem};

use serde_json::Value;
use tempfile::TempDir;

use crate::peer::{PATIENCE, Process, lines, next_event, parlor};

/// Windows take turns, since each keeps every core busy.
static TURN: Mutex<()> = Mutex::new(());

/// More than any screen has.
const MOST_CONTROLS: usize = 80;
/// A control that misses so many clicks is broken.
const MOST_TRIES: usize = 3;

/// Left, top, right and bottom, in pixels.
pub(crate) type Edges = [i32; 4];
/// Right and down, in pixels.
pub(crate) type Position = (i32, i32);
/// Width and height, in pixels.
pub(crate) type Size = (i32, i32);

pub(crate) type Marks = BTreeMap<String, Edges>;

const USUAL_SCREEN: Size = (1280, 720);

pub(crate) struct Window {
    app: App,
    has_pixels: bool,
    _server: Process,
    display: String,
    screen: Size,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

struct App {
    process: Process,
    frames: usize,
    /// Whether the last frame asked for another.
    is_moving: bool,
    log: Receiver<String>,
    events: Receiver<String>,
    marks: Marks,
    /// Those of a frame whose end has not been logged yet.
    next_marks: Option<Marks>,
    /// Every name that has come on the screen, until it is heard.
    arrivals: BTreeSet<String>,
    /// Every frame that has differed from the one before, while the window is being filmed.
    film: Option<Vec<Marks>>,
    /// How many presses and releases have been handled, and the frame of the last.
    inputs: (usize, usize),
}

impl App {
    fn start(arguments: &[&str], folder: &Path, display: &str, has_pixels: bool) -> Self {
        let mut command = parlor(arguments, folder);
        let path = env::var("PATH").expect("there is a PATH");
        command
            // With no desktop to ask, file dialogs are left to `zenity`: see `Window::will_choose`.
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PATH", format!("{}:{path}", folder.display()))
            .env_remove("WAYLAND_DISPLAY")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .envs([
                ("DISPLAY", display),
                ("WINIT_X11_SCALE_FACTOR", "1"),
                ("LANGUAGE", "en"),
                ("NO_COLOR", "1"),
                (
                    "RUST_LOG",
                    "off,parlor=warn,parlor::probe=trace,parlor_ui::redraw=trace",
                ),
            ]);
        if !has_pixels {
            // Mesa then does all but fill the triangles, which is three quarters of a test's work.
            command.env("LP_NO_RAST", "1");
        }
        let mut child = command.spawn().expect("parlor starts");
        Self {
            log: lines(child.stderr.take()),
            events: lines(child.stdout.take()),
            marks: Marks::new(),
            next_marks: None,
            arrivals: BTreeSet::new(),
            film: None,
            inputs: (0, 0),
            process: Process(child),
            frames: 0,
            is_moving: true,
        }
    }

    fn note(&mut self, line: &str) {
        match line.split_once("parlor::probe: ") {
            Some((_, json)) => {
                self.next_marks = serde_json::from_str(json).expect("marks are JSON")
            }
            None if line.contains("drew a frame") => {
                self.frames += 1;
                self.is_moving = line.ends_with("moving=true");
                if let Some(marks) = self.next_marks.take() {
                    self.show(marks);
                }
            }
            None => eprintln!("{line}"),
        }
        assert!(!line.contains("missing text"), "{line}");
    }

    fn show(&mut self, marks: Marks) {
        let before = mem::replace(&mut self.marks, marks);
        let new = self.marks.keys().filter(|it| !before.contains_key(*it));
        self.arrivals.extend(new.cloned());
        if let Some(film) = &mut self.film {
            film.push(self.marks.clone());
        }
        let count = |name: &String| name.strip_prefix("input ")?.parse().ok();
        let count = self.marks.keys().find_map(count).expect("input is counted");
        if count > self.inputs.0 {
            self.inputs = (count, self.frames);
        }
    }
}

impl Window {
    /// Runs `parlor ARGUMENTS` with an empty data folder, and waits for its window. That stays blank,
    /// unless `PARLOR_PICTURES` is set.
    pub(crate) fn open(arguments: &[&str]) -> Self {
        Self::open_on(USUAL_SCREEN, arguments)
    }

    /// The same, on a screen of this size. The window starts at its usual size.
    pub(crate) fn open_on(screen: Size, arguments: &[&str]) -> Self {
        Self::open_with(screen, arguments, "{}")
    }

    /// The same, with these settings in JSON.
    pub(crate) fn open_with(screen: Size, arguments: &[&str], settings: &str) -> Self {
        let has_pixels = env::var_os("PARLOR_PICTURES").is_some();
        Self::start(screen, arguments, settings, has_pixels)
    }

    /// Like [`Self::open`], for a test that looks at the [`Self::picture`].
    pub(crate) fn open_in_colour(arguments: &[&str]) -> Self {
        Self::start(USUAL_SCREEN, arguments, "{}", true)
    }

    fn start(screen: Size, arguments: &[&str], settings: &str, has_pixels: bool) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().expect("a temporary folder can be made");
        fs::write(folder.path().join("settings.json"), settings).expect("the folder is ours");
        let mut server = Command::new("Xvfb");
        // Left to choose, servers on different test LANs all take `:0`, and fight over that display's files.
        server.arg(format!(":{}", 1000 + process::id() % 30_000));
        server.arg("-fbdir").arg(folder.path());
        server.args([
            "-displayfd",
            "1",
            "-terminate",
            "60",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{}x{}x24", screen.0, screen.1),
        ]);
        let mut server = server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = lines(server.stdout.take())
            .recv_timeout(PATIENCE)
            .expect("Xvfb starts");
        let display = format!(":{number}");
        let app = App::start(arguments, folder.path(), &display, has_pixels);
        let mut window = Self {
            app,
            has_pixels,
            _server: Process(server),
            display,
            screen,
            folder,
            _turn: turn,
        };
        window.take_focus();
        window
    }

    /// Kills the program, lets `meanwhile` at its data folder, and starts it again.
    pub(crate) fn restart(self, arguments: &[&str], meanwhile: impl FnOnce(&Path)) -> Self {
        drop(self.app);
        meanwhile(self.folder.path());
        let mut window = Self {
            app: App::start(
                arguments,
                self.folder.path(),
                &self.display,
                self.has_pixels,
            ),
            ..self
        };
        window.take_focus();
        window
    }

    /// Freezes it, as a locked phone is frozen, or lets it run again.
    pub(crate) fn set_frozen(&self, frozen: bool) {
        self.app.process.set_frozen(frozen);
    }

    /// Its data folder.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Has every file dialog from now on answer with `file`.
    pub(crate) fn will_choose(&self, file: &Path) {
        let dialog = self.folder.path().join("zenity");
        fs::write(&dialog, format!("#!/bin/sh\necho '{}'\n", file.display()))
            .and_then(|()| fs::set_permissions(&dialog, fs::Permissions::from_mode(0o700)))
            .expect("the data folder can be written");
    }

    /// Waits for the next event of this kind, if the window was opened with `--json`.
    #[track_caller]
    pub(crate) fn event(&self, kind: &str) -> Value {
        next_event(&self.app.events, kind)
    }

    /// The program's process id, and how many frames it has drawn.
    pub(crate) fn progress(&mut self) -> (u32, usize) {
        self.until("nothing", |_| Some(()));
        (self.app.process.0.id(), self.app.frames)
    }

    /// Everything that was on the screen when the last wait ended.
    pub(crate) fn marks(&self) -> &Marks {
        &self.app.marks
    }

    /// The screen's pixels, four bytes each.
    pub(crate) fn picture(&self) -> Vec<u8> {
        assert!(self.has_pixels, "the window was not opened in colour");
        let dump = fs::read(self.folder.path().join("Xvfb_screen0"));
        let mut dump = dump.expect("Xvfb keeps its screen in a file");
        dump.split_off(dump.len() - 4 * (self.screen.0 * self.screen.1) as usize)
    }

    /// If `PARLOR_PICTURES` names a folder, saves there the top left of the screen, to this size.
    pub(crate) fn save_picture(&mut self, name: &str, (width, height): Size) {
        let Some(folder) = env::var_os("PARLOR_PICTURES") else {
            return;
        };
        let file = Path::new(&folder).join(format!("{name}-{width}.ppm"));
        self.settle();
        let screen = self.picture();
        let rows = screen
            .chunks(4 * self.screen.0 as usize)
            .take(height as usize);
        let pixels = rows.flat_map(|row| row.as_chunks().0.iter().take(width as usize));
        let mut bytes = format!("P6 {width} {height} 255\n").into_bytes();
        bytes.extend(pixels.flat_map(|&[blue, green, red, _]| [red, green, blue]));
        fs::write(file, bytes).expect("the folder for pictures exists");
    }

    /// Where something was when the last wait ended.
    pub(crate) fn find(&self, name: &str) -> Option<Edges> {
        self.all(name).next().map(|(_, edges)| edges)
    }

    /// Everything of that name.
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = (&str, Edges)> {
        named(self.marks(), name)
    }

    /// Waits until `test` finds something on the screen. A failure says that `what` never came.
    #[track_caller]
    pub(crate) fn until<T>(&mut self, what: &str, test: impl Fn(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            while let Ok(line) = self.app.log.try_recv() {
                self.app.note(&line);
            }
            if let Some(found) = test(self) {
                return found;
            }
            match self
                .app
                .log
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(line) => self.app.note(&line),
                Err(why) => panic!(
                    "waited for {what} ({why}), and saw {:?}",
                    self.marks().keys()
                ),
            }
        }
    }

    /// Waits for something to appear, and says where its centre is.
    #[track_caller]
    pub(crate) fn wait(&mut self, name: &str) -> Position {
        centre(self.until(name, |window| window.find(name)))
    }

    /// Waits until something has appeared, even if it has gone again. Each time is heard once.
    #[track_caller]
    pub(crate) fn hear(&mut self, name: &str) {
        let has_come = |it: &Self| it.app.arrivals.iter().any(|it| matches(name, it));
        self.until(name, |window| has_come(window).then_some(()));
        self.app.arrivals.retain(|it| !matches(name, it));
    }

    /// Returns what the screen has shown during `action`, frame by frame.
    pub(crate) fn film(&mut self, action: impl FnOnce(&mut Self)) -> Vec<Marks> {
        self.app.film = Some(Vec::new());
        action(self);
        self.app.film.take().unwrap_or_default()
    }

    /// Waits for any of `names`, and returns the first that is there.
    #[track_caller]
    pub(crate) fn wait_for_any<'a>(&mut self, names: &[&'a str]) -> &'a str {
        let first = |it: &Self| names.iter().copied().find(|name| it.find(name).is_some());
        self.until(&names.join(" or "), first)
    }

    #[track_caller]
    pub(crate) fn gone(&mut self, name: &str) {
        self.until(&format!("{name} to go"), |window| {
            window.find(name).is_none().then_some(())
        });
    }

    /// Waits for a new frame that asks for no other.
    #[track_caller]
    pub(crate) fn rest(&mut self) {
        let (_, before) = self.progress();
        let rests = |it: &Self| it.app.frames > before + 1 && !it.app.is_moving;
        self.until("a rest", |window| rests(window).then_some(()));
    }

    /// Waits until the [`Self::picture`] is at rest too. It can be a few frames behind the log.
    #[track_caller]
    pub(crate) fn pose(&mut self) {
        self.rest();
        self.rest();
    }

    /// Moves the pointer, and waits until the window has seen it there.
    #[track_caller]
    pub(crate) fn move_to(&mut self, (x, y): Position) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        self.until("the pointer", |window| {
            window.find("pointer").filter(|&at| centre(at) == (x, y))
        });
    }

    /// Waits for something that no dialog blocks, and follows it with the pointer until it is under it.
    #[track_caller]
    pub(crate) fn hover(&mut self, name: &str) {
        loop {
            let place = centre(self.until(name, |window| pressable(window.marks(), name)));
            self.move_to(place);
            if pressable(self.marks(), name).map(centre) == Some(place) {
                return;
            }
        }
    }

    /// Clicks again if a control had slipped from under the pointer, as a person would.
    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        let clicked = format!("clicked {name}");
        for _ in 0..MOST_TRIES {
            self.hover(name);
            // A piece does not say whether it was hit.
            let is_control = self.find(&format!("under {name}")).is_some();
            self.app.arrivals.retain(|it| !matches(&clicked, it));
            self.input(&["click", "1"], 2);
            if !is_control || self.app.arrivals.iter().any(|it| matches(&clicked, it)) {
                return;
            }
            eprintln!("{name} slipped from under the pointer");
        }
        panic!("{name} takes no click");
    }

    /// Clicks each of these in turn.
    #[track_caller]
    pub(crate) fn click_all(&mut self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    /// Presses the left button where the pointer is, and lets go at `to`.
    #[track_caller]
    pub(crate) fn drag_to(&mut self, to: Position) {
        let from = self.wait("pointer");
        self.input(&["mousedown", "1"], 1);
        self.move_to((from.0.midpoint(to.0), from.1.midpoint(to.1)));
        self.move_to(to);
        self.input(&["mouseup", "1"], 1);
    }

    /// Presses a key with Ctrl, which the window must see held for a frame first, as a hand holds it.
    #[track_caller]
    pub(crate) fn control(&mut self, key: &str) {
        self.xdotool(&["keydown", "ctrl"]);
        let (x, y) = self.wait("pointer");
        self.move_to((x + 1, y));
        self.input(&["key", key], 1);
        self.xdotool(&["keyup", "ctrl"]);
    }

    /// Presses a key, by its X name, such as `Return`.
    #[track_caller]
    pub(crate) fn key(&mut self, key: &str) {
        self.input(&["key", key], 2);
    }

    /// Moves the focus to a control with Tab, and presses Enter.
    #[track_caller]
    pub(crate) fn activate(&mut self, name: &str) {
        self.wait(name);
        self.tab_to(name);
        self.key("Return");
    }

    /// Moves the focus to a control with Tab, which also scrolls it into sight.
    #[track_caller]
    pub(crate) fn tab_to(&mut self, name: &str) {
        for _ in 0..MOST_CONTROLS {
            if self.find(&format!("focus {name}")).is_some() {
                return;
            }
            self.key("Tab");
        }
        panic!("Tab never reaches {name}");
    }

    /// Waits for a field to have the focus, and types into it.
    #[track_caller]
    pub(crate) fn type_text(&mut self, text: &str) {
        self.wait("typing");
        self.input(
            &["type", text],
            2 * text.chars().filter(char::is_ascii_alphanumeric).count(),
        );
    }

    pub(crate) fn resize(&mut self, width: i32, height: i32) {
        self.xdotool(&[
            "getwindowfocus",
            "windowsize",
            &width.to_string(),
            &height.to_string(),
        ]);
        self.wait(&format!("size {width}x{height}"));
        self.settle();
    }

    /// Waits until the layout has stopped moving, even if something on the screen never does.
    #[track_caller]
    pub(crate) fn settle(&mut self) {
        const FRAMES_TO_SETTLE: usize = 6;
        let (_, before) = self.progress();
        // An idle window would take a second for each frame.
        self.input(&["key", "F9"], 2);
        let is_still = |it: &Self| !it.app.is_moving || it.app.frames > before + FRAMES_TO_SETTLE;
        self.until("a still layout", |window| is_still(window).then_some(()));
    }

    /// Runs an `xdotool` command, and waits until the window has handled so many presses and releases.
    #[track_caller]
    pub(crate) fn input(&mut self, arguments: &[&str], events: usize) {
        let before = self.until("a frame", |window| Some(window.app.inputs.0));
        self.xdotool(arguments);
        self.until("the input", |window| {
            // The frame that handles a press still shows the control that was pressed.
            let (count, frame) = window.app.inputs;
            (count >= before + events && window.app.frames > frame).then_some(())
        });
    }

    /// With no window manager, nothing else would give it the keyboard.
    fn take_focus(&mut self) {
        self.wait("input *");
        self.xdotool(&[
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            "^Parlor$",
            "windowfocus",
        ]);
        // Wine leaves room for a frame.
        self.xdotool(&["getwindowfocus", "windowmove", "0", "0"]);
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .status();
        assert!(
            status.expect("xdotool is installed").success(),
            "xdotool {arguments:?} failed"
        );
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else {
        return name == pattern;
    };
    name.strip_prefix(start).is_some_and(|rest| {
        let mut cuts = (0..=rest.len()).filter_map(|index| rest.get(index..));
        cuts.any(|end| matches(pattern, end))
    })
}

fn named<'a>(marks: &'a Marks, pattern: &str) -> impl Iterator<Item = (&'a str, Edges)> {
    // A pattern that begins with `*` must not take `blocked NAME` or `focus NAME` for the name.
    let is_wanted = move |&(name, [left, _, right, _]): &(&str, Edges)| {
        matches(pattern, name) && (left < right || !pattern.starts_with('*'))
    };
    let marks = marks.iter().map(|(name, edges)| (name.as_str(), *edges));
    marks.filter(is_wanted)
}

/// Where something is that no dialog keeps from being pressed.
fn pressable(marks: &Marks, pattern: &str) -> Option<Edges> {
    let is_free = |(name, _): &(&str, _)| !marks.contains_key(&format!("blocked {name}"));
    named(marks, pattern).find(is_free).map(|(_, edges)| edges)
}

fn centre([left, top, right, bottom]: Edges) -> Position {
    (left.midpoint(right), top.midpoint(bottom))
}
