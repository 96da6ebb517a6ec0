//! Any file is refused in words, or is a record that reads back as itself.
#![no_main]

use catchme_protocol::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Record::read(bytes) {
    Ok(record) => {
        assert_eq!(record.to_game().moves.len(), record.moves.len());
        assert_eq!(Record::read(record.to_string().as_bytes()), Ok(record));
    }
    Err(error) => assert!(error.to_string().contains(' ')),
});
