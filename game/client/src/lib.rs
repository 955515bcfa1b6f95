//! Parlor's window: screens, the three tables and sound.
