//! What every Parlor game has in common.
