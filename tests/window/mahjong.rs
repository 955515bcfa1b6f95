//! Mahjong's rarer moments, its guides, helps and colours, a replay, the trainer and the score sheet.

use std::fs;
use std::path::Path;

use parlor_player::Recording;

use crate::harness::{Edges, Size, Window};
use crate::peer::Peer;

const PHONE: Size = (390, 720);
const DESKTOP: Size = (1280, 720);

fn overlap([left, top, right, bottom]: Edges, other: Edges) -> bool {
    left < other[2] && other[0] < right && top < other[3] && other[1] < bottom
}

/// Discards the one copy of `tile` in the rack, and waits until it has left.
pub(crate) fn discard(window: &mut Window, tile: &str) {
    click_tile(window, tile);
    window.gone(&format!("tile *: {tile}"));
}

/// Clicks `tile` once it is in the rack and may be discarded.
fn click_tile(window: &mut Window, tile: &str) {
    let place = window.until(tile, |window| {
        let mut names = window.marks().keys();
        let index =
            names.find_map(|it| it.strip_prefix("tile ")?.strip_suffix(&format!(": {tile}")))?;
        let place = format!("discard {index}");
        window.find(&place).map(|_| place)
    });
    window.click(&place);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_hand_is_taught_in_chinese_on_a_phone_and_its_shortfall_is_named_and_goes() {
    let mut window = Window::open_with(DESKTOP, &[], r#"{ "language": "zh-CN" }"#);
    window.click("玩法: mahjong");
    window.click("跟着打第一盘");
    window.resize(PHONE.0, PHONE.1);
    discard(&mut window, "4z");
    discard(&mut window, "5z");
    window.click("碰牌");
    discard(&mut window, "2z");
    window.wait("吃牌");
    window.settle();
    assert_eq!(window.all("fault: 你 overlaps *").next(), None);
    window.click("吃牌");
    discard(&mut window, "9s");
    window.wait("继续");
    let shortfall = "2条能凑成和牌型，但只有 3 番，不足 8 番。";
    window.wait(shortfall);
    window.click("继续");
    window.wait("和牌");
    assert_eq!(window.find(shortfall), None);
    window.click("和牌");
    window.wait("每家付底分 8 分。*");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_kind_of_kong_is_made_and_one_is_robbed_on_a_phone() {
    let mut window = Window::open(&[]);
    window.click("How to play: mahjong");
    window.click("Learn kongs");
    window.resize(PHONE.0, PHONE.1);
    click_tile(&mut window, "6s");
    window.wait("In a real game that is up to you*");
    for (call, spare) in [
        ("Kong", "3z"),
        ("Kong", "4z"),
        ("Pung", "1z"),
        ("Kong", "5z"),
    ] {
        window.click(call);
        discard(&mut window, spare);
    }

    window.wait("The player opposite is adding*");
    window.wait("0 unseen");
    window.settle();
    let [waits, win, pass] = ["0 unseen", "Win", "Pass"].map(|it| window.find(it).unwrap());
    assert!(!overlap(waits, win) && !overlap(waits, pass));
    window.click("Win");
    window.wait("Learner wins on a tile from Opposite");
    window.wait("Every loser pays a base of 8. Opposite gave the tile*");
    window.wait("Winning on the tile that another adds to a pung.");
    window.click("go on");
    window.click("Back to the home screen");
    window.wait("History");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_table_is_relaxed_and_shows_the_nearest_hands_worth_eight() {
    let mut window = Window::open(&[]);
    window.click("Play the computer: mahjong");
    window.click("Start");
    window.resize(PHONE.0, PHONE.1);
    window.wait("Hand 1 of 4");
    window.wait("Discard *");
    // The first turn has the controls in the place of the nearest hands.
    let near = "Nearest hands worth 8";
    loop {
        let choice = window.wait_for_any(&["Pass", "go on", "discard 13"]);
        if window.find(near).is_some() {
            break;
        }
        window.click(choice);
    }
    window.click(near);
    window.wait("The raised tiles*");
}

/// Says whether a red, green and blue are among some colours.
type Colours = fn([i32; 3]) -> bool;

fn percent_of_pixels(window: &Window, wanted: Colours) -> usize {
    let picture = window.picture();
    let (pixels, _) = picture.as_chunks::<4>();
    let colours = pixels
        .iter()
        .map(|&[blue, green, red, _]| [red, green, blue]);
    100 * colours.filter(|it| wanted(it.map(i32::from))).count() / pixels.len()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_goes_to_a_hand_and_a_turn_in_a_lit_room_with_the_chosen_colours() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen");
    let mut window = Window::open_in_colour(&[]);
    window.click("History");
    window.will_choose(&frozen.join("mahjong-2-green-book-on-time.parlor"));
    window.click("Open a recording…");
    window.click("Pause");
    window.click("Scores");
    window.click("hand 2");
    window.wait("Hand 2 of 4");
    let drawn_tile = "tile 13*";
    assert_eq!(window.find(drawn_tile), None);
    window.click("Next turn of*");
    window.wait(drawn_tile);
    window.pose();

    let wood: Colours =
        |[red, green, blue]| (48..150).contains(&red) && red > green && green > blue;
    let blue_cloth: Colours = |[red, green, blue]| blue > 70.max(2 * red).max(green);
    let rose: Colours = |[red, green, blue]| red > green + 60 && blue > green + 8;
    assert!(percent_of_pixels(&window, wood) > 15);
    assert_eq!(
        [blue_cloth, rose].map(|it| percent_of_pixels(&window, it)),
        [0, 0]
    );
    for name in ["Helps and colours", "Blue", "Rose"] {
        window.click(name);
    }
    window.key("Escape");
    window.pose();
    window.save_picture("mahjong-colours", DESKTOP);
    assert!(percent_of_pixels(&window, blue_cloth) > 15 && percent_of_pixels(&window, rose) > 1);

    window.click("To the end");
    window.click("go on");
    window.wait("Time ran out, so the match ended after hand 2 of 4.");
    window.wait("hand 2");
}

/// Scrolls to the foot of the sheet's form, and presses its button.
fn save_the_hand(window: &mut Window) {
    window.hover("Concealed");
    window.input(&["click", "--repeat", "40", "--delay", "5", "5"], 0);
    window.wait("Save the hand");
    window.rest();
    window.click("Save the hand");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_score_sheet_survives_a_restart_and_is_corrected_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(&[]);
    window.click("Trainer: mahjong");
    window.click("tap *");
    window.wait("Next question");
    window.key("Escape");

    for name in [
        "Score sheet: mahjong",
        "To the sheet",
        "Enter hand 1",
        "Who won? Player 2",
    ] {
        window.click(name);
    }
    for pair in ["1m", "3m", "5p", "7p", "2s", "9s", "1z"] {
        window.click(&format!("tap {pair}"));
        window.click(&format!("tap {pair}"));
    }
    window.resize(PHONE.0, PHONE.1);
    window.wait("Undo");
    save_the_hand(&mut window);
    window.wait("Total: −33 +99 −33 −33");

    let mut window = window.restart(&[], |_| {});
    for name in [
        "Score sheet: mahjong",
        "hand 1",
        "Who gave the tile? Player 3",
    ] {
        window.click(name);
    }
    save_the_hand(&mut window);
    window.wait("Table points: 1.5 4 0 1.5");
    let file = folder.path().join("sheet.csv");
    window.will_choose(&file);
    window.click("Export");
    window.hear("Saved*");
    let csv = fs::read_to_string(file).unwrap();
    assert!(csv.contains(",Seven Pairs,-8,48,-32,-8\r\n"), "{csv}");
}

/// Fills `folder` with Ben's files of a one-hand match with Anna, as they were when the hand had
/// ended and nobody had yet shown their tiles.
fn stop_before_the_last_turn(folder: &Path) {
    let hosting = "host mahjong --hands 1 --peers 2 --name Ben --listen 127.0.0.1:0";
    let ben = Peer::start(&Vec::from_iter(hosting.split(' ')));
    let invite = ben.event("hosting")["invite"].as_str().map(str::to_owned);
    let _anna = Peer::start(&[
        "join",
        &invite.expect("an invite is text"),
        "--name",
        "Anna",
    ]);
    ben.event("turn");
    // A link goes on growing with the journal, and outlives it.
    let mut journal = None;
    for file in fs::read_dir(ben.folder())
        .expect("Ben has a folder")
        .flatten()
    {
        let link = folder.join(file.file_name());
        fs::remove_file(&link).ok();
        if fs::hard_link(file.path(), &link).is_ok() && link.extension() == Some("journal".as_ref())
        {
            journal = Some(link);
        }
    }
    ben.event("finished");

    let journal = journal.expect("the game had a journal");
    let mut bytes = fs::read(&journal).expect("the link remains");
    let read = |bytes: &[u8]| Recording::read(bytes).expect("a torn journal can be read");
    let turns = read(&bytes).hashes().count();
    while read(&bytes).hashes().count() == turns {
        bytes.pop();
        bytes.truncate(read(&bytes).sound_bytes());
    }
    fs::write(journal, bytes).expect("the journal can be written");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_penalty_of_one_who_vanishes_after_the_last_hand_can_be_waived() {
    let resuming = ["resume", "--json"];
    let mut window = Window::open(&[]).restart(&resuming, stop_before_the_last_turn);
    window.click("Waive their penalty, if all agree");
    window.click("Put a bot in their seat");
    let finished = window.event("finished");
    let file = fs::read(finished["recording"].as_str().unwrap()).unwrap();
    assert!(Recording::read(&file).unwrap().removals()[0].penalty_waived);
    window.click("go on");
    window.wait("result");
    assert_eq!(window.find("Penalised*"), None);
}
