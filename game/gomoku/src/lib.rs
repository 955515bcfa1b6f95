//! The game of gomoku.
