//! Logs and panics go to the browser's console.

use std::io::{self, Write};
use std::panic;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);

    type Event;
    #[wasm_bindgen(constructor)]
    fn new(name: &str) -> Event;
    #[wasm_bindgen(js_name = dispatchEvent)]
    fn dispatch(event: Event);
}

/// Logs what passes `filter`, such as `warn,parlor_link=debug`; by default, warnings and errors.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript calls it")]
pub fn start_logging(filter: Option<String>) {
    panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        dispatch(Event::new("parlor-stopped"));
    }));
    let filter = filter.and_then(|filter| filter.parse().ok());
    let lines = tracing_subscriber::fmt::layer()
        .without_time()
        .with_ansi(false)
        .with_writer(|| Console);
    tracing_subscriber::registry()
        .with(filter.unwrap_or_else(|| Targets::new().with_default(Level::WARN)))
        .with(lines)
        .init();
}

/// Takes each line in one write.
struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        log(String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
