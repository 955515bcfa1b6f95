//! Pool matches played with strokes drawn from a seed.

use std::error::Error;

use parlor_pool::{Action, Aim, Elevation, Options, Pool, Speed, Stage, Stroke};
use parlor_rules::{Generator, Hash, Sandbox, Seed};

const SHOTS: usize = 1_000;

/// The hash of the whole match after each shot.
pub(crate) fn hashes() -> Result<Vec<String>, Box<dyn Error>> {
    let mut chance = Generator::new(Seed::from(8));
    let mut lines = Vec::new();
    while lines.len() < SHOTS {
        let mut table = Sandbox::<Pool>::new(&Options::default(), Seed::from(chance.bits()))?;
        while let Some(&seat) = table.awaited().first()
            && lines.len() < SHOTS
        {
            if table.view(seat).stage == Stage::Shoot {
                table.act(seat, Action::Shoot(stroke(&mut chance)?.into()))?;
                let hash = Hash::of("probe", table.game());
                lines.push(format!("shot {} {hash}", lines.len() + 1));
            } else {
                table.act(seat, table.time_out(seat))?;
            }
        }
    }
    Ok(lines)
}

/// Any speed and spin. One in four has the cue raised, for swerves and jumps.
fn stroke(chance: &mut Generator) -> Result<Stroke, Box<dyn Error>> {
    let aim = Aim(chance.bits() as u32);
    let mut between = |low: u16, high: u16| low + chance.below(u32::from(high - low) + 1) as u16;
    let steepest = match between(0, 3) {
        0 => Elevation::MAX,
        _ => Elevation::LEVEL,
    };
    Ok(Stroke {
        aim,
        speed: between(Speed::MIN.into(), Speed::MAX.into()).try_into()?,
        tip: [(); 2].map(|()| between(0, 700) as i16 - 350).try_into()?,
        elevation: between(0, steepest.into()).try_into()?,
    })
}
