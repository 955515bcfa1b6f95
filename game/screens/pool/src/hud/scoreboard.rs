//! Who plays, what each has left to pot or has scored, and the racks won.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use parlor_pool::hall::{Ball, Balls, Group, Hall, Rack, View};
use parlor_pool::{Format, GuideLength, Team};
use parlor_rules::Seat;
use parlor_screen::{NAME_PLATE_HEIGHT, Players, TableHandle, name_plate};
use parlor_ui::canvas::Canvas;
use parlor_ui::footprint::{self, Role};
use parlor_ui::{theme, tr, widgets};

use crate::ball_set::BallSet;
use crate::displayed::DisplayedMatch;
use crate::layout::HudLayout;
use crate::preferences::Preferences;
use crate::words;

const WIDEST_TROUGH: f32 = 189.0;
const TROUGH_HEIGHT: f32 = 34.0;
const SCORE_WIDTH: f32 = 72.0;

struct Scoreboard<'a> {
    /// The match before the shot that is rolling, if one is.
    view: &'a View,
    /// The match as far as the referee has spoken.
    judged: &'a View,
    /// The rack, less the balls that have been seen to drop.
    rack: Rack,
    players: &'a Players,
    set: BallSet,
}

pub(super) fn draw_scoreboard(
    (canvas, preferences): (Res<Canvas>, Res<Preferences>),
    displayed: Res<DisplayedMatch>,
    table: TableHandle<Hall>,
) {
    let view = &displayed.view;
    if view.is_practice() {
        return;
    }
    let board = Scoreboard {
        view,
        judged: displayed.judged().unwrap_or(view),
        rack: displayed.rack(),
        players: table.players(),
        set: BallSet {
            variant: view.rack.variant,
            is_clear: preferences.clear_balls,
        },
    };
    let window = canvas.rect();
    let beside_menu = window.width() - theme::MARGIN - theme::CORNER;
    if HudLayout::new(&canvas).is_tall {
        let trough = (window.width() - SCORE_WIDTH) / 2.0 - theme::MARGIN - theme::GAP;
        let plates = canvas.hud("pool-teams", Align2::LEFT_TOP, (0.0, 0.0), |ui| {
            let width = (beside_menu - theme::GAP) / 2.0;
            ui.horizontal(|ui| Team::ALL.map(|team| board.plate(ui, team, width)));
        });
        // This row passes below the menu's button, so it is a panel of its own.
        let below = plates.response.rect.left_bottom() + vec2(0.0, 3.0);
        canvas.hud_at("pool-figures", Align2::LEFT_TOP, below, |ui| {
            ui.horizontal(|ui| board.figures(ui, trough, 38.0));
        });
    } else {
        let half = (beside_menu - SCORE_WIDTH) / 2.0 - 2.0 * theme::GAP;
        let trough = (0.45 * half).min(WIDEST_TROUGH);
        let width = (half - trough).min(290.0);
        let spare = 2.0 * (half - trough - width);
        let middle = window
            .center()
            .x
            .min(theme::MARGIN + (beside_menu + spare) / 2.0);
        canvas.hud_at(
            "pool-teams",
            Align2::CENTER_TOP,
            pos2(middle, window.top() + theme::MARGIN),
            |ui| {
                ui.horizontal(|ui| {
                    board.plate(ui, Team::First, width);
                    board.figures(ui, trough, NAME_PLATE_HEIGHT);
                    board.plate(ui, Team::Second, width);
                });
            },
        );
    }
}

