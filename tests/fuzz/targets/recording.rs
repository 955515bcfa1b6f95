//! Recordings, journals and secrets, as they are and with their checksums put right.

#![no_main]

use parlor_player::Recording;
use parlor_table::Secrets;

const PREAMBLE_BYTES: usize = 10;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Recording::read(bytes).ok();
    let file = mended(bytes);
    Secrets::read(&file).ok();
    if let Ok(recording) = Recording::read(&file) {
        recording.views().ok();
    }
});

/// The file with true checksums, as one made on purpose would have. `docs/protocol.md` has the format.
fn mended(bytes: &[u8]) -> Vec<u8> {
    let chained = |previous: [u8; 8], bytes: &[u8]| {
        let hash = blake3::Hasher::new()
            .update(&previous)
            .update(bytes)
            .finalize();
        *hash
            .as_bytes()
            .first_chunk::<8>()
            .expect("a hash is longer")
    };
    let (preamble, mut rest) = bytes.split_at(PREAMBLE_BYTES.min(bytes.len()));
    let (mut file, mut checksum) = (preamble.to_vec(), chained([0; 8], preamble));
    while let Some(&length) = rest.first_chunk()
        && let length = u32::from_le_bytes(length)
        && let Some((record, after)) = rest.split_at_checked(length as usize + 16)
    {
        let payload = &record[8..record.len() - 8];
        let framed = [&length.to_le_bytes(), &(!length).to_le_bytes(), payload].concat();
        checksum = chained(checksum, &framed);
        file.extend(framed.into_iter().chain(checksum));
        rest = after;
    }
    file
}
