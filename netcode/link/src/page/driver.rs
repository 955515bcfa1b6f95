//! The task that feeds a node with the page's sockets and clock, and does what it asks.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::UnboundedReceiver;
use serde::Deserialize;
use serde_json::json;

use super::mesh::Linked;
use super::places::{self, Places};
use super::sockets::{self, Connection, Item, Line, Task};
use super::{Inbox, News};
use crate::protocol::{
    Effect, Entropy, Ice, Input, LineId, LinkId, Machine, Negotiation, Node, Route, Run, Setup,
};
use crate::signalling::to_json;
use crate::{Channel, Config, Contacts, Destination, Entry, Error, Event, Invite, Url};

/// How often the node's deadline is looked at while nothing arrives.
const PULSE: Duration = Duration::from_millis(50);

type OnEvent = Box<dyn Fn(Event)>;

struct Driver {
    node: Node,
    places: Places,
    connections: BTreeMap<LinkId, (Connection, Task)>,
    lines: BTreeMap<LineId, (Line, Task)>,
    inbox: Inbox,
    started: Duration,
    /// Gone once the mesh has been dropped.
    on_event: Option<OnEvent>,
    linked: Linked,
}

pub(super) async fn run(
    config: Config,
    on_event: OnEvent,
    inbox: Inbox,
    mut news: UnboundedReceiver<News>,
    linked: Linked,
) {
    let setup = match set_up(config, &inbox).await {
        Ok(setup) => setup,
        Err(error) => return on_event(Event::Failed(error)),
    };
    let invite = setup.contacts.invite.clone();
    let mut driver = Driver {
        node: Node::new(setup),
        places: Places::open(&invite, &inbox),
        connections: BTreeMap::new(),
        lines: BTreeMap::new(),
        inbox: inbox.clone(),
        started: sockets::now(),
        on_event: Some(on_event),
        linked,
    };
    // Friends reach a page's table where the page itself does.
    let nowhere = (Ipv4Addr::UNSPECIFIED, 0).into();
    let address = invite.addresses().next().unwrap_or(nowhere);
    driver.tell(Event::Entered { address });

    wasm_bindgen_futures::spawn_local(async move {
        while inbox.is_open() {
            inbox.tell(News::Pulse);
            sockets::sleep(PULSE).await;
        }
    });
    while !driver.node.has_left()
        && let Some(news) = news.next().await
    {
        driver.take_in(news);
    }
}

async fn set_up(config: Config, inbox: &Inbox) -> Result<Setup, Error> {
    let mut entropy = Entropy::of_system()?;
    let contacts = match &config.entry {
        Entry::Host if config.online => Contacts::new(Invite::without_address(entropy.bytes()), 0),
        Entry::Host => return Err(Error::InBrowser),
        Entry::Resume { contacts, .. } => contacts.clone(),
        Entry::Join(Destination::Invite(invite)) => Contacts::new(invite.clone(), 0),
        Entry::Join(Destination::Address(address)) => {
            Contacts::new(places::ask_for_invite(address, &config.identity).await?, 0)
        }
    };
    // A page cannot look a name up, but the invite has the address as well.
    let hinted: Vec<SocketAddr> = match config.hint() {
        Some(Destination::Invite(invite)) => invite.addresses().collect(),
        Some(Destination::Address(address)) => address.parse().into_iter().collect(),
        None => Vec::new(),
    };
    for address in hinted {
        inbox.input(Input::Found(Route::Address(address)));
    }

    Ok(Setup {
        run: Run {
            started_unix_ms: sockets::unix_time_ms() as u64,
            tiebreak: entropy.bytes(),
        },
        watcher: config.watcher,
        joining: matches!(config.entry, Entry::Join(_)),
        contacts: config.bring_up_to_date(contacts)?,
        identity: config.identity,
        machine: Box::new(Page),
        entropy,
    })
}

