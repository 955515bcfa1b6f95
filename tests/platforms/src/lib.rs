//! Hashes that must be the same on every platform, one to a line. `run` compares them.

mod deal;
mod shots;

use parlor_player::Recording;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// The hash after each of 1,000 seeded pool shots, and of each proof in a seeded mahjong deal.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn simulations() -> Result<Vec<String>, String> {
    let mut lines = shots::hashes().map_err(|error| error.to_string())?;
    lines.extend(deal::hashes().map_err(|error| error.to_string())?);
    Ok(lines)
}

/// The hash of each turn of a recording, once re-simulating it has given those same hashes.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn recording(file: &[u8]) -> Result<Vec<String>, String> {
    let recording = Recording::read(file).map_err(|error| error.to_string())?;
    recording.verify().map_err(|error| error.to_string())?;
    let turns = (1..).zip(recording.hashes());
    Ok(turns.map(|(turn, hash)| format!("turn {turn} {hash}")).collect())
}
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
extern "C" { #[wasm_bindgen(js_namespace = console)] fn log(s: &str); }
/// Scratch.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub fn play(destination: &str, _log: &str) {
    use parlor_player::*;
    std::panic::set_hook(Box::new(|p| log(&format!("PANIC {p}"))));
    let player = Player::spawn(Profile::open(None).unwrap(), Some(parlor_rules::Level::Easy), |e| match e {
        Event::Scene(_) | Event::Standing(_) | Event::Lobby{..} | Event::Preview{..} => {}
        Event::Finished{turn, hash, ..} => log(&format!("Finished {turn} {hash}")),
        e => log(&format!("{e:?}")),
    });
    player.send(Command::Join { destination: destination.parse().unwrap(), watch: false, network: Network::default() });
    std::mem::forget(player);
}
/// Scratch.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub async fn open_storage() { parlor_player::load_storage().await.unwrap() }
