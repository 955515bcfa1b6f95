//! The home screen, and all that opens from it with no table.

use std::fs;
use std::net::TcpListener;

use super::{GUEST_NAMES, OWN_NAME, Tour, in_project, take_tour};
use crate::peer::Peer;

#[test]
#[ignore = "needs Xvfb"]
fn home_and_its_dialogs_fit() {
    take_tour("", |tour| {
        tour.inspect("home", "join-title");
        tour.look_into_menu("level", "home-level: pool", "level-hard");
        tour.look_into("home-party", "new-party-open");
        tour.click("settings-title");
        tour.inspect("settings", "settings-volume");
        tour.look_into_menu("faces", "settings-avatar-change", "face *");
        tour.click("servers-title");
        tour.inspect("servers", "servers-save");
        tour.escape();
        tour.click_all(&["settings-title", "doctor-title"]);
        tour.inspect("doctor", "doctor-lan");
        tour.click("doctor-lan");
        tour.inspect("findings", "doctor-addresses");
        tour.escape();
        tour.click("home-friends: gomoku");
        tour.inspect("naming", "naming-title");
        tour.window.type_text(OWN_NAME);
        tour.click_all(&["naming-go-on", "lobby-leave"]);
        move_a_profile(tour);
    });
}

fn move_a_profile(tour: &mut Tour) {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let file = folder.path().join("me.parlor-profile");
    tour.window.will_choose(&file);
    tour.click_all(&["settings-title", "moving-title"]);
    tour.inspect("moving", "moving-save");
    tour.click("moving-save");
    tour.window.hear(&tour.name("file-saved"));
    tour.click("moving-open");
    tour.inspect("moving-in", "moving-adopt");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_page_of_every_lesson_fits() {
    take_tour("", |tour| {
        let (next, done) = (tour.name("lesson-next"), tour.name("lesson-done"));
        for game in ["pool", "mahjong", "gomoku"] {
            tour.click(&format!("lesson-open: {game}"));
            for page in 1.. {
                tour.inspect(&format!("lesson-{game}-{page}"), &format!("{page} / *"));
                let way_on = tour.window.wait_for_any(&[&next, &done]);
                tour.window.click(way_on);
                if way_on == done {
                    break;
                }
            }
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_ways_to_a_table_fit() {
    take_tour("--name NAME", |tour| {
        tour.click("join-title");
        tour.inspect("join", "join-hint");
        let host = Peer::start(&["host", "pool", "--name", GUEST_NAMES[1]]);
        tour.window.wait(&format!("join {}", GUEST_NAMES[1]));
        tour.inspect("join-listed", "join-hint");
        drop(host);

        let silent = TcpListener::bind("127.0.0.1:0").expect("a port is free");
        let address = silent.local_addr().expect("it is bound").to_string();
        tour.click("join-hint");
        tour.window.type_text(&address);
        tour.window.key("Return");
        tour.window.hear(&tour.name("connecting-address"));
        tour.inspect_after("connecting", |_| {});
        drop(silent);
        tour.inspect("turned-back", "join-retry");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_s_options_and_the_history_fit() {
    take_tour("--name NAME", |tour| {
        tour.look_into("history-title", "history-empty");
        let damaged = tour.window.folder().join("damaged.parlor");
        fs::write(&damaged, "not a recording").expect("the folder is ours");
        for game in ["pool", "mahjong", "gomoku"] {
            tour.click(&format!("home-computer: {game}"));
            tour.inspect(&format!("{game}-options"), "lobby-start");
            tour.click_all(&["lobby-start", "menu-title", "menu-save"]);
        }
        tour.inspect("unfinished", "history-continue");
        tour.inspect_after("kept-toast", |tour| {
            tour.click_all(&["history-continue", "menu-title", "menu-save"]);
            tour.wait("history-continue");
            tour.window.settle();
        });

        tour.window.will_choose(&damaged);
        tour.click("history-title");
        tour.inspect("history", "history-unreadable");
        tour.look_into("history-delete: 0", "menu-sure");
        tour.look_into("history-open", "problem-dismiss");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_s_replay_and_review_fit() {
    take_tour("", |tour| {
        tour.click("history-title");
        for game in ["pool", "mahjong", "gomoku"] {
            (tour.window).will_choose(&in_project(&format!("tests/frozen/{game}.parlor")));
            tour.click_all(&["history-open", "replay-pause"]);
            // From its end, the same scene is shown however soon the pause came.
            tour.click_all(&["replay-last", "replay-first", "replay-next"]);
            tour.inspect(&format!("{game}-replay"), "1 / *");
            tour.click("replay-last");
            if game == "mahjong" {
                tour.click("mahjong-see-table");
                tour.inspect("mahjong-replay-shown", "mahjong-show-result");
                tour.click_all(&["mahjong-show-result", "go on"]);
            }
            tour.inspect(&format!("{game}-replay-end"), "result-hide");
            tour.click("result-review");
            tour.wait("graph");
            tour.gone("progress");
            tour.inspect(&format!("{game}-review"), "graph");
            tour.escape();
        }
    });
}
