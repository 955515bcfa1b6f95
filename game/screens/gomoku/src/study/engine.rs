//! The engine's best lines for the position on the board.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use parlor_gomoku::{BoardSize, Budget, Colour, GridEngine, Inquiry, Line, Placement, Variant};
use parlor_rules::{Seed, Stopwatch};
use parlor_ui::canvas::Canvas;
use parlor_ui::sender::MessageSender;

use super::Desk;
use super::book::Book;

const LINES: u8 = 3;
const MAX_THREADS: usize = 4;
const TABLE_BYTES: usize = 8 << 20;
/// The positions of each search, whose lines replace the last one's. A browser searches between two
/// frames, so it stops early.
const SEARCHES: &[u64] = match cfg!(target_arch = "wasm32") {
    true => &[15_000],
    false => &[30_000, 300_000, 3_000_000],
};

#[derive(Default)]
pub(super) struct Engine {
    pub(super) is_on: bool,
    job: Option<Job>,
}

/// The search of one position. Dropping it stops the search.
struct Job {
    task: Task,
    stop: Stop,
    lines: Vec<Line>,
}

#[derive(Clone, PartialEq)]
struct Task {
    rules: (Variant, BoardSize),
    stones: Vec<Placement>,
    mover: Colour,
}

#[derive(Message)]
pub(super) struct Found(Task, Vec<Line>);

#[derive(Clone, Default)]
struct Stop(Arc<AtomicBool>);

impl Engine {
    /// Best first.
    pub(super) fn lines(&self) -> &[Line] {
        self.job.as_ref().map_or(&[], |job| &job.lines)
    }

    pub(super) fn can_play(size: BoardSize) -> bool {
        size.width().max(size.height()) <= GridEngine::MAX_SIDE
    }
}

pub(super) fn follow(
    book: Res<Book>,
    mut desk: ResMut<Desk>,
    mut found: ResMut<Messages<Found>>,
    sender: Res<MessageSender>,
    canvas: Res<Canvas>,
) {
    let (engine, position) = (&mut desk.engine, book.position());
    let wanted = (engine.is_on && position.winning_row.is_empty()).then(|| Task {
        rules: book.rules(),
        stones: position.stones(),
        mover: position.mover,
    });
    if wanted.as_ref() != engine.job.as_ref().map(|job| &job.task) {
        engine.job = wanted.map(|task| Job::start(task, &sender));
        canvas.animate();
    }
    for Found(task, lines) in found.drain() {
        if let Some(job) = engine.job.as_mut().filter(|job| job.task == task) {
            job.lines = lines;
            canvas.animate();
        }
    }
}

impl Job {
    fn start(task: Task, sender: &MessageSender) -> Self {
        let job = Self {
            task: task.clone(),
            stop: Stop::default(),
            lines: Vec::new(),
        };
        let stop = job.stop.clone();
        sender.spawn(move |sender| task.search(&stop, sender));
        job
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.0.store(true, Ordering::Relaxed);
    }
}

impl Task {
    fn search(&self, stop: &Stop, sender: &MessageSender) {
        let (variant, size) = self.rules;
        let Some(mut engine) = GridEngine::new(size, variant, TABLE_BYTES, Seed::from(0)) else {
            return;
        };
        for &nodes in SEARCHES {
            let mut inquiry = Inquiry::new(Budget::nodes(nodes));
            inquiry.lines = LINES;
            inquiry.threads = threads();
            let lines = engine.analyse(&self.stones, self.mover, inquiry, stop, &mut |_| {});
            if stop.cancelled() {
                return;
            }
            sender.send(Found(self.clone(), lines));
        }
    }
}

/// Half of the machine's threads, so that it stays quick and quiet.
fn threads() -> u8 {
    let available = thread::available_parallelism().map_or(1, NonZero::get);
    (available / 2).clamp(1, MAX_THREADS) as u8
}

impl Stopwatch for Stop {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
