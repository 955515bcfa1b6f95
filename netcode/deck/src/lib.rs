//! A shuffled deck that no single peer can read or steer.
