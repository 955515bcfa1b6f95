//! The hash by which peers prove that they agree.

use std::fmt;

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};

/// A blake3 hash of a value in its canonical encoding, postcard. Prints as 64 hex digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hash(pub [u8; 32]);

impl Hash {
    /// Hashes `value`. Hashes made for different `purpose`s never collide.
    pub fn of(purpose: &str, value: &impl Serialize) -> Self {
        let bytes = postcard::to_stdvec(&(purpose, value)).expect("hashed values encode");
        Self(blake3::hash(&bytes).into())
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&HEXLOWER.encode(&self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{self:.8}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hash_is_blake3_of_the_postcard_encoding() {
        let expected = blake3::hash(&[2, b'h', b'i', 0xac, 0x02]);
        assert_eq!(Hash::of("hi", &300_u32).to_string(), expected.to_string());
    }
}
