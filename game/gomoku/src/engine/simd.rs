//! Vector instructions, chosen when the program runs.
//!
//! The engine's inner loops are plain loops over arrays, which the compiler vectorises. [`vectorised`]
//! has it do so once for each instruction set, so one program is fast on new processors and still runs
//! on old ones. The arithmetic is the same on all of them.

pub(super) use fearless_simd::Level as Instructions;

/// Evaluates an expression with these [`Instructions`]. Only what is inlined into it gains, so the
/// functions that it calls are marked `#[inline(always)]`.
macro_rules! vectorised {
    ($instructions:expr, $work:expr) => {
        fearless_simd::dispatch!($instructions, _ => $work)
    };
}

pub(super) use vectorised;
