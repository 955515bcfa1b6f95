//! The game of mahjong.
