//! Whether the coach is right, and how long it takes.
//!
//! `cargo bench -p parlor-coach -- [GAME [N]]` reviews N games with a planted blunder, N between unequal
//! bots and N between equal ones, for each game or for one. `tactics` in place of a game tries N of the
//! positions with a forced win: of the full set if `PARLOR_REFERENCE` names its folder, else the sample.

mod bands;
#[path = "../../tests/coach/games.rs"]
mod games;
#[path = "../../tests/coach/tactics.rs"]
mod tactics;

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use games::{Game, Planted};
use parlor_coach::{Coach, Decision, Finding, Review, Transcript};
use parlor_gomoku::second::Gomoku;
use parlor_mahjong::second::Mahjong;
use parlor_pool::hall::Hall;
use parlor_rules::Level::{Easy, Hard, Medium};
use parlor_rules::{Bot, Level, Untimed};
use tactics::Verdict;

/// The level of gomoku's eight that stands in for the hard bot, which takes ten seconds over a game.
const STRONG_GOMOKU: u8 = 6;
/// The levels are put in order by a round of mahjong, and also by a single hand, which is far harder.
const HANDS_IN_A_ROUND: u8 = 4;
/// The win chances were fitted on lower seeds.
const FIRST_SEED: u64 = 10_000;

#[derive(Default)]
struct Figures {
    /// For each trial, whether it came out right.
    blunders_found: Vec<bool>,
    levels_ordered: Vec<bool>,
    levels_ordered_by_one_hand: Vec<bool>,
    /// Each stated chance of winning, and whether the seat won.
    forecasts: Vec<(f64, bool)>,
    times: Vec<Duration>,
    first_moment: Duration,
    longest_step: Duration,
}

impl Figures {
    fn review(&mut self, mut coach: Coach) -> Review {
        let (mut spent, mut has_moment) = (Duration::ZERO, false);
        while !coach.is_done() {
            let start = processor_time();
            coach.step();
            let step = processor_time() - start;
            (spent, self.longest_step) = (spent + step, self.longest_step.max(step));
            let mut decisions = coach.review().decisions().iter();
            if !has_moment && decisions.any(|it| it.verdict.is_fault()) {
                (has_moment, self.first_moment) = (true, self.first_moment.max(spent));
            }
        }
        self.times.push(spent);
        coach.finish()
    }

    fn find<R: Bot>(&mut self, planted: Planted<R>, coach: fn(Transcript<R>) -> Coach) {
        let Planted { game, seat, turn } = planted;
        let review = self.review(coach(game.transcript));
        let is_found = review.moments(seat).iter().any(|it| it.turn == turn);
        self.blunders_found.push(is_found);
    }

    /// Chances are for players of equal strength, so the game must be between such.
    fn forecast<R: Bot>(&mut self, game: Game<R>, coach: fn(Transcript<R>) -> Coach) {
        let review = self.review(coach(game.transcript));
        let forecast = |decision: &Decision<Finding>| match &decision.finding {
            // Nobody is the only winner of a drawn hand.
            Finding::Mahjong(it) => (it.played.win_percent, game.winners == [decision.seat]),
            _ => (decision.value, game.winners.contains(&decision.seat)),
        };
        self.forecasts
            .extend(review.decisions().iter().map(forecast));
    }

    fn print(&self, game: &str) {
        let share = |trials: &[bool]| {
            let right = trials.iter().filter(|&&it| it).count();
            format!("{right} of {}", trials.len())
        };
        println!("{game}");
        println!(
            "  planted blunders among the moments: {}",
            share(&self.blunders_found)
        );
        println!(
            "  levels in order of accuracy: {}",
            share(&self.levels_ordered)
        );
        if !self.levels_ordered_by_one_hand.is_empty() {
            let by_one_hand = share(&self.levels_ordered_by_one_hand);
            println!("  the same by a single hand: {by_one_hand}");
        }
        bands::print(&self.forecasts);
        let longest = self.times.iter().max().copied().unwrap_or_default();
        let mean = self.times.iter().sum::<Duration>() / self.times.len().max(1) as u32;
        println!("  a review takes {mean:.1?}, and at most {longest:.1?}");
        println!("  the first moment at most {:.1?}", self.first_moment);
        println!("  the longest step {:.1?}", self.longest_step);
    }
}

/// Whether the seats' accuracies are in the order of their `levels`.
fn is_ordered(review: &Review, levels: &[Level]) -> bool {
    let seats = || review.seats().zip(levels);
    let is_above = |one, other| review.accuracy(one) > review.accuracy(other);
    seats()
        .all(|(one, level)| seats().all(|(other, weaker)| weaker >= level || is_above(one, other)))
}

