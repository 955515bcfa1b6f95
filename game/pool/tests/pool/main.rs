//! Pool as its callers see it.

mod bots;
mod reference;
