//! The page's handle on its player, and the player's loop in its worker.

use std::pin::pin;
use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use parlor_rules::{Level, Stopwatch};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::workers::{Pipe, Watch, pipe_to_starter, set_alarm, start_worker};
use super::{storage, thinking};
use crate::participant::{Input, Participant, Post};
use crate::{Command, Event, Profile};

/// A page's one participant. Dropping it closes its table.
pub struct Player {
    commands: mpsc::UnboundedSender<Command>,
}

impl Player {
    /// Starts a player. With `autopilot`, a bot of that level plays its seats, and no bot here waits
    /// for animations.
    pub fn spawn(
        // A page has only one, which the worker opens for itself.
        _profile: Profile,
        autopilot: Option<Level>,
        on_event: impl Fn(Event) + 'static,
    ) -> Self {
        let worker = start_worker(wasm_bindgen::module(), "be_player");
        storage::share_with(&worker);
        parlor_link::lend_sockets(&worker);
        let pipe = Pipe::new(&worker);
        pipe.send(&autopilot);

        let (commands, mut queued) = mpsc::unbounded();
        let events = pipe.clone();
        spawn_local(async move {
            while let Some(command) = queued.next().await {
                pipe.send(&Some(command));
            }
            pipe.send(&None::<Command>);
        });
        spawn_local(async move {
            loop {
                on_event(events.receive().await);
            }
        });
        Self { commands }
    }

    /// Asks for something. It never blocks; what comes of it arrives as events.
    pub fn send(&self, command: Command) {
        drop(self.commands.unbounded_send(command));
    }
}

/// What the player's worker does.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub async fn be_player() {
    let page = pipe_to_starter();
    let autopilot = page.receive().await;
    let profile = Profile::open(None).expect("the page has opened it already");
    thinking::prepare();

    let (sender, mut inbox) = mpsc::unbounded();
    let post: Post = Arc::new(move |input| drop(sender.unbounded_send(input)));
    let events = page.clone();
    let on_event = Box::new(move |event| events.send(&event));
    let mut participant = Participant::new(profile, autopilot, post.clone(), on_event);
    spawn_local(async move {
        while let Some(command) = page.receive().await {
            post(Input::Command(command));
        }
        post(Input::Stop);
    });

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
}
