//! One party's part in decrypting one slot.

use curve25519_dalek::RistrettoPoint;
use serde::{Deserialize, Serialize};

use crate::elgamal::Ciphertext;
use crate::group::{RawPoint, ValidPoint};
use crate::knowledge::{self, Claim, Proof};
use crate::transcript::{Purpose, Transcript};
use crate::{DeckId, Error, Party, SecretKey, key};

/// One party's part in decrypting one slot, with proof that it was made with that party's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub(crate) point: RawPoint,
    proof: Proof,
}

/// Whose share of which slot is meant.
pub(crate) struct Statement {
    pub(crate) id: DeckId,
    pub(crate) party: Party,
    pub(crate) key: ValidPoint,
    pub(crate) slot: u16,
    pub(crate) ciphertext: Ciphertext<ValidPoint>,
}

impl Statement {
    pub(crate) fn prove(&self, secret: &SecretKey) -> Share {
        let base = self.ciphertext.b.decode();
        let multiple = base * secret.scalar();
        Share {
            point: multiple.into(),
            proof: self.claiming(base, multiple).prove(secret.scalar()),
        }
    }

    pub(crate) fn verify(&self, share: &Share) -> Result<(), Error> {
        let claims = self.claiming(self.ciphertext.b.decode(), share.point.decode()?);
        let proved = claims.is_proved_by(&share.proof)?;
        proved.then_some(()).ok_or(Error::FalseShare)
    }

    fn claiming(&self, base: RistrettoPoint, multiple: RistrettoPoint) -> knowledge::Statement<2> {
        let mut transcript = Transcript::new(Purpose::Share, self.id, self.party);
        transcript.number(self.slot);
        transcript.points(self.ciphertext.points().map(ValidPoint::raw));
        let claims = [key::owns(self.key.decode()), Claim { base, multiple }];
        knowledge::Statement::new(transcript, claims)
    }
}
