//! Mistakes get one clear line, and strangers disturb nobody.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use crate::peer::{PARLOR, Peer, finish, one_table_at_a_time, parlor};

/// Runs a headless command that must fail, and returns what it says.
#[track_caller]
fn complaint(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, error) = parlor(
        &[
            arguments,
            &["--headless", "--data-dir", folder.path().to_str().unwrap()],
        ]
        .concat(),
    );
    assert_eq!((status, error.lines().count()), (1, 1), "{error}");
    error
}

#[test]
fn a_mistyped_invite_is_refused() {
    let _turn = one_table_at_a_time();
    let (_host, invite, _) = Peer::host(&["pool"]);
    let error = complaint(&["join", &invite[..invite.len() - 2]]);
    assert!(error.contains("invite"), "{error}");
}

#[test]
fn a_dead_address_and_a_port_in_use_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let error = complaint(&["host", "pool", "--listen", &address]);
    assert!(error.contains("in use"), "{error}");
    drop(taken);
    let error = complaint(&["join", &address]);
    assert!(error.contains(&address), "{error}");
}

#[test]
fn there_may_be_nothing_to_resume() {
    assert_eq!(
        complaint(&["resume"]),
        "parlor: there is no unfinished game to resume\n"
    );
}

#[test]
fn a_data_folder_is_one_peer() {
    let _turn = one_table_at_a_time();
    let (host, ..) = Peer::host(&["pool"]);
    let (status, _, error) = parlor(&[
        "resume",
        "--headless",
        "--data-dir",
        host.folder.path().to_str().unwrap(),
    ]);
    assert!(
        status == 1 && error.contains("another Parlor is using"),
        "{error}"
    );
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_wrong() {
    let long = "x".repeat(25);
    for (arguments, cause) in [
        (&["host", "chess"][..], "pool, mahjong, gomoku"),
        (&["host", "gomoku", "--peers", "3"], "from 1 to 2"),
        (&["host", "pool", "--hands", "4"], "only for mahjong"),
        (&["host", "gomoku", "--relaxed"], "only for mahjong"),
        (&["host", "mahjong", "--hands", "3"], "1, 4, 8 or 16"),
        (&["host", "pool", "--name", &long], "at most 24"),
        (&["host", "pool", "--name", "a\tb"], "control character"),
    ] {
        let (status, _, error) = parlor(arguments);
        assert!(
            status == 2 && error.contains(cause),
            "{arguments:?}: {error}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_demo() {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, error) = parlor(&["--data-dir", folder.path().to_str().unwrap()]);
    assert!(status == 1 && error.contains("parlor demo"), "{error}");
}

#[test]
fn a_closed_standard_error_changes_no_exit_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut verify = Command::new(PARLOR);
    let status = verify
        .args(["verify", "no such file"])
        .stderr(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn a_game_goes_on_while_strangers_send_junk() {
    let _turn = one_table_at_a_time();
    let (mut host, invite, address) =
        Peer::host(&["mahjong", "--hands", "1", "--peers", "2", "--bot", "easy"]);
    let mut guest = Peer::join(&invite, "Guest");
    guest.reach_turn(5);
    let _silent = TcpStream::connect(&address).unwrap();
    for junk in [
        &b"GET /nothing HTTP/1.1\r\n\r\n"[..],
        &[0xff; 200_000],
        b"\0",
    ] {
        // The host may well hang up before it has all been sent.
        drop(TcpStream::connect(&address).unwrap().write_all(junk));
    }
    finish([&mut host, &mut guest]);
}
