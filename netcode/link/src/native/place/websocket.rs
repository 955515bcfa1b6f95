//! matchbox's signalling protocol, with our frames as its signals, and a client for it.

use std::io;

use async_net::TcpStream;
use async_tungstenite::smol::{ConnectStream, client_async_tls_with_config};
use async_tungstenite::tungstenite::client::IntoClientRequest;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{self, Message};
use async_tungstenite::{WebSocketReceiver, WebSocketSender, WebSocketStream};
use data_encoding::BASE64;
use futures::StreamExt;
use matchbox_protocol::{PeerEvent, PeerId, PeerRequest};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use uuid::Uuid;

use crate::protocol::MAX_FRAME;

/// The longest WebSocket message: a frame in base 64, with room for the JSON around it.
pub(super) const MAX_MESSAGE: usize = MAX_FRAME * 3 / 2;
/// At an embedded server, the peer that runs it.
pub(super) const OWNER: PeerId = PeerId(Uuid::nil());

pub(super) type Request = PeerRequest<Frame>;
pub(super) type Notice = PeerEvent<Frame>;
pub(super) type Sender = WebSocketSender<ConnectStream>;
pub(super) type Receiver = WebSocketReceiver<ConnectStream>;

/// Bytes, which JSON holds in base 64.
#[derive(Clone)]
pub(super) struct Frame(pub(super) Vec<u8>);

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64.decode(String::deserialize(deserializer)?.as_bytes());
        bytes.map(Self).map_err(de::Error::custom)
    }
}

pub(super) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("ids and strings are valid JSON")
}

pub(super) enum ConnectError {
    NoAnswer,
    /// Something answered, but would not open that WebSocket.
    Rejected,
}

pub(super) async fn connect(url: &str) -> Result<WebSocketStream<ConnectStream>, ConnectError> {
    let request = url.into_client_request();
    let request = request.map_err(|_| ConnectError::NoAnswer)?;
    let uri = request.uri();
    let usual_port = if url.starts_with("wss:") { 443 } else { 80 };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let dial = async {
        let stream = TcpStream::connect((host, uri.port_u16().unwrap_or(usual_port))).await?;
        stream.set_nodelay(true)?;
        io::Result::Ok(stream)
    };
    let stream = dial.await.map_err(|_| ConnectError::NoAnswer)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(MAX_MESSAGE)
        .max_frame_size(Some(MAX_MESSAGE))
        .max_message_size(Some(MAX_MESSAGE));
    match client_async_tls_with_config(request, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(_) => Err(ConnectError::Rejected),
    }
}

pub(super) async fn send(
    sender: &mut Sender,
    receiver: PeerId,
    frame: Vec<u8>,
) -> tungstenite::Result<()> {
    let data = Frame(frame);
    let request = Request::Signal { receiver, data };
    sender.send(Message::text(to_json(&request))).await
}

/// The next message that makes sense, or `None` when the connection has ended.
pub(super) async fn receive(receiver: &mut Receiver) -> Option<Notice> {
    loop {
        if let Message::Text(text) = receiver.next().await?.ok()?
            && let Ok(notice) = serde_json::from_str(&text)
        {
            return Some(notice);
        }
        // A stream of junk must not keep this thread from its links.
        tokio::task::yield_now().await;
    }
}