impl Scoreboard<'_> {
    /// The plate of whoever is at the table for `team`, or is next to be.
    fn plate(&self, ui: &mut Ui, team: Team, width: f32) {
        let (view, seats) = (self.view, self.view.options.format.seats());
        let after = |seat: Seat, steps: u8| Seat((seat.0 + steps) % seats);
        let acting = view.awaited().unwrap_or(view.rack.shooter);
        let seat = after(acting, (Team::of(acting) != team).into());

        let is_doubles = view.options.format == Format::Doubles;
        let partner =
            is_doubles.then(|| tr!("pool-partner", name = self.players.name(after(seat, 2))));
        let length = view.options.guide(seat);
        let is_handicap = Seat::all(seats).any(|other| view.options.guide(other) != length);
        let guide = is_handicap.then(|| match length {
            GuideLength::None => tr!("pool-has-no-guide"),
            GuideLength::Short => tr!("pool-has-short-guide"),
            GuideLength::Full => tr!("pool-has-full-guide"),
        });
        let detail = words::listed([self.standing(team), guide, partner]);
        name_plate(
            ui,
            self.players.at(seat),
            &detail,
            view.awaited() == Some(seat),
            width,
        );
    }

    /// A team's group, its fouls running, or the snookers that it needs.
    fn standing(&self, team: Team) -> Option<String> {
        let rack = &self.view.rack;
        let (fouls, snookers) = (rack.fouls[team.index()], rack.snookers_needed(team));
        match rack.group(team) {
            _ if rack.variant.is_rotation() => {
                (fouls > 0).then(|| tr!("pool-fouls", fouls = fouls))
            }
            _ if rack.variant.is_snooker() => {
                (snookers > 0).then(|| tr!("pool-snookers-needed", snookers = snookers))
            }
            // The row of balls shows the group too, and nothing else names the partner.
            _ if self.view.options.format == Format::Doubles => None,
            None => Some(tr!("pool-open-table")),
            Some(Group::Solids) => Some(tr!("pool-solids")),
            Some(Group::Stripes) => Some(tr!("pool-stripes")),
        }
    }

    /// A trough for each team, with the score between them. The balls of a rotation game are nobody's,
    /// so they have one trough, with any score beside it.
    fn figures(&self, ui: &mut Ui, trough_width: f32, height: f32) {
        let [first, score, second] = [trough_width, SCORE_WIDTH, trough_width].map(|width| {
            ui.allocate_exact_size(vec2(width, height), Sense::hover())
                .0
        });
        let whole = first.union(second);
        footprint::claim(ui, "the score", whole, Role::Notice);
        if self.rack.variant.is_rotation() {
            let (row, score) = whole.split_left_right_at_x(whole.max.x - SCORE_WIDTH);
            let is_race = words::race(&self.view.options).is_some();
            let slots = Vec::from_iter(self.rack.variant.balls().iter().map(Some));
            self.balls(
                ui,
                &slots,
                paint_trough(ui, if is_race { row } else { whole }),
            );
            return self.score(ui, score);
        }
        for (team, rect) in Team::ALL.into_iter().zip([first, second]) {
            let trough = paint_trough(ui, rect);
            match self.rack.variant.is_snooker() {
                true => self.points(ui, team, trough),
                false => self.balls(ui, &self.slots_of(team), trough),
            }
        }
        self.score(ui, score);
    }

    /// A team's seven balls, and the 8 once they are down. The slots are empty on an open table.
    fn slots_of(&self, team: Team) -> Vec<Option<Ball>> {
        let Some(balls) = self.rack.group(team).map(Group::balls) else {
            return vec![None; 7];
        };
        let mut slots = Vec::from_iter(balls.iter().map(Some));
        if (balls - self.rack.down()).is_empty() {
            slots[3] = Some(Ball::EIGHT);
        }
        slots
    }

    /// A row of balls, with only a trace of those that are down.
    fn balls(&self, ui: &Ui, slots: &[Option<Ball>], trough: Rect) {
        let (rack, painter) = (&self.rack, ui.painter());
        let pitch = ((trough.width() - 12.0) / slots.len() as f32).min(25.0);
        for (index, ball) in slots.iter().enumerate() {
            let centre = trough.center()
                + vec2(pitch * (index as f32 + 0.5 - slots.len() as f32 / 2.0), 0.0);
            painter.circle_filled(centre, 0.46 * pitch, theme::SUNKEN);
            match *ball {
                Some(ball) if rack.down().contains(ball) => {
                    painter.text(
                        centre,
                        Align2::CENTER_CENTER,
                        ball.number(),
                        theme::text(11.0),
                        theme::EDGE,
                    );
                }
                Some(ball) => self.set.paint(painter, centre, 0.46 * pitch, ball),
                None => {}
            }
        }
    }

    /// A team's points in the frame and, if it is at the table, its break and the ball on.
    fn points(&self, ui: &Ui, team: Team, trough: Rect) {
        let (view, painter, inner) = (self.judged, ui.painter(), trough.shrink2(vec2(13.0, 0.0)));
        let points = view
            .finished
            .filter(|_| view != self.view)
            .map_or(view.rack.frame.points, |it| it.points);
        let (near, far) = match team {
            Team::First => (Align2::RIGHT_CENTER, Align2::LEFT_CENTER),
            Team::Second => (Align2::LEFT_CENTER, Align2::RIGHT_CENTER),
        };
        painter.text(
            near.pos_in_rect(&inner),
            near,
            points[team.index()],
            theme::strong(22.0),
            theme::IVORY,
        );
        if view.rack.team() != team {
            return;
        }
        let on = view.rack.balls_on();
        if view.current_break > 0 {
            let text = tr!("pool-break", points = view.current_break);
            painter.text(
                far.pos_in_rect(&inner),
                far,
                text,
                theme::strong(15.0),
                theme::BRASS,
            );
        } else if let Some(ball) = on.iter().next().filter(|_| on != Balls::COLOURS) {
            self.set.paint(
                painter,
                far.pos_in_rect(&inner.shrink2(vec2(5.0, 0.0))),
                11.0,
                ball,
            );
        }
    }

    fn score(&self, ui: &Ui, rect: Rect) {
        let (view, remaining) = (self.judged, self.judged.rack.points_remaining());
        let (figure, caption) = match (words::race(&view.options), view.rack.variant.is_snooker()) {
            (Some(_), true) => (
                words::score(view),
                tr!("pool-points-left", points = remaining),
            ),
            (None, true) => (remaining.to_string(), tr!("pool-remaining")),
            (Some(race), false) => (words::score(view), race),
            (None, false) => return,
        };
        let (painter, at) = (ui.painter(), rect.center() + vec2(0.0, 5.0));
        // The rug behind it has stripes.
        let backing = Rect::from_center_size(rect.center(), vec2(rect.width() - 4.0, 42.0));
        painter.rect_filled(backing, theme::RADIUS, widgets::glass().fill);
        painter.text(
            at,
            Align2::CENTER_BOTTOM,
            figure,
            theme::strong(21.0),
            theme::IVORY,
        );
        painter.text(
            at,
            Align2::CENTER_TOP,
            caption,
            theme::text(13.0),
            theme::MUTED,
        );
    }
}

fn paint_trough(ui: &Ui, room: Rect) -> Rect {
    let trough = Rect::from_center_size(room.center(), vec2(room.width(), TROUGH_HEIGHT));
    ui.painter().rect_filled(trough, 17, widgets::glass().fill);
    trough
}
