//! The ciphers: the seal on signals, and the tunnel that stands in for WebRTC's own encryption.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, XChaCha20Poly1305};
use curve25519_dalek::MontgomeryPoint;
use serde::{Deserialize, Serialize};

use super::encode;
use crate::Error;

/// The first byte of every frame is one of these.
const SEALED: u8 = 0;
pub(super) const TUNNELLED: u8 = 1;

/// An endless supply of secret random bytes, from one secret seed.
pub(crate) struct Entropy(blake3::OutputReader);

impl Entropy {
    pub(crate) fn new(seed: [u8; 32]) -> Self {
        Self(blake3::Hasher::new_keyed(&seed).finalize_xof())
    }

    pub(crate) fn of_system() -> Result<Self, Error> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| Error::System(error.to_string()))?;
        Ok(Self::new(seed))
    }

    pub(crate) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.fill(&mut bytes);
        bytes
    }
}

/// Encrypts frames under one key. The layout is the same in every version of the protocol, so
/// that any two versions can trust what each says its version is.
pub(super) struct Seal(XChaCha20Poly1305);

impl Seal {
    pub(super) fn new(key: [u8; 32]) -> Self {
        Self(XChaCha20Poly1305::new(&key.into()))
    }

    pub(super) fn close(&self, version: u16, nonce: [u8; 24], msg: &[u8]) -> Vec<u8> {
        let [high, low] = version.to_be_bytes();
        let aad = &[SEALED, high, low][..];
        let sealed = self.0.encrypt(&nonce.into(), Payload { msg, aad });
        [aad, &nonce, &sealed.expect("frames are short")].concat()
    }

    /// The sender's version and message, if the frame was sealed under this key.
    pub(super) fn open(&self, frame: &[u8]) -> Option<(u16, Vec<u8>)> {
        let (aad @ &[_, high, low], rest) = frame.split_first_chunk()?;
        let (&nonce, msg) = rest.split_first_chunk::<24>()?;
        let message = self.0.decrypt(&nonce.into(), Payload { msg, aad }).ok()?;
        Some((u16::from_be_bytes([high, low]), message))
    }
}

/// An X25519 public key made for one conversation. Whoever signs it is speaking now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Challenge(pub(super) [u8; 32]);

/// The secret half of a [`Challenge`].
pub(super) struct Exchange {
    secret: [u8; 32],
    pub(super) challenge: Challenge,
}

impl Exchange {
    pub(super) fn new(secret: [u8; 32]) -> Self {
        let challenge = Challenge(MontgomeryPoint::mul_base_clamped(secret).to_bytes());
        Self { secret, challenge }
    }

    /// The secret that only we and the maker of `theirs` can work out.
    pub(super) fn shared(&self, theirs: Challenge) -> [u8; 32] {
        MontgomeryPoint(theirs.0).mul_clamped(self.secret).0
    }

    /// Our end of the tunnel for one call.
    pub(super) fn tunnel(&self, theirs: Challenge, call: u64) -> Tunnel {
        let shared = self.shared(theirs);
        let direction = |from: Challenge, to: Challenge| {
            let key = blake3::derive_key("parlor link tunnel", &encode(&(shared, from, to, call)));
            Direction {
                cipher: ChaCha20Poly1305::new(&key.into()),
                count: 0,
            }
        };
        Tunnel {
            out: direction(self.challenge, theirs),
            back: direction(theirs, self.challenge),
        }
    }
}

/// Carries a link's packets along a route, so that nobody between, even with the invite, can
/// read, forge, repeat, drop or reorder one unnoticed.
pub(super) struct Tunnel {
    out: Direction,
    back: Direction,
}

struct Direction {
    cipher: ChaCha20Poly1305,
    count: u128,
}

impl Direction {
    fn nonce(&self) -> chacha20poly1305::Nonce {
        let [nonce @ .., _, _, _, _] = self.count.to_le_bytes();
        nonce.into()
    }
}

impl Tunnel {
    pub(super) fn wrap(&mut self, packet: &[u8]) -> Vec<u8> {
        let sealed = self.out.cipher.encrypt(&self.out.nonce(), packet);
        self.out.count += 1;
        [&[TUNNELLED][..], &sealed.expect("packets are short")].concat()
    }

    /// The packet in `frame`, if it is the very next one that the other end sent.
    pub(super) fn unwrap(&mut self, frame: &[u8]) -> Option<Vec<u8>> {
        let sealed = frame.strip_prefix(&[TUNNELLED])?;
        let packet = self.back.cipher.decrypt(&self.back.nonce(), sealed).ok()?;
        self.back.count += 1;
        Some(packet)
    }
}
