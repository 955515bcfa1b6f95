//! Drives the real window by pointer and keyboard, on a display of its own.
//!
//! Needs `Xvfb`, `xdotool` and a Vulkan driver, for which Mesa's software one will do.

mod big_screen;
mod company;
mod friend;
mod games;
mod gomoku;
mod guest;
mod harness;
mod mahjong;
mod party;
mod party_controls;
mod peer;
mod pool;
mod records;
mod review;
mod screens;
mod silence;
#[path = "../sounds/mod.rs"]
mod sounds;
mod tour;
