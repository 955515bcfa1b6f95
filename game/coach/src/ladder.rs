//! Rates a player against the bots, on Elo's scale: 400 points more are odds of 10 to 1.

use parlor_gomoku::second::{BotLevel, Options};
use parlor_rules::{Includes, Level, Seat};
use parlor_table::Charter;

use crate::editions::{Editions, FirstGomoku, Gomoku, Kind, Reviewable};

/// The easy bot's rating, in every game.
const EASY: f64 = 800.0;
// What each level gains on the one below, by the benchmarks in docs/performance.md.
const GOMOKU_STEPS: [f64; 7] = [325.0, 359.0, 338.0, 301.0, 264.0, 345.0, 366.0];
const MAHJONG_STEPS: [f64; 2] = [225.0, 71.0];
const POOL_STEPS: [f64; 2] = [636.0, 604.0];
/// A game counts this much of what the next one does, so half as much after 23 more.
const FADING: f64 = 0.97;

/// One game's bots, the weakest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Ladder(Vec<Rung>);

/// One of a game's bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    /// The level that it is seated at.
    pub level: Level,
    /// In gomoku, which of the eight it is.
    pub number: Option<BotLevel>,
    /// How well it plays.
    pub rating: f64,
}

/// A finished game of one person against bots.
#[derive(Clone, Debug, PartialEq)]
pub struct Bout {
    /// Each bot's rating.
    opponents: Vec<f64>,
    /// The person's share of the win, from 0 to 1.
    score: f64,
}

impl Ladder {
    /// For the game with these options, if the coach knows it.
    pub fn of<G: Reviewable>(options: &G::Options) -> Option<Self> {
        let plain = || Vec::from(Level::ALL.map(|level| (level, None)));
        let numbered = |number| match number {
            BotLevel::EASY => (Level::Easy, Some(number)),
            BotLevel::HARD => (Level::Hard, Some(number)),
            _ => (Level::Medium, Some(number)),
        };
        let (bots, steps) = match Kind::of::<G>(options)? {
            Kind::Gomoku => (BotLevel::all().map(numbered).collect(), &GOMOKU_STEPS[..]),
            Kind::Mahjong => (plain(), &MAHJONG_STEPS[..]),
            Kind::Pool => (plain(), &POOL_STEPS[..]),
        };
        let rung = |(below, (level, number))| Rung {
            level,
            number,
            rating: EASY + steps.iter().take(below).sum::<f64>(),
        };
        Some(Self(bots.into_iter().enumerate().map(rung).collect()))
    }

    /// The bot that is nearest to a player's rating. For one who has none, it is the easiest.
    pub fn fitting(&self, rating: Option<f64>) -> Rung {
        let gap = |rung: &Rung| (rung.rating - rating.unwrap_or(EASY)).abs();
        let nearest = self
            .0
            .iter()
            .min_by(|one, other| gap(one).total_cmp(&gap(other)));
        *nearest.expect("every game has bots")
    }
}

impl Rung {
    /// The options of a table at which its level plays as this bot, unless the usual ones do.
    pub fn options<G: Reviewable>(&self) -> Option<G::Options> {
        let mut options = Options::default();
        options.medium = self
            .number
            .filter(|&it| it != options.bot_level(self.level))?;
        Some(<G as Includes<Gomoku>>::wrap_options(options))
    }
}

impl Bout {
    /// The game as `seat` played it. It is `None` if another person was in it, or if it was in teams.
    pub fn of<G: Reviewable>(
        charter: &Charter<G::Options>,
        seat: Seat,
        winners: &[Seat],
    ) -> Option<Self> {
        let (options, seats) = (&charter.options, charter.seats.len());
        if Kind::of::<G>(options)? == Kind::Pool && seats != 2 {
            return None;
        }
        let Ladder(rungs) = Ladder::of::<G>(options)?;
        let gomoku = Editions::<FirstGomoku, Gomoku>::options::<G>(options);
        let rating = |level| {
            let is_it = |rung: &&Rung| match gomoku {
                Some(options) => rung.number == Some(options.bot_level(level)),
                None => rung.level == level,
            };
            Some(rungs.iter().find(is_it)?.rating)
        };
        let others = (0..)
            .map(Seat)
            .zip(&charter.seats)
            .filter(|it| it.0 != seat);
        Some(Self {
            opponents: others
                .map(|(_, it)| rating(it.bot?))
                .collect::<Option<_>>()?,
            score: match winners.len() {
                0 => 1.0 / seats as f64,
                count => f64::from(winners.contains(&seat)) / count as f64,
            },
        })
    }

    /// The rating at which a player would expect to score what they did in `bouts`, the latest first.
    ///
    /// A draw with the easy bot is counted too, or else a player who had won every game would have none.
    pub fn rating(bouts: &[Self]) -> Option<f64> {
        let draw = Self {
            opponents: vec![EASY],
            score: 0.5,
        };
        let surplus = |rating| {
            let weights = std::iter::successors(Some(1.0), |weight| Some(weight * FADING));
            let weighed = bouts.iter().zip(weights).chain([(&draw, 1.0)]);
            weighed
                .map(|(bout, weight)| weight * (bout.score - bout.expected(rating)))
                .sum::<f64>()
        };
        let (mut low, mut high) = (0.0_f64, 4000.0);
        while high - low > 0.1 {
            match low.midpoint(high) {
                middle if surplus(middle) > 0.0 => low = middle,
                middle => high = middle,
            }
        }
        (!bouts.is_empty()).then_some(low.round())
    }

    fn expected(&self, rating: f64) -> f64 {
        let odds_against = |opponent: &f64| 10_f64.powf((opponent - rating) / 400.0);
        1.0 / (1.0 + self.opponents.iter().map(odds_against).sum::<f64>())
    }
}
