//! Finds a table's peers and keeps a WebRTC link to each.
