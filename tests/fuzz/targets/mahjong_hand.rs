//! Typed hands, scored and counted.

#![no_main]

use parlor_mahjong::TypedHand;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(typed) = text.parse::<TypedHand>() else {
        return;
    };
    if let Ok(hand) = typed.waiting() {
        hand.useful_tiles();
        let retyped = hand
            .to_string()
            .parse::<TypedHand>()
            .and_then(|typed| typed.waiting());
        assert_eq!(retyped.map(|hand| hand.shanten()), Ok(hand.shanten()));
    }
    if let Ok((hand, win)) = typed.won() {
        assert!(hand.score(&win).is_none() || hand.shanten() == 0);
    }
});
