//! Proof of knowing one secret x that takes each of some bases B to its multiple xB.
//!
//! With one base this is Schnorr's proof, and with two it is Chaum and Pedersen's.

use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{RistrettoPoint, Scalar};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::group::RawScalar;
use crate::transcript::Transcript;

/// That `multiple` is the secret times `base`.
pub(crate) struct Claim {
    pub(crate) base: RistrettoPoint,
    pub(crate) multiple: RistrettoPoint,
}

/// Some claims about one secret, and a transcript that covers them and their context.
pub(crate) struct Statement<const N: usize> {
    transcript: Transcript,
    claims: [Claim; N],
}

/// The commitments are left out, since the verifier can work them out from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proof {
    challenge: RawScalar,
    response: RawScalar,
}

impl<const N: usize> Statement<N> {
    pub(crate) fn new(mut transcript: Transcript, claims: [Claim; N]) -> Self {
        let points = claims.iter().flat_map(|claim| [claim.base, claim.multiple]);
        transcript.points(points.map(Into::into));
        Self { transcript, claims }
    }

    pub(crate) fn prove(mut self, secret: &Scalar) -> Proof {
        let nonce = self.transcript.randomness(secret.as_bytes()).scalar();
        let commitments = self.claims.map(|claim| claim.base * *nonce);
        self.transcript.points(commitments.map(Into::into));
        let challenge = self.transcript.challenge();
        Proof {
            challenge: challenge.into(),
            response: (*nonce + challenge * secret).into(),
        }
    }

    pub(crate) fn is_proved_by(mut self, proof: &Proof) -> Result<bool, Error> {
        let (challenge, response) = (proof.challenge.decode()?, proof.response.decode()?);
        let commitments = self.claims.map(|Claim { base, multiple }| {
            RistrettoPoint::vartime_multiscalar_mul([response, -challenge], [base, multiple])
        });
        self.transcript.points(commitments.map(Into::into));
        Ok(self.transcript.challenge() == challenge)
    }
}
