//! Parlor in a browser.
