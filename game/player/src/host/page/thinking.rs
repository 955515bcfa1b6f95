//! The bots' worker, which does their jobs in turn.

use std::rc::{Rc, Weak};

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedSender};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::workers::{Pipe, Watch, pipe_to_starter, start_worker};
use crate::Action;
use crate::pilot::Job;

struct Order {
    job: Job,
    wanted: Weak<()>,
    done: Box<dyn FnOnce(Action)>,
}

thread_local! {
    static ORDERS: UnboundedSender<Order> = {
        let (orders, mut queued) = mpsc::unbounded::<Order>();
        let worker = Pipe::new(&start_worker(wasm_bindgen::module(), "be_bots"));
        spawn_local(async move {
            while let Some(order) = queued.next().await {
                if order.wanted.strong_count() > 0 {
                    worker.send(&order.job);
                    (order.done)(worker.receive().await);
                }
            }
        });
        orders
    };
}

/// Starts the worker now: by the time a bot is needed, the host that serves its script may be gone.
pub(super) fn prepare() {
    ORDERS.with(|_| ());
}

/// A bot at work. Dropping it withdraws the job, if the worker has not begun it.
pub(crate) struct Thinking {
    _wanted: Rc<()>,
}

impl Thinking {
    pub(crate) fn start(job: Job, done: impl FnOnce(Action) + 'static) -> Self {
        let held = Rc::new(());
        let (wanted, done) = (Rc::downgrade(&held), Box::new(done));
        ORDERS.with(|orders| drop(orders.unbounded_send(Order { job, wanted, done })));
        Self { _wanted: held }
    }
}

/// What the bots' worker does.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub async fn be_bots() {
    let player = pipe_to_starter();
    loop {
        let job: Job = player.receive().await;
        player.send(&job.run(&Watch::start()));
    }
}