/// This thread's time on a processor, so that a busy machine does not count. Where the system does not
/// tell it, the time by the clock.
fn processor_time() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    let stats = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = stats.split(' ').next().and_then(|it| it.parse().ok());
    nanoseconds.map_or_else(|| START.elapsed(), Duration::from_nanos)
}

/// Neighbouring levels, with each in each seat by turns.
fn pair(seed: u64) -> [Level; 2] {
    [
        [Easy, Medium],
        [Medium, Hard],
        [Medium, Easy],
        [Hard, Medium],
    ][seed as usize % 4]
}

fn gomoku(count: usize, figures: &mut Figures) {
    let coach = |game| Coach::of_gomoku(&game);
    let planted = (FIRST_SEED..).filter_map(|seed| games::gomoku_blunder(seed, STRONG_GOMOKU));
    planted.take(count).for_each(|it| figures.find(it, coach));
    for seed in (FIRST_SEED..).take(count) {
        let levels = pair(seed);
        let game = games::play::<Gomoku>(&Default::default(), seed, |_, seat, view, seed| {
            let mut view = view.clone();
            if levels[seat.index()] == Hard {
                view.options.medium = games::gomoku_at(STRONG_GOMOKU).medium;
            }
            Gomoku::think(&view, levels[seat.index()].min(Medium), seed, &Untimed)
        });
        let review = figures.review(coach(game.transcript));
        figures.levels_ordered.push(is_ordered(&review, &levels));
        let even = games::between::<Gomoku>(&Default::default(), seed, &[Medium; 2]);
        figures.forecast(even, coach);
    }
}

fn pool(count: usize, figures: &mut Figures) {
    let planted = (FIRST_SEED..).filter_map(|seed| games::pool_blunder(seed, Hard));
    planted
        .take(count)
        .for_each(|it| figures.find(it, Coach::of_pool));
    for seed in (FIRST_SEED..).take(count) {
        let game = games::between::<Hall>(&Default::default(), seed, &pair(seed));
        let review = figures.review(Coach::of_pool(game.transcript));
        figures
            .levels_ordered
            .push(is_ordered(&review, &pair(seed)));
        let even = games::between::<Hall>(&Default::default(), seed, &[Medium; 2]);
        figures.forecast(even, Coach::of_pool);
    }
}

fn mahjong(count: usize, figures: &mut Figures) {
    let planted = (FIRST_SEED..).filter_map(|seed| games::mahjong_blunder(seed, Hard));
    planted
        .take(count)
        .for_each(|it| figures.find(it, Coach::of_mahjong));
    for seed in (FIRST_SEED..).take(count) {
        let mut levels = [Easy, Medium, Hard, Hard];
        levels.rotate_left(seed as usize % 4);
        let [by_round, by_hand] = [HANDS_IN_A_ROUND, 1].map(|hands| {
            let game = games::between::<Mahjong>(&games::hands(hands), seed, &levels);
            is_ordered(&figures.review(Coach::of_mahjong(game.transcript)), &levels)
        });
        figures.levels_ordered.push(by_round);
        figures.levels_ordered_by_one_hand.push(by_hand);
        let even = games::between::<Mahjong>(&games::hands(1), seed, &[Hard; 4]);
        figures.forecast(even, Coach::of_mahjong);
    }
}

fn tactics(count: usize) {
    let folder = env::var_os("PARLOR_REFERENCE").map(|it| PathBuf::from(it).join("gomoku"));
    let tactics = tactics::read(&folder.unwrap_or_else(tactics::sample));
    let verdicts = Vec::from_iter(tactics.iter().take(count).map(tactics::play_in_the_corner));
    println!("tactics");
    for verdict in [Verdict::Marked, Verdict::StillWon, Verdict::Missed] {
        let count = verdicts.iter().filter(|&&it| it == verdict).count();
        println!("  {verdict:?}: {count}");
    }
    for (tactic, _) in tactics
        .iter()
        .zip(verdicts)
        .filter(|it| it.1 == Verdict::Missed)
    {
        println!("  {} was missed", tactic.id);
    }
}

fn main() {
    let mut arguments = env::args().skip(1).filter(|it| it != "--bench");
    let only = arguments.next();
    let count = arguments
        .next()
        .map_or(100, |it| it.parse().expect("N is a number"));
    let is_wanted = |name: &str| only.as_ref().is_none_or(|only| only == name);
    let trials: [(_, fn(_, &mut _)); _] =
        [("gomoku", gomoku), ("pool", pool), ("mahjong", mahjong)];
    for (game, trial) in trials.into_iter().filter(|(game, _)| is_wanted(game)) {
        let mut figures = Figures::default();
        trial(count, &mut figures);
        figures.print(game);
    }
    if is_wanted("tactics") {
        tactics(count);
    }
}
