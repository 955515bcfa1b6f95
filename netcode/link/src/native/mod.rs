//! The protocol on an operating system's threads and sockets.

mod browser;
mod contained;
mod dial;
mod dns;
mod doctor;
mod driver;
mod interfaces;
mod machine;
mod mdns;
mod mesh;
mod port_mapping;
mod proxy;
mod stun;
mod transport;
mod turn_bridge;
mod udp;
mod webrtc;

pub use browser::Browser;
pub use doctor::{Finding, Grade, examine};
pub use interfaces::lan_addresses;
pub use mesh::Mesh;
pub(crate) use transport::has_web_build;
pub use transport::web_folder;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;

use crate::protocol::NodeInput;
use crate::{Error, PeerId};

/// What the transport and WebRTC tasks send to the driver.
enum DriverMessage {
    NodeInput(NodeInput),
    /// A client that knows only our address asks for the invite.
    InviteRequest {
        caller: PeerId,
        on_our_subnet: bool,
        answer: oneshot::Sender<Vec<u8>>,
    },
    Warning(Error),
}

/// The driver's inbox. It is bounded, so a task that sends too fast is made to wait.
#[derive(Clone, Debug)]
struct Inbox(mpsc::Sender<DriverMessage>);

impl Inbox {
    fn new() -> (Self, mpsc::Receiver<DriverMessage>) {
        let (sender, receiver) = mpsc::channel(64);
        (Self(sender), receiver)
    }

    async fn tell(&self, messages: DriverMessage) {
        // With the driver gone, the runtime is about to end this task.
        self.0.send(messages).await.ok();
    }

    async fn input(&self, input: NodeInput) {
        self.tell(DriverMessage::NodeInput(input)).await;
    }
}

/// A thread that is joined when this is dropped. Tell it to stop first.
struct Worker(Option<JoinHandle<()>>);

impl Worker {
    fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<Self, Error> {
        let thread = thread::Builder::new().name(name.into()).spawn(work);
        Ok(Self(Some(thread.map_err(system)?)))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // A callback may drop its own mesh, and a thread cannot wait for itself.
        let elsewhere = |worker: &JoinHandle<()>| worker.thread().id() != thread::current().id();
        if let Some(worker) = self.0.take().filter(elsewhere) {
            worker.join().ok();
        }
    }
}

/// A task that is stopped when this is dropped.
struct Task(AbortHandle);

impl Task {
    fn spawn(work: impl Future<Output = ()> + Send + 'static) -> Self {
        Self(tokio::spawn(work).abort_handle())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

fn system(cause: impl ToString) -> Error {
    Error::System(cause.to_string())
}

/// Ignores poisoning: nothing that is locked here can be left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
