//! The game of pool.
