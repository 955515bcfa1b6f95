//! A bare peer, for trying out a network: it sits at a table and prints what happens to its links.
//!
//! ```text
//! peer FILE host [RENDEZVOUS]    peer FILE join DESTINATION    peer FILE resume    peer tables
//! ```
//!
//! `FILE` keeps the contacts, and its name is the peer's identity. Lines typed in go to every
//! peer on both channels, and the end of the input leaves the table. `RUST_LOG=parlor_link=debug`
//! shows more.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{env, fs, io};

use ed25519_dalek::SigningKey;
use parlor_link::{Advert, Browser, Channel, Config, Entry, Event, Mesh};

fn main() -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt::init();
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let (file, entry, rendezvous) = match arguments[..] {
        [file, "host"] => (file, Entry::Host, None),
        [file, "host", url] => (file, Entry::Host, Some(url.to_owned())),
        [file, "join", destination] => (file, Entry::Join(destination.parse()?), None),
        [file, "resume"] => {
            let (contacts, hint) = (serde_json::from_slice(&fs::read(file)?)?, None);
            (file, Entry::Resume { contacts, hint }, None)
        }
        ["tables"] => {
            let _browser = Browser::open(|tables| log(&format!("{tables:?}")))?;
            io::copy(&mut io::stdin(), &mut io::sink())?;
            return Ok(());
        }
        _ => return Err("usage: peer FILE host|join|resume, or peer tables".into()),
    };
    let config = Config {
        identity: SigningKey::from_bytes(blake3::hash(file.as_bytes()).as_bytes()),
        entry,
        listen: None,
        rendezvous,
        online: false,
        servers: Default::default(),
        watcher: false,
    };
    sit(file.to_owned(), config)
}

fn sit(file: String, config: Config) -> Result<(), Box<dyn Error>> {
    let met = Arc::new(Mutex::new(BTreeSet::new()));
    let peers = met.clone();
    let mesh = Mesh::open(config, move |event| match event {
        Event::Entered { invite, address } => log(&format!("Entered {invite} {address}")),
        Event::Contacts(contacts) => {
            let json = serde_json::to_vec(&contacts).expect("contacts are JSON");
            fs::write(&file, json).expect("the file can be written");
        }
        Event::RoundTrip(peer, _) => drop(met.lock().expect("not poisoned").insert(peer)),
        _ => log(&format!("{event:?}")),
    })?;
    mesh.advertise(Some(Advert {
        host: "Example".into(),
        game: "none".into(),
        players: 1,
        seats: 4,
        playing: false,
    }));
    for line in io::stdin().lines() {
        let line = line?;
        for &peer in &*peers.lock().expect("not poisoned") {
            log(&format!("Sending to {peer:?} by {:?}", mesh.path(peer)));
            for channel in [Channel::Reliable, Channel::Unreliable] {
                mesh.send(peer, channel, line.clone().into_bytes());
            }
        }
    }
    Ok(())
}

fn log(text: &str) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    println!("{:.3} {text}", now.as_secs_f64());
}
