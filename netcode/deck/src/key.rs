//! A party's key for one deck.

use std::fmt;

use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT as G;
use curve25519_dalek::traits::IsIdentity;
use curve25519_dalek::{RistrettoPoint, Scalar};
use serde::{Deserialize, Serialize, Serializer};
use zeroize::Zeroizing;

use crate::group::{RawPoint, RawScalar};
use crate::knowledge::{Claim, Proof, Statement};
use crate::transcript::{Purpose, Transcript};
use crate::{DeckId, Error, Party};

/// A party's secret key for one deck. It is erased when dropped, and never printed.
///
/// Serialising it discloses it: do so only to hand a seat over, or once the deck is finished with.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawScalar")]
pub struct SecretKey {
    /// Boxed, so that moving the key leaves no copy behind.
    scalar: Box<Zeroizing<Scalar>>,
}

impl SecretKey {
    /// The key that `seed` gives `party` for the deck `id`.
    ///
    /// The seed must be secret randomness from the operating system. Publishing a key tells nothing
    /// of the seed, nor of its other keys and shuffles.
    pub fn derive(seed: &[u8; 32], id: DeckId, party: Party) -> Self {
        let transcript = Transcript::new(Purpose::SecretKey, id, party);
        let scalar = Box::new(transcript.randomness(seed).scalar());
        Self { scalar }
    }

    /// The public key, with proof that `party` knows this secret.
    pub fn announce(&self, id: DeckId, party: Party) -> Announcement {
        let key = self.public();
        Announcement {
            key: key.into(),
            proof: possession(id, party, key).prove(self.scalar()),
        }
    }

    pub(crate) fn scalar(&self) -> &Scalar {
        &self.scalar
    }

    pub(crate) fn public(&self) -> RistrettoPoint {
        RistrettoPoint::mul_base(self.scalar())
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(redacted)")
    }
}

impl Serialize for SecretKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawScalar::from(*self.scalar()).serialize(serializer)
    }
}

impl TryFrom<RawScalar> for SecretKey {
    type Error = Error;

    fn try_from(raw: RawScalar) -> Result<Self, Error> {
        let scalar = Box::new(Zeroizing::new(raw.decode()?));
        Ok(Self { scalar })
    }
}

/// A public key, with proof that its sender knows the secret.
///
/// Without the proof, the last to announce could subtract the others' keys from one of its own, and
/// so hold the joint key alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    pub(crate) key: RawPoint,
    proof: Proof,
}

impl Announcement {
    /// Checks that this was made for `party` and the deck `id`, by one who knows the secret key.
    pub fn check(&self, id: DeckId, party: Party) -> Result<(), Error> {
        let key = self.key.decode()?;
        if key.is_identity() {
            return Err(Error::ZeroKey);
        }
        let proved = possession(id, party, key).accepts(&self.proof)?;
        proved.then_some(()).ok_or(Error::FalseKey)
    }
}

/// The claim that a secret is the one behind the public `key`.
pub(crate) fn owns(key: RistrettoPoint) -> Claim {
    Claim {
        base: G,
        multiple: key,
    }
}

fn possession(id: DeckId, party: Party, key: RistrettoPoint) -> Statement<1> {
    let transcript = Transcript::new(Purpose::Announcement, id, party);
    Statement::new(transcript, [owns(key)])
}

#[cfg(test)]
mod tests {
    use super::*;

    const ID: DeckId = DeckId([1; 32]);
    const CHEAT: Party = Party(3);

    #[test]
    fn a_key_picked_to_cancel_the_others_is_caught() {
        let key = |party| SecretKey::derive(&[2; 32], ID, Party(party));
        let others: RistrettoPoint = (0..3).map(|party| key(party).public()).sum();
        let joint = key(3);
        let rogue = joint.public() - others;

        let proved_afresh = possession(ID, CHEAT, rogue).prove(joint.scalar());
        for proof in [proved_afresh, joint.announce(ID, CHEAT).proof] {
            let key = rogue.into();
            let announcement = Announcement { key, proof };
            assert_eq!(announcement.check(ID, CHEAT), Err(Error::FalseKey));
        }
    }

    #[test]
    fn a_key_of_zero_is_refused() {
        let zero = SecretKey::try_from(RawScalar::default()).unwrap();
        let announcement = zero.announce(ID, CHEAT);
        assert_eq!(announcement.check(ID, CHEAT), Err(Error::ZeroKey));
    }
}
