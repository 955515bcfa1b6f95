//! Hands as people type them.

use parlor_mahjong::{Fan, Hand, HandError, Tile, TypedHand, Win, parse_tiles, write_tiles};
use parlor_rules::{Generator, Seed};

fn won(text: &str) -> Result<(Hand, Win), HandError> {
    text.parse::<TypedHand>()?.won()
}

#[test]
fn every_way_of_typing_a_hand_gives_the_same_hand() {
    let plain = won("[123m](7777z)345p67s11z+5s").unwrap();
    for text in [
        "[123m] (7777z) 345p 67s 11z 5s",
        " [ 3 1 2 M ]\t(7777Z) 1z 5P 7s, 3p4p, 1Z 6S + 5S\r\n",
        "+5s 11z 67s 345p (7777z) [123m]",
        "[🀇🀈🀉](🀄\u{fe0f}🀄\u{fe0f}🀄🀄)🀛🀜🀝🀕🀖🀀🀀🀔",
        "[一万二万三万](中中中中)三筒四筒五筒六条七条东东五条",
        "【一二三萬】（紅中、紅中、紅中、紅中）３４５餅　六七索，東風東風＋5條",
    ] {
        assert_eq!(won(text), Ok(plain), "{text}");
    }
}

#[test]
fn honors_and_flowers_have_their_usual_numbers() {
    let numbered = parse_tiles("1234567z12345678f");
    assert_eq!(parse_tiles("东南西北白发中春夏秋冬梅兰竹菊"), numbered);
    assert_eq!(parse_tiles("🀀🀁🀂🀃🀆🀅🀄🀦🀧🀨🀩🀢🀣🀤🀥"), numbered);
}

#[test]
fn what_is_written_reads_back() {
    let all: Vec<Tile> = Tile::all().collect();
    assert_eq!(parse_tiles(&write_tiles(all.clone())), Ok(all));
    for (hand, _) in Fan::ALL.map(Fan::example) {
        let typed: TypedHand = hand.to_string().parse().unwrap();
        assert_eq!(typed.waiting(), Ok(hand));
    }
}

#[test]
fn a_mistake_is_named() {
    for (text, message) in [
        ("[111m]11m234p567s999s", "there is a fifth 1m"),
        ("1111m234p567s999s+1m", "there is a fifth 1m"),
        ("", "has 0 tiles and needs 14"),
        ("[111m][222m][333m][444m][555m]", "has 15 tiles"),
        ("0m", "\"0m\" is not a tile"),
        ("12x", "\"1x\" is not a tile"),
        ("十万", "\"十\" is not a tile"),
        ("123m\u{1b}[2J", "\"\\u{1b}\" is not a tile"),
        ("123m 45", "\"45\" needs a suit"),
        ("12东", "\"12\" needs a suit"),
        ("[124m]", "\"124m\" is not a chow, pung or kong"),
        ("[89m1p]", "\"89m1p\" is not a chow"),
        ("[123z]", "\"123z\" is not a chow"),
        ("(111m)", "\"111m\" is not a kong"),
        ("[123m", "'[' is unmatched"),
        ("123m)", "')' is unmatched"),
        ("123m+4m+5m", "exactly one winning tile"),
        ("123m+", "exactly one winning tile"),
        ("11f", "there is a second 1f"),
    ] {
        let error = won(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_win_that_cannot_happen_is_refused() {
    let (hand, win) = won("123m456p789s2344m+4m").unwrap();
    let robbed = Win { kong: true, ..win };
    let last_of_kind = Win {
        last_of_kind: true,
        ..win
    };
    let after_the_wall = Win {
        tile: parse_tiles("1z").unwrap()[0],
        last_tile: true,
        ..robbed
    };
    assert_eq!(
        [robbed, last_of_kind, after_the_wall].map(|win| hand.check(&win).unwrap_err()),
        [
            HandError::RobbedTileHeld(win.tile),
            HandError::NotLastOfKind(win.tile),
            HandError::RobbedLastTile
        ]
    );
}

#[test]
fn mistyped_hands_are_refused_or_read_as_real_hands() {
    let keys: Vec<char> = "0123456789mpszf[]()+ 万东🀄".chars().collect();
    let mut generator = Generator::new(Seed::from(1));
    let mut accepted = 0;
    for (hand, win) in Fan::ALL.map(Fan::example).repeat(100) {
        let mut text: Vec<char> = format!("{hand}+{}", win.tile).chars().collect();
        let place = generator.below(text.len() as u32) as usize;
        text[place] = *generator.pick(&keys).unwrap();
        if let Ok((hand, win)) = won(&String::from_iter(text)) {
            let complete = hand.shanten() == 0 && hand.useful_tiles().contains(&win.tile);
            assert_eq!(hand.score(&win).is_some(), complete, "{hand}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