impl Driver {
    fn take_in(&mut self, news: News) {
        let now = sockets::now() - self.started;
        match news {
            News::Input(input) => self.node.handle(now, input),
            News::Trouble(error) => {
                self.node.note_trouble(error.clone());
                self.tell(Event::Warning(error));
            }
            News::Send(_, channel, message) if message.len() > channel.limit() => {
                let bytes = message.len();
                self.tell(Event::Warning(Error::TooLong { channel, bytes }));
            }
            News::Send(link, channel, message) => self.node.send(link, channel, &message),
            News::AdmitOnly(keys) => self.node.admit_only(now, keys),
            News::StopWatching => self.node.stop_watching(now),
            News::GoOnline(servers) => self.node.go_online(servers),
            News::Pulse => {}
            News::Leave => {
                self.on_event = None;
                self.node.leave(now);
            }
        }
        if self.node.deadline() <= now {
            self.node.tick(now);
        }
        while let Some(effect) = self.node.next_effect() {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Frame(route, frame) => self.places.send(route, frame),
            Effect::Trust(_) | Effect::LookUp(_) => {}
            Effect::Dial(line, url) => {
                self.lines
                    .insert(line, dial(line, &url, self.inbox.clone()));
            }
            Effect::Write(line, text) => {
                if let Some((line, _)) = self.lines.get(&line) {
                    line.send(&text);
                }
            }
            Effect::Drop(line) => {
                self.lines.remove(&line);
            }
            Effect::HangUp(route) => self.places.hang_up(route),
            Effect::Connect { link, offer, ice } => {
                let connection = connect(link, offer, &ice, self.inbox.clone());
                self.connections.insert(link, connection);
            }
            Effect::Negotiate(link, step) => {
                if let Some((connection, _)) = self.connections.get(&link) {
                    connection.negotiate(&to_json(&step));
                }
            }
            Effect::Packet(link, channel, packet) => {
                if let Some((connection, _)) = self.connections.get(&link) {
                    connection.send(u8::from(channel == Channel::Unreliable), packet);
                }
            }
            Effect::Disconnect(link) => {
                self.connections.remove(&link);
            }
            Effect::Carries(peer, link, path) => {
                self.linked.borrow_mut().insert(peer, (link, path));
            }
            Effect::Tell(event) => {
                if let Event::Down(peer) = event {
                    self.linked.borrow_mut().remove(&peer);
                }
                self.tell(event);
            }
        }
    }

    fn tell(&self, event: Event) {
        if let Some(on_event) = &self.on_event {
            on_event(event);
        }
    }
}

fn dial(id: LineId, relay: &Url, inbox: Inbox) -> (Line, Task) {
    let line = Line::new(&relay.to_string());
    let (reader, closer) = (line.clone(), line.clone());
    let read = async move {
        while let Some(item) = Item::read(reader.next().await) {
            if let Item::Text(text) = item {
                inbox.input(Input::Relay(id, Some(text)));
            }
        }
        inbox.input(Input::Relay(id, None));
    };
    (line, Task::spawn(read, move || closer.close()))
}

/// What a [`Connection`] tells of, besides packets.
#[derive(Deserialize)]
#[serde(untagged)]
enum Progress {
    Step(Negotiation),
    ThroughTurn(bool),
    Connected,
}

/// Candidates are sent as they are found, so a dead server delays nothing.
fn connect(link: LinkId, offer: bool, ice: &Ice, inbox: Inbox) -> (Connection, Task) {
    let stun = (ice.stun.iter()).map(|host| json!({ "urls": format!("stun:{host}") }));
    let turn = ice.turn.iter().map(|turn| {
        let urls = format!("turn:{}", turn.host());
        json!({ "urls": urls, "username": turn.user(), "credential": turn.password() })
    });
    let connection = Connection::new(offer, &to_json(&stun.chain(turn).collect::<Vec<_>>()));
    let (reader, closer) = (connection.clone(), connection.clone());
    let read = async move {
        while let Some(item) = Item::read(reader.next().await) {
            inbox.input(match item {
                Item::Bytes(packet) => Input::Packet(link, packet),
                Item::Text(json) => match serde_json::from_str(&json) {
                    Ok(Progress::Step(step)) => Input::Negotiate(link, step),
                    Ok(Progress::ThroughTurn(through)) => Input::ThroughTurn(link, through),
                    Ok(Progress::Connected) => Input::Connected(link),
                    Err(_) => break,
                },
            });
        }
        inbox.input(Input::Disconnected(link));
    };
    (connection, Task::spawn(read, move || closer.close()))
}

/// A browser, which nobody can dial.
struct Page;

impl Machine for Page {
    fn addresses(&self) -> Vec<SocketAddr> {
        Vec::new()
    }

    fn is_own(&self, _address: SocketAddr) -> bool {
        false
    }

    fn can_use_webrtc(&self) -> bool {
        sockets::has_webrtc()
    }

    fn unix_seconds(&self) -> u64 {
        (sockets::unix_time_ms() / 1e3) as u64
    }
}
