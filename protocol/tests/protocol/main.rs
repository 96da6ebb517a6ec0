//! Records, shared words, and readers that meet what a later version sends.

mod annotated;
mod messages;
mod pasted;
mod records;
mod words;
mod zips;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// `text` with a few stretches cut out, and odd pieces put in their place.
fn damaged(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "",
        "\n",
        "|",
        ":",
        ".",
        "0",
        "-1",
        "99999999999999999999",
        "\"",
        "{",
        "é",
        "\0",
        " ",
        "null",
    ];
    let edit = (any::<prop::sample::Index>(), 0..6usize, prop::sample::select(pieces.to_vec()));
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        bytes
    })
}
