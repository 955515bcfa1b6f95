//! SGF, Piskvork and move-string files. What opens must be saved and opened again unchanged.

#![no_main]

use parlor_gomoku::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Record::read(bytes).unwrap_or_default() {
        record.views();
        let saved = Record::read(record.to_sgf().as_bytes()).expect("a saved game opens");
        assert_eq!(
            (saved[0].moves(), saved[0].winner()),
            (record.moves(), record.winner())
        );
    }
});
