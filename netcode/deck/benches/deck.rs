//! What a wall of 144 tiles costs one of four peers, on one core.

use criterion::{Criterion, criterion_group, criterion_main};
use parlor_deck::{Deck, DeckId, Error, Party, SecretKey, Share, Shuffle};

const ID: DeckId = DeckId([1; 32]);
const TILES: u16 = 144;
/// Thirteen tiles each, and the dealer's first draw.
const DEALT: u16 = 53;
const PARTIES: [Party; 4] = [Party(0), Party(1), Party(2), Party(3)];
const ME: Party = Party(0);

/// Every message of a hand in which the whole wall is drawn and played.
struct Hand {
    secrets: [SecretKey; 4],
    unshuffled: Deck,
    shuffles: Vec<Shuffle>,
    shuffled: Deck,
    /// By slot, then by party.
    shares: Vec<Vec<Share>>,
}

impl Hand {
    fn new() -> Result<Self, Error> {
        let secrets = PARTIES.map(|party| SecretKey::derive(&seed(party), ID, party));
        let keys = PARTIES.map(|party| secrets[index(party)].announce(ID, party));
        let unshuffled = Deck::new(ID, TILES, &keys)?;
        let (mut shuffled, mut shuffles) = (unshuffled.clone(), Vec::new());
        for party in PARTIES {
            let shuffle = shuffled.shuffle(party, &seed(party));
            shuffled.apply_shuffle(&shuffle)?;
            shuffles.push(shuffle);
        }
        let share = |party, slot| shuffled.share(&secrets[index(party)], party, slot);
        let shares = (0..TILES).map(|slot| PARTIES.iter().map(|&by| share(by, slot)).collect());
        Ok(Self {
            shares: shares.collect::<Result<_, _>>()?,
            secrets,
            unshuffled,
            shuffles,
            shuffled,
        })
    }

    /// One peer's work when `owner` draws: it checks all three shares, and makes one or looks.
    fn draw(&self, deck: &mut Deck, owner: Party, slot: u16) -> Result<(), Error> {
        for (party, share) in self.shares_for(owner, slot) {
            deck.check_share(party, slot, share)?;
            deck.apply_share(party, slot, share)?;
        }
        let secret = &self.secrets[index(ME)];
        match owner {
            ME => deck.peek(secret, ME, slot).map(drop),
            _ => deck.share(secret, ME, slot).map(drop),
        }
    }

    /// The work that lies end to end before the first tiles, when each peer has its own core.
    fn deal(&self) -> Result<Deck, Error> {
        let mut deck = self.unshuffled.clone();
        for party in PARTIES {
            let shuffle = deck.shuffle(party, &seed(party));
            deck.check_shuffle(party, &shuffle)?;
            deck.apply_shuffle(&shuffle)?;
        }
        (0..DEALT).try_for_each(|slot| self.draw(&mut deck, owner(slot), slot))?;
        Ok(deck)
    }

    /// A peer reads the hand back from its own journal, checking no proof.
    fn replay(&self) -> Result<Vec<u16>, Error> {
        let mut deck = self.unshuffled.clone();
        for shuffle in &self.shuffles {
            deck.apply_shuffle(shuffle)?;
        }
        for (slot, shares) in (0..).zip(&self.shares) {
            let owner = owner(slot);
            for (party, share) in self.shares_for(owner, slot) {
                deck.apply_share(party, slot, share)?;
            }
            deck.face_with(owner, slot, &shares[index(owner)])?;
        }
        deck.reveal(&self.secrets)
    }

    fn shares_for(&self, owner: Party, slot: u16) -> impl Iterator<Item = (Party, &Share)> {
        let all = PARTIES.into_iter().zip(&self.shares[usize::from(slot)]);
        all.filter(move |&(party, _)| party != owner)
    }
}

fn seed(party: Party) -> [u8; 32] {
    [party.0; 32]
}

fn index(party: Party) -> usize {
    party.0.into()
}

fn owner(slot: u16) -> Party {
    PARTIES[usize::from(slot) % PARTIES.len()]
}

fn measure<T>(criterion: &mut Criterion, name: &str, mut work: impl FnMut() -> Result<T, Error>) {
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| work().expect("everyone is honest"));
    });
}

fn wall(criterion: &mut Criterion) {
    let hand = Hand::new().expect("everyone is honest");
    let (deck, mut dealing) = (&hand.shuffled, hand.shuffled.clone());
    let shuffle = deck.shuffle(ME, &seed(ME));

    measure(criterion, "prove", || Ok(deck.shuffle(ME, &seed(ME))));
    measure(criterion, "verify", || deck.check_shuffle(ME, &shuffle));
    measure(criterion, "draw/own", || hand.draw(&mut dealing, ME, 0));
    measure(criterion, "draw/another's", || {
        hand.draw(&mut dealing, owner(1), 1)
    });
    measure(criterion, "deal", || hand.deal());
    measure(criterion, "replay", || hand.replay());
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = wall
}
criterion_main!(benches);
