//! Any file is refused in words, or is a house whose clean source reads back as itself.
#![no_main]

use catchme_protocol::Problem;
use catchme_rules::House;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match House::read(bytes, None) {
    Ok(reading) => {
        let again = House::read(reading.house.source().as_bytes(), None).expect("a clean source");
        assert_eq!(again.house, reading.house);
    }
    Err(refusal) =>
        assert!(Problem::from(refusal).faults().iter().all(|fault| fault.message != fault.code)),
});
