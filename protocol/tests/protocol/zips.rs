//! Records in zip files.

use std::io::{Cursor, Write};

use catchme_protocol::{Record, ZipError, ZippedRecord};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RECORD: &str = include_str!("../records/version-1.txt");

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_record_with_comments_is_listed_by_its_title_and_its_own_result() {
    let zip = zip_of(&[("lesson.txt", crate::annotated::VERSION_2.as_bytes())]);
    let found = ZippedRecord::all_in(&zip).unwrap().remove(0);
    let record = Record::read(found.text.as_bytes()).unwrap();
    assert_eq!((found.title, found.result), (record.title, record.result));
}

#[test]
fn records_are_found_in_any_folder_and_encoding_and_all_else_is_passed_over() {
    let earlier = RECORD.replace("Started: 2026", "Started: 2025").replace('\n', "\r\n");
    let in_utf16: Vec<u8> =
        format!("\u{feff}{earlier}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let zip = zip_of(&[
        ("account.json", b"{}"),
        ("Партии/", b""),
        ("Партии/later.txt", RECORD.as_bytes()),
        ("__MACOSX/Партии/._later.txt", RECORD.as_bytes()),
        ("houses/shed.txt", b"AAB\nCCB\n"),
        ("games\\EARLIER.TXT", &in_utf16),
    ]);
    assert!(ZippedRecord::is_zip(&zip));
    let found = ZippedRecord::all_in(&zip).unwrap();
    let files: Vec<&str> = found.iter().map(|record| record.file.as_str()).collect();
    assert_eq!(files, ["games\\EARLIER.TXT", "Партии/later.txt"]);
    for listed in found {
        let record = Record::read(listed.text.as_bytes()).unwrap();
        assert_eq!(listed.players, Some(record.players));
        assert_eq!((listed.started_at, listed.result), (record.started_at, record.result));
    }
}

#[test]
fn a_damaged_record_is_listed_by_its_file_alone() {
    let cut_short = RECORD.split("Result").next().unwrap();
    let found = ZippedRecord::all_in(&zip_of(&[("cut.txt", cut_short.as_bytes())])).unwrap();
    assert_eq!((found[0].file.as_str(), &found[0].players), ("cut.txt", &None));
}

#[test]
fn a_zip_that_is_empty_damaged_or_too_large_is_refused_as_that() {
    let refusal = |zip: &[u8]| ZippedRecord::all_in(zip).unwrap_err();
    assert_eq!(refusal(&zip_of(&[])), ZipError::NoRecords);
    assert_eq!(refusal(&zip_of(&[("notes.txt", b"Hello")])), ZipError::NoRecords);

    let mut zip = zip_of(&[("game.txt", RECORD.as_bytes())]);
    assert_eq!(refusal(&zip[..zip.len() - 30]), ZipError::Damaged);
    zip[100] ^= 0xff;
    assert_eq!(refusal(&zip), ZipError::Damaged);

    let bomb = zip_of(&[("game.txt", RECORD.as_bytes()), ("bomb.txt", &vec![b' '; 12 << 20])]);
    assert!(bomb.len() < 100_000);
    assert_eq!(refusal(&bomb), ZipError::TooLarge);
    let names: Vec<String> = (0..10_001).map(|number| format!("{number}/")).collect();
    let folders: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    assert_eq!(refusal(&zip_of(&folders)), ZipError::TooLarge);
}
