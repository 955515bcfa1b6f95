//! Weighs each decision against the hard bot's, in expected points.
//!
//! The judge is given a seat's own view and its action, so no hidden tile can reach a verdict.

use std::collections::VecDeque;

use parlor_mahjong::{Action, Appraisal, Claim, Mahjong, View, payments, second};
use parlor_rules::{Bot, Level, Seat, Seed, Untimed};
use parlor_table::Play;

use super::{Choice, Finding, Prospect, Reason};
use crate::chance::{Forecast, WEIGHTS};
use crate::judge::{Decision, Judge};
use crate::scale::{Scale, Verdict};

/// What a hand costs, on average, a seat that does not win it.
const POINTS_FOR_LOSING: f64 = 14.0;
/// What dealing in costs beyond that, with the seat's own lost chance to win.
const POINTS_FOR_DEALING_IN: f64 = 20.0;

/// An ordinary [`Appraisal::value`], and what is added to one since even a hopeless hand can win.
const USUAL_VALUE: f64 = 15.0;
const LEAST_VALUE: f64 = 1.0;

pub(crate) struct TileJudge(VecDeque<Play<second::Mahjong>>);

impl TileJudge {
    pub(crate) fn new(plays: Vec<Play<second::Mahjong>>) -> Self {
        let open = plays.into_iter().filter(|it| is_open(&it.view.base));
        Self(open.collect())
    }
}

/// Whether the seat has a choice, and the recording shows its tiles. It does not in a void hand.
fn is_open(view: &View) -> bool {
    let mut held = view.own().into_iter().flat_map(|own| &own.held);
    view.legal.len() > 1 && held.all(|piece| piece.tile.is_some_and(|tile| !tile.is_flower()))
}

/// Each seat's points from the hands so far. Penalties are neither luck nor skill.
pub(crate) fn winnings(view: &second::View) -> [i32; 4] {
    let results = view.base.board.results();
    std::array::from_fn(|seat| results.clone().map(|it| it.payments.0[seat]).sum())
}

impl Judge for TileJudge {
    type Finding = Finding;

    fn work_left(&self) -> usize {
        self.0.len()
    }

    fn step(&mut self) -> Option<Decision<Finding>> {
        let play = self.0.pop_front()?;
        let (seat, so_far, view) = (play.seat, winnings(&play.view), play.view.base);
        let played = prospect(&view, seat, &play.action)?;
        let advice = Mahjong::think(&view, Level::Hard, Seed::from(0), &Untimed);
        let best = match choice(&view, &advice)? == played.choice {
            true => played,
            false => prospect(&view, seat, &advice)?,
        };
        let (best, loss, verdict) = match best.points - played.points {
            ..=0.0 => (played, 0.0, Verdict::Best),
            loss => (best, loss, Scale::Score.verdict(loss)),
        };
        Some(Decision {
            turn: play.turn,
            seat,
            value: f64::from(so_far[seat.index()]) + played.points,
            loss,
            verdict,
            counts: true,
            finding: Finding {
                view,
                played,
                best,
                reason: reason(&played, &best, verdict),
            },
        })
    }
}

fn choice(view: &View, action: &Action) -> Option<Choice> {
    Some(match *action {
        Action::Discard(slot) => Choice::Discard(view.held_tile(slot)?),
        Action::Pass => Choice::Pass,
        Action::Claim(claim) => Choice::Call(claim),
        Action::Chow([one, other]) => {
            let mut tiles = [view.held_tile(one)?, view.held_tile(other)?];
            tiles.sort();
            Choice::ChowWith(tiles)
        }
        Action::ConcealedKong(_) | Action::AddedKong(_) => Choice::Call(Claim::Kong),
        Action::Win(_) => Choice::Call(Claim::Win),
        _ => return None,
    })
}

fn prospect(view: &View, seat: Seat, action: &Action) -> Option<Prospect> {
    let choice = choice(view, action)?;
    if choice == Choice::Call(Claim::Win) {
        return Some(Prospect {
            choice,
            win_percent: 100.0,
            danger_percent: 0.0,
            distance: None,
            aim: None,
            points: prize(view, seat)?.into(),
        });
    }
    let appraisal = Appraisal::of(view, action)?;
    let chance = clues(&appraisal).percent(&WEIGHTS.mahjong) / 100.0;
    let danger = f64::from(appraisal.danger);
    Some(Prospect {
        choice,
        win_percent: 100.0 * chance,
        danger_percent: 100.0 * danger,
        distance: appraisal.distance,
        aim: appraisal.aim,
        points: chance * Scale::POINTS_AT_STAKE
            - POINTS_FOR_LOSING
            - danger * POINTS_FOR_DEALING_IN,
    })
}

fn clues(appraisal: &Appraisal) -> Forecast {
    let value = (f64::from(appraisal.value) + LEAST_VALUE) / USUAL_VALUE;
    Forecast::Open(vec![1.0, value.ln()])
}

/// The seat's chance of winning the hand after this choice; `None` if it is a win, or is not judged.
pub fn forecast(play: &Play<second::Mahjong>) -> Option<Forecast> {
    let view = Some(&play.view.base).filter(|view| is_open(view))?;
    choice(view, &play.action).filter(|&it| it != Choice::Call(Claim::Win))?;
    Some(clues(&Appraisal::of(view, &play.action)?))
}

/// What the seat is paid for winning on the tile on offer or just drawn. The fan for a rare occasion,
/// such as robbing a kong, are not counted, but the hand is never worth less than the minimum.
fn prize(view: &View, seat: Seat) -> Option<i32> {
    let offer = view.board.phase.offer();
    let (tile, waits) = match offer {
        Some(offer) => (offer.tile, view.waits()),
        None => {
            let drawn = view.board.drawn(seat)?;
            (drawn.tile?, view.waits_after(drawn.slot))
        }
    };
    let wait = waits.into_iter().find(|wait| wait.tile == tile)?;
    let fan = offer.map_or(wait.self_drawn, |_| wait.on_discard);
    let points = fan.max(view.options.minimum.points()) + view.own()?.flowers.len() as u16;
    Some(payments(seat, offer.map(|offer| offer.from), points)[seat])
}

fn reason(played: &Prospect, best: &Prospect, verdict: Verdict) -> Reason {
    let risked = (played.danger_percent - best.danger_percent) * POINTS_FOR_DEALING_IN;
    let slowed = (best.win_percent - played.win_percent) * Scale::POINTS_AT_STAKE;
    match played.distance.zip(best.distance) {
        _ if !verdict.is_fault() => Reason::Sound,
        _ if best.choice == Choice::Call(Claim::Win) => Reason::MissedWin,
        _ if risked > slowed => Reason::Dangerous,
        Some((played, best)) if played > best => Reason::Further { played, best },
        _ => Reason::Narrower,
    }
}
