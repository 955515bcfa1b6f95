//! Lockstep play of any game among peers, with no sockets.
