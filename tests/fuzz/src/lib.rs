//! What the targets share.

use libfuzzer_sys::arbitrary::{self, Arbitrary};

/// A change to a true message. Random bytes would seldom get past its first field.
#[derive(Arbitrary, Debug)]
pub struct Splice {
    at: u16,
    removed: u8,
    inserted: Vec<u8>,
}

impl Splice {
    pub fn apply(&self, bytes: &mut Vec<u8>) {
        let start = usize::from(self.at) % (bytes.len() + 1);
        let end = bytes.len().min(start + usize::from(self.removed));
        bytes.splice(start..end, self.inserted.iter().copied());
    }

    /// `value` as it is read after the change, if it can be.
    pub fn forge<T: serde::Serialize + serde::de::DeserializeOwned>(&self, value: &T) -> Option<T> {
        let mut bytes = postcard::to_stdvec(value).expect("it encodes");
        self.apply(&mut bytes);
        postcard::from_bytes(&bytes).ok()
    }
}
