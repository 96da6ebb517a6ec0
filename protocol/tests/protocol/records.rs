use catchme_protocol::{Outcome, Reason, Record, RecordError, Role};
use proptest::prelude::*;

/// Released records must open for good, so this file never changes.
const VERSION_1: &str = include_str!("../records/version-1.txt");

fn read(text: &str) -> Result<Record, RecordError> {
    Record::read(text.as_bytes())
}

#[test]
fn a_record_reads_and_is_written_back_the_same() {
    let record = read(VERSION_1).unwrap();
    let game = record.to_game();
    assert_eq!(game.players.sheriff.name, "Гость | 1: x");
    assert_eq!((&game.move_times_ms[..], game.clocks_ms[2]), (&[1200, 950, 12_004][..], 169_996));
    assert_eq!(game.position.result, Some(Outcome::lost_by(Role::Gangster, Reason::Caught)));
    assert_eq!(Record::of(&game, &record.house).to_string(), VERSION_1);
}

#[test]
fn an_opening_is_kept_and_a_header_of_that_name_that_is_none_is_skipped() {
    let with = |value| VERSION_1.replace("Clock:", &format!("Opening: {value}\nClock:"));
    let record = read(&with("2")).unwrap();
    assert_eq!(record.to_game().opening.len(), 2);
    assert_eq!(Record::of(&record.to_game(), &record.house).to_string(), with("2"));
    for other in ["Sicilian", "4", "-1"] {
        assert_eq!(read(&with(other)), read(VERSION_1));
    }
}

#[test]
fn a_record_survives_windows_editors() {
    let text = format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&text), read(VERSION_1));
    assert_eq!(Record::read(&utf16), read(VERSION_1));
}

#[test]
fn what_is_wrong_with_a_record_is_named() {
    for (from, to, expected) in [
        ("record 1", "record 3", "format 3"),
        ("Catch", "Watch", "not a game record"),
        ("2 to B", "1 to A", "wall 1 has already been crossed"),
        ("2 to B", "2 to C", "Line 13"),
        ("Sheriff wins, caught", "Gangster wins, resigned", "The result on line 15"),
        ("Result: Sheriff wins, caught", "", "cut short"),
        ("DDDEEE", "DDDEE", "Row 2"),
    ] {
        let said = read(&VERSION_1.replace(from, to)).unwrap_err().to_string();
        assert!(said.contains(expected), "{said}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_record_is_refused_in_words_or_reads_back(bytes in crate::damaged(VERSION_1)) {
        match Record::read(&bytes) {
            Ok(record) => prop_assert_eq!(read(&record.to_string()), Ok(record)),
            Err(error) => prop_assert!(error.to_string().contains(' ')),
        }
    }
}

#[test]
fn a_ruling_is_written_and_read_as_one_with_a_winner_or_without() {
    let mut record = read(VERSION_1).unwrap();
    for plies in [2, 0] {
        record.moves.truncate(plies);
        for (winner, words) in
            [(Some(Role::Gangster), "Gangster wins, ruling"), (None, "aborted by the organiser")]
        {
            record.result = Some(Outcome::ruling(winner));
            assert!(record.to_string().ends_with(&format!("Result: {words}\n")));
            assert_eq!(read(&record.to_string()).as_ref(), Ok(&record));
        }
    }
}
