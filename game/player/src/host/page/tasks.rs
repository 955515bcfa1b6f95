//! The player's task, which runs whether or not frames are drawn, and a worker for its bots.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use parlor_rules::{Level, Stopwatch};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Uint8Array;
use wasm_bindgen_futures::spawn_local;

use crate::participant::{Input, Participant, Post};
use crate::pilot::Job;
use crate::{Action, Command, Event, Profile};

#[wasm_bindgen(module = "/src/host/page/tasks.js")]
extern "C" {
    #[wasm_bindgen(js_name = now)]
    fn now_ms() -> f64;
    #[wasm_bindgen(js_name = unixTime)]
    fn unix_time_ms() -> f64;
    #[wasm_bindgen(js_name = setAlarm)]
    async fn set_alarm(ms: u32);

    #[derive(Clone)]
    type Thought;
    #[wasm_bindgen(constructor)]
    fn new(program: JsValue, job: Vec<u8>) -> Thought;
    #[wasm_bindgen(method)]
    async fn answer(this: &Thought) -> JsValue;
    #[wasm_bindgen(method)]
    fn cancel(this: &Thought);
}

/// A page's one participant. Dropping it closes its table.
pub struct Player {
    post: Post,
}

impl Player {
    /// Starts a player. With `autopilot`, a bot of that level plays its seats, and no bot here waits
    /// for animations.
    pub fn spawn(
        profile: Profile,
        autopilot: Option<Level>,
        on_event: impl Fn(Event) + 'static,
    ) -> Self {
        let (sender, mut inbox) = mpsc::unbounded();
        let post: Post = Arc::new(move |input| drop(sender.unbounded_send(input)));
        let mut participant =
            Participant::new(profile, autopilot, post.clone(), Box::new(on_event));
        spawn_local(async move {
            let watch = Watch::start();
            while let Some(wake_at) = participant.poll(watch.elapsed()) {
                let rest = wake_at.saturating_sub(watch.elapsed());
                let alarm = pin!(set_alarm(rest.as_micros().div_ceil(1000) as u32));
                if let Either::Left((Some(input), _)) = select(inbox.next(), alarm).await {
                    participant.handle(watch.elapsed(), input);
                }
                while let Ok(input) = inbox.try_recv() {
                    participant.handle(watch.elapsed(), input);
                }
            }
        });
        Self { post }
    }

    /// Asks for something. It never blocks; what comes of it arrives as events.
    pub fn send(&self, command: Command) {
        (self.post)(Input::Command(command));
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        (self.post)(Input::Stop);
    }
}

/// A bot at work. Dropping it withdraws the job, if the worker has not begun it.
pub(crate) struct Thinking(Thought);

impl Thinking {
    pub(crate) fn start(job: Job, done: impl FnOnce(Action) + 'static) -> Self {
        let job = postcard::to_stdvec(&job).expect("jobs encode");
        let thought = Thought::new(wasm_bindgen::module(), job);
        let thinking = Self(thought.clone());
        spawn_local(async move {
            if let Ok(answer) = thought.answer().await.dyn_into::<Uint8Array>() {
                done(postcard::from_bytes(&answer.to_vec()).expect("the worker is this program"));
            }
        });
        thinking
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// What the worker does with each job.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub fn think(job: &[u8]) -> Vec<u8> {
    let job: Job = postcard::from_bytes(job).expect("the page is this program");
    postcard::to_stdvec(&job.run(&Watch::start())).expect("actions encode")
}

struct Watch {
    started_ms: f64,
}

impl Watch {
    fn start() -> Self {
        let started_ms = now_ms();
        Self { started_ms }
    }
}

impl Stopwatch for Watch {
    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((now_ms() - self.started_ms) / 1e3)
    }

    /// A busy worker hears nothing from its page.
    fn cancelled(&self) -> bool {
        false
    }
}

pub(crate) fn unix_seconds() -> u64 {
    (unix_time_ms() / 1e3) as u64
}
