//! The cue games' tables, the first game and practice.

use parlor_player::games::AnyGame;

use super::{Tour, take_tour};
use crate::pool::tap_with;

fn tap(tour: &mut Tour) {
    let power_bar = tour.name("pool-power");
    tap_with(&mut tour.window, &power_bar);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_foul_break_and_a_foul_under_wpa_rules_fit() {
    take_tour("play pool --rules wpa --hot-seat --name NAME", |tour| {
        tour.inspect("pool", "pool-power");
        tour.look_into("pool-help", "pool-clear-balls");
        tour.click("pool-spin");
        tour.inspect("pool-spin", "pool-centre");
        tour.click("pool-spin");
        tap(tour);
        tour.inspect("pool-foul-break", "choice 3");
        tour.click("choice 0");
        tap(tour);
        tour.inspect("pool-foul", "pool-call-safety");
        tour.click("pool-camera");
        tour.inspect("pool-behind", "pool-call-safety");
        tour.look_into("menu-title", "pool-resign");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_miss_at_snooker_fits() {
    take_tour(
        "play pool --variant snooker --hot-seat --name NAME",
        |tour| {
            tour.inspect("snooker", "pool-power");
            tour.click("pool-zoom");
            tap(tour);
            tour.inspect("snooker-miss", "choice 2");
        },
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_foul_in_a_race_at_ten_ball_leaves_room_for_the_calls() {
    take_tour(
        "play pool --variant 10-ball --race 3,2 --hot-seat --name NAME",
        |tour| {
            tap(tour);
            tour.inspect("ten-ball-foul", "pool-calling");
        },
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_a_friend_the_chat_and_the_reactions_fit() {
    take_tour("host pool --json --name NAME", |tour| {
        let _guest = tour.start_with_guest::<AnyGame>();
        tour.inspect("pool-company", "ball 0");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_game_fits() {
    take_tour("", |tour| {
        tour.click_all(&["lesson-open: pool", "pool-first-game"]);
        tour.inspect("pool-guide", "pool-first-shoot");
        tap(tour);
        let in_hand = format!("*{}", tour.name("pool-first-hand"));
        tour.inspect("pool-guide-in-hand", &in_hand);
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn practice_and_its_drills_fit() {
    take_tour("", |tour| {
        tour.click("home-practice: pool");
        tour.inspect("practice", "pool-shoot");
        tour.look_into("pool-paste", "pool-paste-here");
        tour.gone("pool-paste-here");
        tour.click("pool-shelf");
        tour.inspect("shelf-games", "pool-play-ghost");
        tour.click_all(&[
            "pool-game-heyball",
            "pool-shelf-layouts",
            "pool-save-layout",
        ]);
        tour.inspect("shelf-layouts", "pool-layout");
        tour.click("pool-shelf-drills");
        tour.inspect("shelf-drills", "pool-drill-named-straight");
        tour.click("pool-drill-named-straight");
        tour.inspect("drill", "pool-drill-show");
    });
}
