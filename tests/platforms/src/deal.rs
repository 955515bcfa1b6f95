//! The proofs of a mahjong hand, made from seeds and checked.

use parlor_deck::{Deck, DeckId, Error, Party, SecretKey};
use parlor_rules::Hash;

const ID: DeckId = DeckId([0x4d; 32]);
const TILES: u16 = 144;
const DEALT: u16 = 53;
const PARTIES: [Party; 4] = [Party(0), Party(1), Party(2), Party(3)];

/// The hash of four peers' keys, shuffles and shares, and of the faces that those lead to.
pub(crate) fn hashes() -> Result<Vec<String>, Error> {
    let seed = |party: Party| [party.0; 32];
    let secret = |party| SecretKey::derive(&seed(party), ID, party);
    let mut lines = Vec::new();

    let keys = PARTIES.map(|party| secret(party).announce(ID, party));
    for (party, key) in PARTIES.into_iter().zip(&keys) {
        key.check(ID, party)?;
        lines.push(format!("key of {party} {}", Hash::of("probe", key)));
    }

    let mut deck = Deck::new(ID, TILES, &keys)?;
    for party in PARTIES {
        let shuffle = deck.shuffle(party, &seed(party));
        deck.check_shuffle(party, &shuffle)?;
        deck.apply_shuffle(&shuffle)?;
        let hash = Hash::of("probe", &shuffle);
        lines.push(format!("shuffle by {party} {hash}"));
    }

    for (slot, owner) in (0..DEALT).zip(PARTIES.into_iter().cycle()) {
        for party in PARTIES.into_iter().filter(|&party| party != owner) {
            let share = deck.share(&secret(party), party, slot)?;
            deck.check_share(party, slot, &share)?;
            deck.apply_share(party, slot, &share)?;
            let hash = Hash::of("probe", &share);
            lines.push(format!("share of slot {slot} by {party} {hash}"));
        }
        let face = deck.peek(&secret(owner), owner, slot)?;
        lines.push(format!("face of slot {slot} {face}"));
    }

    let wall = deck.reveal(&PARTIES.map(secret))?;
    lines.push(format!("wall {}", Hash::of("probe", &wall)));
    Ok(lines)
}
