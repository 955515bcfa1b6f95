//! The coach's verdicts on games whose faults are known, and its puzzles and ratings.

mod frozen;
mod games;
mod gomoku;
mod ladder;
mod mahjong;
mod pool;
mod proof;
mod puzzles;
mod setups;
mod tactics;
