//! The physics against shots computed by pooltool.

use std::path::Path;

use parlor_pool::{Ball, Release, Timeline};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    id: String,
    balls: Vec<Start>,
    rest: Vec<Rest>,
    first_contact: Option<Ball>,
    cushions: u32,
    seconds: f64,
}

#[derive(Deserialize)]
struct Start {
    n: Ball,
    pos: [f64; 2],
    #[serde(default)]
    vel: [f64; 2],
    #[serde(default)]
    spin: [f64; 3],
}

#[derive(Deserialize)]
struct Rest {
    n: Ball,
    pos: Option<[f64; 2]>,
}

/// Checks every shot in a file, and says how many there are.
fn check_shots(path: &Path) -> usize {
    let text = std::fs::read_to_string(path).unwrap();
    let mut worst = 0_f64;
    for line in text.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let balls = case.balls.iter().map(|start| Release {
            ball: start.n,
            position: start.pos,
            velocity: [start.vel[0], start.vel[1], 0.0],
            spin: start.spin,
        });
        let shot = Timeline::from_motion(&balls.collect::<Vec<_>>()).unwrap();
        let id = case.id;
        let first_contact = shot.first_contact().map(|(ball, _)| ball);
        assert_eq!(first_contact, case.first_contact, "{id}");
        assert_eq!(shot.cushions(), case.cushions, "{id}");
        assert!((shot.duration() - case.seconds).abs() < 1e-3, "{id}");
        for rest in case.rest {
            let pose = shot.pose(rest.n, shot.duration() + 1.0);
            assert_eq!(pose.is_some(), rest.pos.is_some(), "{id}: {}", rest.n);
            if let Some((pose, [x, y])) = pose.zip(rest.pos) {
                let error = (pose.position[0] - x).hypot(pose.position[1] - y);
                assert!(error < 1e-4, "{id}: {} is {error} m out", rest.n);
                worst = worst.max(error);
            }
        }
    }
    println!("the worst ball is {:.4} mm out", worst * 1e3);
    text.lines().count()
}

#[test]
fn sample_shots_end_within_a_tenth_of_a_millimetre() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data");
    assert_eq!(check_shots(&data.join("shots.jsonl")), 100);
}

#[test]
#[ignore = "needs the full reference data"]
fn all_reference_shots_end_within_a_tenth_of_a_millimetre() {
    assert!(check_shots(&reference().join("shots.jsonl")) >= 500);
}

fn reference() -> std::path::PathBuf {
    let folder = std::env::var_os("PARLOR_REFERENCE").expect("PARLOR_REFERENCE names a folder");
    Path::new(&folder).join("pool")
}
