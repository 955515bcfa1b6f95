//! `parlor gomoku engine`: the lines to and from a manager, read even while the engine thinks.

use std::io::{self, BufRead, Read, Write};
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};
use std::{iter, thread};

use anyhow::Result;
use parlor_rules::{Seed, Stopwatch};

use super::brain::Brain;
use super::request::GomocupRequest;

const MAX_LINE_BYTES: u64 = 4096;
const MAX_WAITING_LINES: usize = 1024;
/// After `END` a search may still run until it has had this long, because a script sends all its
/// lines at once and still wants its move.
const TIME_BEFORE_END: Duration = Duration::from_millis(250);

/// The requests that cut a search short. They are noted as soon as they arrive, ahead of their turn
/// in the queue.
#[derive(Default)]
struct Interruptions {
    stops: AtomicU32,
    end: AtomicBool,
}

struct InterruptibleStopwatch<'a> {
    began: Instant,
    interruptions: &'a Interruptions,
}

impl Stopwatch for InterruptibleStopwatch<'_> {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn cancelled(&self) -> bool {
        let Interruptions { stops, end } = self.interruptions;
        stops.load(Relaxed) > 0 || end.load(Relaxed) && self.elapsed() >= TIME_BEFORE_END
    }
}

/// Whether this copy of the program is an engine. Managers pass no arguments: Piskvork knows an
/// engine by the start of its file's name, and Yixin-Board runs `engine` or `engine.exe`.
pub(crate) fn is_called_as_an_engine() -> bool {
    let mut arguments = std::env::args_os();
    let program = arguments.next().map(PathBuf::from).unwrap_or_default();
    let name = program
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    (name.starts_with("pbrain-") || name == "engine") && arguments.next().is_none()
}

/// Speaks the Gomocup protocol on standard input and output, until `END` or the input ends.
pub(crate) fn engine(threads: u8) -> Result<()> {
    let interruptions = Arc::new(Interruptions::default());
    let (sender, requests) = mpsc::sync_channel(MAX_WAITING_LINES);
    thread::spawn({
        let interruptions = Arc::clone(&interruptions);
        move || listen(&sender, &interruptions)
    });
    // A deep search on 20×20 may need more stack than the main thread has on Windows.
    let thinker = thread::spawn(move || answer_all(requests, threads, &interruptions));
    Ok(thinker
        .join()
        .unwrap_or_else(|panic| resume_unwind(panic))?)
}

fn answer_all(
    requests: mpsc::Receiver<Result<GomocupRequest>>,
    threads: u8,
    interruptions: &Interruptions,
) -> io::Result<()> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let mut brain = Brain::new(Seed::from(now.as_nanos() as u64), threads);
    let mut output = io::stdout().lock();
    for request in requests {
        if let Ok(GomocupRequest::Stop) = request {
            interruptions.stops.fetch_sub(1, Relaxed);
        }
        let watch = InterruptibleStopwatch {
            began: Instant::now(),
            interruptions,
        };
        let mut written = Ok(());
        let mut say = |line: String| {
            written = writeln!(output, "{line}").and_then(|()| output.flush());
        };
        if let Err(error) = request.and_then(|request| brain.answer(request, &watch, &mut say)) {
            say(format!("ERROR {error}"));
        }
        written?;
    }
    Ok(())
}

fn listen(requests: &mpsc::SyncSender<Result<GomocupRequest>>, interruptions: &Interruptions) {
    let mut lines = lines(io::stdin().lock()).peekable();
    while lines.peek().is_some() {
        let request = GomocupRequest::read(&mut lines);
        match request {
            Ok(GomocupRequest::End) => return interruptions.end.store(true, Relaxed),
            Ok(GomocupRequest::Stop) => _ = interruptions.stops.fetch_add(1, Relaxed),
            _ => {}
        }
        if requests.send(request).is_err() {
            return;
        }
    }
}

/// The lines that are not blank, trimmed, and cut off if they are too long.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    let read = move || {
        let mut bytes = Vec::new();
        let length = input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .ok()?;
        if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        let line = String::from_utf8_lossy(&bytes);
        (length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned())
    };
    iter::from_fn(read).filter(|line| !line.is_empty())
}
