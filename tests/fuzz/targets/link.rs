//! Invites, adverts, signals, frames and packets, from a stranger and from an invited peer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parlor_link::fuzz(bytes));
