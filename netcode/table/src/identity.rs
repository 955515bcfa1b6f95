//! A peer is an Ed25519 key.

use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use parlor_rules::Hash;
use serde::{Deserialize, Serialize};

/// A peer's public key. Seats belong to it, wherever the peer connects from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub [u8; 32]);

impl PeerId {
    /// The peer that holds `key`.
    pub fn of(key: &SigningKey) -> Self {
        Self(key.verifying_key().to_bytes())
    }

    pub(crate) fn signed(self, statement: Hash, signature: &Signature) -> bool {
        VerifyingKey::from_bytes(&self.0)
            .and_then(|key| key.verify_strict(&statement.0, signature))
            .is_ok()
    }
}

pub(crate) fn sign(key: &SigningKey, statement: Hash) -> Signature {
    key.sign(&statement.0)
}

impl fmt::Debug for PeerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "peer {:.6}", Hash(self.0))
    }
}
