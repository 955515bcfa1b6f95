//! Checks 100,000 awkward shots of any elevation: each ends, nothing overlaps or escapes, and
//! energy never rises. `cargo bench -p parlor-pool --bench stress -- SHOTS`.

#[path = "../tests/pool/stress.rs"]
mod stress;

use std::process::ExitCode;

fn main() -> ExitCode {
    let shots = std::env::args().find_map(|word| word.parse().ok());
    let shots = shots.unwrap_or(100_000);
    let (extremes, failures) = stress::run(0..shots);
    failures.iter().for_each(|failure| println!("{failure}"));
    println!("{} of {shots} shots failed; {extremes:#?}", failures.len());
    ExitCode::from(u8::from(!failures.is_empty()))
}
