//! Pieces that lie face down.
//!
//! Shared state holds only where a piece lies. What it shows is known to the seat that it was dealt
//! to, and to everyone once an action opens it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A position in the shuffled pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot(pub u16);

/// Which piece it is: its position before the shuffle. No two pieces have the same face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Face(pub u16);

/// The faces that someone knows.
pub type Faces = BTreeMap<Slot, Face>;
