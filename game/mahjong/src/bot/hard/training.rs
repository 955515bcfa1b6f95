//! Fitting the hard bot's weights to its own games. It is outside the promise to programs.

mod descent;
mod guesses;
mod policy;
mod self_play;

pub use super::weights::Weights;
pub use self_play::Game;

impl Weights {
    /// These weights, fitted further to `games`. `report` is given a line on each part.
    pub fn fitted_to(&self, games: &[Game], mut report: impl FnMut(String)) -> Self {
        let mut weights = self.clone();
        guesses::fit_tiles(&mut weights, games, &mut report);
        guesses::fit_pace(&mut weights, games, &mut report);
        policy::fit_terms(&mut weights, games, &mut report);
        weights
    }
}
