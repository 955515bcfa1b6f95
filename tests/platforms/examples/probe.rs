//! Prints the hashes of the simulations, and then of each recording that is named.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = parlor_probe::simulations()?;
    for path in env::args().skip(1) {
        let turns = parlor_probe::recording(&fs::read(&path)?);
        lines.extend(turns.map_err(|cause| format!("{path}: {cause}"))?);
    }
    println!("{}", lines.join("\n"));
    Ok(())
}
