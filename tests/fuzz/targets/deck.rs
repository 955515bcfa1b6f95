//! Keys, shuffles and shares. None that has been changed may pass its check.

#![no_main]

use std::sync::LazyLock;

use parlor_deck::{Announcement, Deck, DeckId, Party, SecretKey, Share, Shuffle};
use parlor_fuzz::Splice;

const ID: DeckId = DeckId([1; 32]);
const PARTIES: [Party; 2] = [Party(0), Party(1)];
const SENDER: Party = PARTIES[0];

/// What the sender would honestly send, and the deck that each message is checked against.
struct Honest {
    key: Announcement,
    shuffle: (Shuffle, Deck),
    share: (Share, Deck),
}

static HONEST: LazyLock<Honest> = LazyLock::new(|| {
    let secret = |party: Party| SecretKey::derive(&[party.0; 32], ID, party);
    let keys = PARTIES.map(|party| secret(party).announce(ID, party));
    let fresh = Deck::new(ID, 4, &keys).expect("the keys are true");
    let mut deck = fresh.clone();
    let [shuffle, _] = PARTIES.map(|party| {
        let shuffle = deck.shuffle(party, &[party.0; 32]);
        deck.apply_shuffle(&shuffle).expect("the shuffle is true");
        shuffle
    });
    let share = deck
        .share(&secret(SENDER), SENDER, 0)
        .expect("the slot exists");
    let [key, _] = keys;
    Honest {
        key,
        shuffle: (shuffle, fresh),
        share: (share, deck),
    }
});

libfuzzer_sys::fuzz_target!(|splice: Splice| {
    let Honest {
        key,
        shuffle: (shuffle, fresh),
        share: (share, shuffled),
    } = &*HONEST;
    if let Some(forged) = splice.forge(key).filter(|forged| forged != key) {
        assert!(forged.check(ID, SENDER).is_err());
    }
    if let Some(forged) = splice.forge(shuffle).filter(|forged| forged != shuffle) {
        assert!(fresh.check_shuffle(SENDER, &forged).is_err());
        // A peer trusts its own journal, and applies what is there unchecked.
        fresh.clone().apply_shuffle(&forged).ok();
    }
    if let Some(forged) = splice.forge(share).filter(|forged| forged != share) {
        assert!(shuffled.check_share(SENDER, 0, &forged).is_err());
        shuffled.clone().apply_share(SENDER, 0, &forged).ok();
    }
});
