//! Progress and warnings, on standard error.

/// Prints a line as `eprintln!` does, but does not panic when nobody reads it any more: the other
/// players depend on this one.
macro_rules! remark {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stderr(), $($text)*).ok();
    }};
}

pub(crate) use remark;
