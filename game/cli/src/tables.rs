//! `parlor tables`: what is being played on this network.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use parlor_player::{Advert, Browser, Listing};
use serde_json::json;

use crate::remark::remark;
use crate::report::print_json;

/// Long enough for mDNS to ask twice.
const LISTEN_FOR: Duration = Duration::from_millis(2500);

pub(crate) fn run(as_json: bool) -> Result<()> {
    let (sender, changes) = mpsc::channel();
    let _browser = Browser::open(move |listings| drop(sender.send(listings)))?;
    thread::sleep(LISTEN_FOR);
    let listings = changes.try_iter().last().unwrap_or_default();
    if listings.is_empty() {
        remark!("No table was found on this network. `parlor host GAME` opens one.");
    }
    for Listing {
        advert, address, ..
    } in listings
    {
        let Advert {
            host,
            game,
            players,
            seats,
            playing,
        } = advert;
        if as_json {
            print_json(&json!({
                "address": address, "game": game, "host": host, "players": players, "seats": seats, "playing": playing,
            }))?;
        } else {
            let state = if playing { "playing" } else { "waiting" };
            writeln!(
                io::stdout(),
                "{address:21}  {game:7}  {players}/{seats}  {state}  {host}"
            )?;
        }
    }
    Ok(())
}
