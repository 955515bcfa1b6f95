//! The lobby's form for a match.

use parlor_mahjong::{Clocks, Minimum, Options};

use crate::prelude::*;
use crate::widgets::choose;

pub(super) fn edit(ui: &mut Ui, options: &mut Options) {
    let presets = [
        (Options::RELAXED, tr!("mahjong-relaxed")),
        (Options::default(), tr!("mahjong-competition")),
    ];
    choose(ui, &tr!("mahjong-preset"), options, presets);
    let lengths = Options::HANDS.map(|hands| (hands, hands.to_string()));
    choose(
        ui,
        &tr!("mahjong-option-hands"),
        &mut options.hands,
        lengths,
    );
    let minimums = [
        (Minimum::Eight, tr!("mahjong-points", points = 8)),
        (Minimum::None, tr!("mahjong-no-minimum")),
    ];
    choose(
        ui,
        &tr!("mahjong-option-minimum"),
        &mut options.minimum,
        minimums,
    );
    widgets::toggle(ui, &tr!("mahjong-option-flowers"), &mut options.flowers);
    widgets::toggle(
        ui,
        &tr!("mahjong-option-suggestions"),
        &mut options.suggestions,
    );

    let mut timed = options.clocks.is_some();
    if widgets::toggle(ui, &tr!("mahjong-option-clocks"), &mut timed) {
        options.clocks = timed.then(Clocks::default);
    }
    if let Some(clocks) = &mut options.clocks {
        for (label, seconds, usual) in [
            (
                tr!("mahjong-option-turn"),
                &mut clocks.turn_seconds,
                [10, 15, 30, 60],
            ),
            (
                tr!("mahjong-option-claim"),
                &mut clocks.claim_seconds,
                [3, 5, 10, 20],
            ),
            (
                tr!("mahjong-option-bank"),
                &mut clocks.bank_seconds,
                [0, 30, 60, 120],
            ),
        ] {
            choose(
                ui,
                &label,
                seconds,
                usual.map(|seconds| (seconds, seconds.to_string())),
            );
        }
    }
}

pub(super) fn describe(options: &Options) -> String {
    let mut parts = vec![tr!("mahjong-hands", hands = options.hands)];
    parts.extend((options.minimum == Minimum::None).then(|| tr!("mahjong-without-minimum")));
    parts.extend((!options.flowers).then(|| tr!("mahjong-without-flowers")));
    parts.extend(
        options
            .clocks
            .is_none()
            .then(|| tr!("mahjong-without-clocks")),
    );
    parts.join(" · ")
}
