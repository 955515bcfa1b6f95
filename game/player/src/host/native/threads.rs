//! The player's thread, and one for each decision of a bot.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use parlor_rules::{Level, Stopwatch};

use crate::participant::{Input, Participant, Post};
use crate::pilot::Job;
use crate::{Action, Command, Event, Profile};

/// How many packets are taken before the table gets a word in.
const MAX_INPUTS_AT_ONCE: usize = 256;

/// One participant, at work on its own thread. Dropping it closes its table and waits for that.
pub struct Player {
    post: Post,
    thread: Option<JoinHandle<()>>,
}

impl Player {
    /// Starts a player. With `autopilot`, a bot of that level plays its seats, and no bot here waits
    /// for animations.
    pub fn spawn(
        profile: Profile,
        autopilot: Option<Level>,
        on_event: impl Fn(Event) + Send + 'static,
    ) -> Self {
        let (sender, inbox) = mpsc::channel();
        let post: Post = Arc::new(move |input| drop(sender.send(input)));
        let own_post = post.clone();
        let thread = spawn("parlor-player", move || {
            let mut participant =
                Participant::new(profile, autopilot, own_post, Box::new(on_event));
            let origin = Instant::now();
            while let Some(wake_at) = participant.poll(origin.elapsed()) {
                let first = inbox.recv_timeout(wake_at.saturating_sub(origin.elapsed()));
                for input in first
                    .into_iter()
                    .chain(inbox.try_iter().take(MAX_INPUTS_AT_ONCE))
                {
                    participant.handle(origin.elapsed(), input);
                }
            }
        });
        Self {
            post,
            thread: Some(thread),
        }
    }

    /// Asks for something. It never blocks; what comes of it arrives as events.
    pub fn send(&self, command: Command) {
        (self.post)(Input::Command(command));
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        (self.post)(Input::Stop);
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::error!("the player's thread panicked");
        }
    }
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    let thread = thread::Builder::new().name(name.into()).spawn(work);
    thread.expect("the system has a thread to give")
}

/// A bot at work. Dropping it tells the bot to stop.
pub(crate) struct Thinking(Arc<AtomicBool>);

impl Thinking {
    pub(crate) fn start(job: Job, done: impl FnOnce(Action) + Send + 'static) -> Self {
        let watch = Watch {
            started: Instant::now(),
            cancelled: Arc::default(),
        };
        let thinking = Self(watch.cancelled.clone());
        spawn("parlor-bot", move || done(job.run(&watch)));
        thinking
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Watch {
    started: Instant,
    cancelled: Arc<AtomicBool>,
}

impl Stopwatch for Watch {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

pub(crate) fn unix_seconds() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}
