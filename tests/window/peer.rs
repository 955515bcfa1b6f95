//! A running `parlor`, and the events that it prints.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// How long anything may take. Software rendering on a busy machine is very slow.
pub(crate) const PATIENCE: Duration = Duration::from_secs(180);

/// A process that is killed when it is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// Freezes it, as a locked phone is frozen, or lets it run again.
    pub(crate) fn set_frozen(&self, frozen: bool) {
        let signal = if frozen { "STOP" } else { "CONT" };
        let kill = format!("kill -{signal} {}", self.0.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.is_ok_and(|status| status.success()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The lines of a pipe, read as they come.
pub(crate) fn lines(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let pipe = BufReader::new(pipe.expect("the stream is piped"));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        pipe.lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    receiver
}

/// The command that runs Parlor on this data folder. `PARLOR_WINDOW` may name another platform's build
/// for the window, while its peers stay this one's.
pub(crate) fn parlor(arguments: &[&str], folder: &Path) -> Command {
    let other = env::var_os("PARLOR_WINDOW").filter(|_| !arguments.contains(&"--headless"));
    let mut command = Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_parlor").into()));
    command.args(arguments).arg("--data-dir").arg(folder);
    command
}

/// A second player with no window, whose seat a bot plays. Dropping it kills it.
pub(crate) struct Peer {
    process: Process,
    folder: TempDir,
    events: Receiver<String>,
}

impl Peer {
    /// Runs `parlor ARGUMENTS --headless --json`.
    pub(crate) fn start(arguments: &[&str]) -> Self {
        let folder = TempDir::new().expect("a temporary folder can be made");
        let arguments = [arguments, &["--headless", "--json"]].concat();
        let mut command = parlor(&arguments, folder.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("parlor starts");
        // A test that fails then shows what its peers said.
        let remarks = lines(child.stderr.take());
        thread::spawn(move || remarks.iter().for_each(|it| eprintln!("a peer: {it}")));
        Self {
            events: lines(child.stdout.take()),
            process: Process(child),
            folder,
        }
    }

    /// Its data folder.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Waits for the next event of this kind, such as `hosting` or `turn`.
    #[track_caller]
    pub(crate) fn event(&self, kind: &str) -> Value {
        next_event(&self.events, kind)
    }

    /// Takes the events that have come and have not been waited for.
    pub(crate) fn events_so_far(&self) -> Vec<Value> {
        let parse = |line: String| serde_json::from_str(&line).expect("events are JSON");
        self.events.try_iter().map(parse).collect()
    }

    /// Freezes it, as a locked phone is frozen, or lets it run again.
    pub(crate) fn set_frozen(&self, frozen: bool) {
        self.process.set_frozen(frozen);
    }

    /// Waits for it to end by itself.
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        self.process.0.wait().expect("it was started").code()
    }
}

/// A gomoku player who thinks about their first move until they are hurried.
pub(crate) struct Dawdler {
    _peer: Peer,
    folder: TempDir,
}

impl Dawdler {
    /// An engine that thinks for as long as its own file is there, and then leaves the game to the bot.
    const ENGINE: &str = r#"
        while read -r command; do
          case $command in
            START*) echo OK ;;
            BEGIN* | TURN* | DONE*) while [ -e "$0" ]; do sleep 0.1; done; exit ;;
          esac
        done
    "#;

    pub(crate) fn join(invite: &str, name: &str) -> Self {
        let folder = TempDir::new().expect("a temporary folder can be made");
        let script = folder.path().join("engine");
        fs::write(&script, Self::ENGINE).expect("the folder is ours");
        let engine = format!("sh '{}'", script.display());
        let joining = ["join", invite, "--name", name, "--bot", "easy"];
        let thinking = ["--engine", &engine, "--engine-ms", "600000"];
        let _peer = Peer::start(&[&joining[..], &thinking].concat());
        Self { _peer, folder }
    }

    pub(crate) fn hurry(&self) {
        fs::remove_file(self.folder.path().join("engine")).expect("they are hurried once");
    }
}

#[track_caller]
pub(crate) fn next_event(lines: &Receiver<String>, kind: &str) -> Value {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let Ok(line) = lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        else {
            panic!("no `{kind}` event came");
        };
        let event: Value = serde_json::from_str(&line).expect("events are JSON");
        if event["event"] == kind {
            return event;
        }
    }
}
