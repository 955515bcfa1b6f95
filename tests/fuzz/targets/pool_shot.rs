//! Shot texts, and the balls that `pool simulate` is given.

#![no_main]

use parlor_pool::{Ball, Release, ShotText, Timeline};

/// A ball's number, position, velocity and spin, each scaled to a little over its allowed range.
type Start = (u8, [i16; 2], [i16; 3], [i16; 3]);

libfuzzer_sys::fuzz_target!(|input: (Vec<Start>, &str, f64)| {
    let (starts, text, wild) = input;
    if let Ok(shot) = text.parse::<ShotText>() {
        assert_eq!(shot.to_string().parse(), Ok(shot));
        Timeline::new(&shot.layout, shot.stroke);
    }
    let scaled = |number: i16, range: f64| match number {
        i16::MIN => wild,
        _ => f64::from(number) / f64::from(i16::MAX) * range,
    };
    let releases = starts
        .iter()
        .filter_map(|&(number, [x, y], velocity, spin)| {
            Some(Release {
                ball: Ball::try_from(number % 17).ok()?,
                position: [0.635 + scaled(x, 0.7), 1.27 + scaled(y, 1.35)],
                velocity: velocity.map(|part| scaled(part, 31.0)),
                spin: spin.map(|part| scaled(part, 2100.0)),
            })
        });
    if let Ok(timeline) = Timeline::from_motion(&releases.collect::<Vec<_>>()) {
        timeline.rest();
    }
});
