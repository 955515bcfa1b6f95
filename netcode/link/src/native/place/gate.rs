//! Limits on whoever connects to the embedded server, before a byte of theirs is parsed.
//!
//! Everyone is a stranger until the node trusts them. A stranger has little time and few bytes,
//! and gives way to newer callers, so that no number of idle connections keeps a friend out.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use axum::serve::Listener;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, Sleep, sleep};

use crate::native::lock;
use crate::protocol::Route;

const CUT: io::ErrorKind = io::ErrorKind::ConnectionAborted;
const MAX_STRANGERS: usize = 128;
const STRANGER_TIME: Duration = Duration::from_secs(5);
/// Enough for the web build on poor Wi-Fi.
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);
const STRANGER_BYTES: usize = 16 << 10;
/// How much a trusted caller may send without completing a message, with room for reading ahead.
const MESSAGE_BYTES: usize = 256 << 10;

/// Everyone who is connected, by the address that they call from.
#[derive(Clone, Default)]
pub(super) struct Gate(Arc<Mutex<HashMap<SocketAddr, Visit>>>);

/// A connection is cut when its visit is removed.
struct Visit {
    since: Instant,
    route: Option<Route>,
    trusted: bool,
    patience: Pin<Box<Sleep>>,
    bytes_left: usize,
    reader: Option<Waker>,
    writer: Option<Waker>,
}

impl Drop for Visit {
    fn drop(&mut self) {
        let wakers = [self.reader.take(), self.writer.take()];
        wakers.into_iter().flatten().for_each(Waker::wake);
    }
}

impl Gate {
    /// Notes that the connection from `origin` has become `route`.
    pub(super) fn name(&self, origin: SocketAddr, route: Route) {
        if let Some(visit) = lock(&self.0).get_mut(&origin) {
            visit.route = Some(route);
        }
    }

    /// Gives a stranger the time to take a file, and nothing else.
    pub(super) fn allow_download(&self, origin: SocketAddr) {
        if let Some(visit) = lock(&self.0).get_mut(&origin) {
            visit.patience.as_mut().reset(visit.since + DOWNLOAD_TIME);
        }
    }

    pub(super) fn trust(&self, route: Route) {
        self.update(route, |visit| visit.trusted = true);
        self.message_completed(route);
    }

    pub(super) fn message_completed(&self, route: Route) {
        self.update(route, |visit| {
            if visit.trusted {
                visit.bytes_left = MESSAGE_BYTES;
            }
        });
    }

    pub(super) fn cut(&self, route: Route) {
        lock(&self.0).retain(|_, visit| visit.route != Some(route));
    }

    fn update(&self, route: Route, change: impl FnMut(&mut Visit)) {
        let mut visits = lock(&self.0);
        let on_route = visits.values_mut().filter(|it| it.route == Some(route));
        on_route.for_each(change);
    }

    fn let_in(&self, origin: SocketAddr) {
        let mut visits = lock(&self.0);
        let strangers = || visits.iter().filter(|(_, visit)| !visit.trusted);
        if strangers().count() >= MAX_STRANGERS {
            let mut crowds = HashMap::new();
            for (from, _) in strangers() {
                *crowds.entry(from.ip()).or_insert(0) += 1;
            }
            // The oldest connection of the machine that has the most.
            let oldest = strangers().min_by_key(|(from, visit)| (-crowds[&from.ip()], visit.since));
            if let Some((&from, _)) = oldest {
                visits.remove(&from);
            }
        }
        let visit = Visit {
            since: Instant::now(),
            route: None,
            trusted: false,
            patience: Box::pin(sleep(STRANGER_TIME)),
            bytes_left: STRANGER_BYTES,
            reader: None,
            writer: None,
        };
        visits.insert(origin, visit);
    }
}

pub(super) struct GatedListener {
    pub(super) listener: TcpListener,
    pub(super) gate: Gate,
}

impl Listener for GatedListener {
    type Io = GatedStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (GatedStream, SocketAddr) {
        // Those already in get a turn, however many are waiting.
        tokio::task::yield_now().await;
        let (stream, origin) = Listener::accept(&mut self.listener).await;
        stream.set_nodelay(true).ok();
        self.gate.let_in(origin);
        let stream = GatedStream {
            stream,
            origin,
            gate: self.gate.clone(),
        };
        (stream, origin)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

pub(super) struct GatedStream {
    stream: TcpStream,
    origin: SocketAddr,
    gate: Gate,
}

impl GatedStream {
    /// Acts on this connection's visit, or fails if that is over.
    fn check(&mut self, cx: &mut Context, act: impl FnOnce(&mut Visit, Waker)) -> io::Result<()> {
        let mut visits = lock(&self.gate.0);
        let visit = visits.get_mut(&self.origin).ok_or(CUT)?;
        act(visit, cx.waker().clone());
        // A timer wakes only one task, and it is the reader that is always waiting.
        let mut reader = Context::from_waker(visit.reader.as_ref().unwrap_or(cx.waker()));
        let in_time = visit.trusted || visit.patience.as_mut().poll(&mut reader).is_pending();
        if in_time && visit.bytes_left > 0 {
            Ok(())
        } else {
            Err(CUT.into())
        }
    }
}

impl Drop for GatedStream {
    fn drop(&mut self) {
        lock(&self.gate.0).remove(&self.origin);
    }
}

impl AsyncRead for GatedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.check(cx, |visit, waker| visit.reader = Some(waker))?;
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let read = buffer.filled().len() - before;
        Poll::Ready(self.check(cx, |visit, _| {
            visit.bytes_left = visit.bytes_left.saturating_sub(read);
        }))
    }
}

impl AsyncWrite for GatedStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.check(cx, |visit, waker| visit.writer = Some(waker))?;
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
