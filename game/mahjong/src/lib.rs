//! Chinese Official mahjong (MCR): tiles, the 81 fan, the table and its bots.
//!
//! [`Mahjong`] is a match. A screen or a bot sees it as a [`View`] and answers with one of the
//! view's legal [`Action`]s. The [`second`] edition adds options to it. A [`Hand`]
//! can also be scored by itself:
//!
//! ```
//! use parlor_mahjong::{Fan, TypedHand};
//!
//! let (hand, win) = "[678s] 147m 25p 369s 22z + 8p".parse::<TypedHand>()?.won()?;
//! let score = hand.score(&win).expect("the hand is complete");
//! assert_eq!(score.fan(), [(Fan::KnittedStraight, 1)]);
//! assert_eq!(score.points(), 12);
//! # Ok::<(), parlor_mahjong::HandError>(())
//! ```

#![deny(clippy::float_arithmetic)]

mod bot;
pub mod botzone;
mod fan;
mod hand;
mod notation;
mod rule_book;
mod score;
mod shanten;
mod table;
mod tile;
mod tiles;

#[doc(hidden)]
pub use bot::{Appraisal, training};
pub use bot::{NearHand, Suggestion};
pub use fan::Fan;
pub use hand::{Hand, HandError, Meld, MeldKind, Win};
pub use notation::{TypedHand, parse_tiles};
pub use rule_book::RuleBook;
pub use score::{BookScore, Score};
pub use table::{
    Action, Board, BySeat, Claim, ClaimedTile, Clocks, Discard, HandEvent, HandResult, LaidMeld,
    Mahjong, Minimum, Offence, OfferedTile, Options, Outcome, Penalty, Phase, Piece, PlayerState,
    Refusal, Source, Standing, View, Wait, Wall, WallPosition, payments, second, winds,
};
pub use tile::{Dragon, Suit, Tile, TileKind, Wind, write_tiles};

// Earlier names, kept so that programs that use them still compile.
pub use self::{
    ClaimedTile as Fed, HandEvent as Event, OfferedTile as Offer, PlayerState as Player,
    WallPosition as WallPlace,
};
