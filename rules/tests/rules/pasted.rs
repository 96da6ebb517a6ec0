//! Houses as they come out of mail, chat apps, word processors and spreadsheets.

use serde_json::json;

use crate::files::{FIVE_ROOMS, assert_refused, shape};
use crate::house;

const SHED: &str = r#"{"name": "Shed", "rooms": [
  {"id": "A", "outline": [[0, 0], [2, 0], [2, 2]]}]}"#;

#[test]
fn a_grid_is_found_in_its_message() {
    for (file, name) in [
        ("```\nAABBCC\nDDDEEE\n```\n", "Untitled"),
        ("Try this one:\n~~~text\n# Barn\nAABBCC\nDDDEEE\n~~~\nGood luck!", "Barn"),
        ("# Barn\n```\nAABBCC\nDDDEEE\n```", "Barn"),
        ("```AABBCC\nDDDEEE```", "Untitled"),
        ("AABBCC\nDDDEEE\n```", "Untitled"),
        ("`AABBCC`\n`DDDEEE`", "Untitled"),
        ("Hi Kim,\n\nhere is my house:\n\n# Barn\nAABBCC\nDDDEEE", "Barn"),
        ("Our plan:\nA;A;B;B;C;C\nD;D;D;E;E;E", "Our plan:"),
        ("> # Barn\n> AABBCC\n> DDDEEE", "Barn"),
        ("On Monday, Kim wrote:\n>> AABBCC\n>> DDDEEE\n\nLooks good to me", "Untitled"),
        ("\u{200e}AABBCC\u{200f}\u{2028}DDD\u{200b}EEE\u{a0}", "Untitled"),
        ("A\u{a0}A\u{a0}B\u{a0}B\u{a0}C\u{a0}C\nD\u{a0}D\u{a0}D\u{a0}E\u{a0}E\u{a0}E", "Untitled"),
        ("# Barn\nAABBCC\nDDDEEE\n\n-- \nKim Lee", "Barn"),
    ] {
        let read = house(file);
        assert_eq!((shape(&read), read.name()), (shape(&house(FIVE_ROOMS)), name), "{file}");
    }
    assert_eq!(shape(&house("A…\nAAAA")), shape(&house("A...\nAAAA")));
}

#[test]
fn a_spreadsheet_is_named_by_its_first_text() {
    for above in [
        "\"Old\nbarn\";;;;;",
        "Old barn;;;;;\n# a first try",
        "Old barn;;;;;\n;;;;;\nby Kim;;;;;",
        ";;Old barn;;;\nClass 5b;;;May 2026;;",
        "Old barn\nby Kim",
        "# Old barn;;;;;\nby Kim;;;;;",
    ] {
        let read = house(&format!("{above}\nA;A;B;B;C;C\nD;D;D;E;E;E\n"));
        assert_eq!((shape(&read), read.name()), (shape(&house(FIVE_ROOMS)), "Old barn"), "{above}");
    }
}

#[test]
fn json_is_found_in_its_message() {
    let quoted: String = SHED.lines().map(|line| format!("> {line}\n")).collect();
    let (fenced, greeted) = (format!("Here:\n```json\n{SHED}\n```"), format!("Look:\n{SHED}"));
    for file in [fenced, greeted, quoted, SHED.replace(' ', "\u{a0}")] {
        assert_eq!(house(&file), house(SHED), "{file}");
    }
}

#[test]
fn a_slip_is_not_taken_for_part_of_a_message() {
    assert_refused(b"AABB\n>ABB\nCCDD", json!({"code": "bad_character", "row": 2, "column": 1}));
    assert_refused(b"AABB\nand upstairs:\nCCDD", json!({"code": "space_in_grid", "row": 2}));
    assert_refused(b"Barn;;\nAA;;\nB;B;B", json!({"code": "crowded_cell", "row": 1, "line": 2}));
    assert_refused(b"Look:\n```\nAAB\nC?B\n```", json!({"row": 2, "column": 2, "line": 4}));
}

#[test]
fn a_curly_quotation_mark_is_named_with_its_place() {
    for (from, to, text, line, column) in [
        ("\"name\"", "“name”", "“", 1, 2),
        ("\"Shed\"", "«Сарай»", "«", 1, 10),
        ("\"Shed\"", "\"Сарай”", "”", 1, 16),
        ("\"A\"", "‘A’", "‘", 2, 10),
    ] {
        let expected = json!({"code": "curly_quote", "text": text, "line": line, "column": column});
        assert_refused(SHED.replace(from, to).as_bytes(), expected);
    }
    let named = SHED.replace("Shed", "The “Shed”");
    assert_eq!(house(&named).name(), "The “Shed”");
    let broken = named.replace(", \"rooms", " \"rooms");
    assert_refused(broken.as_bytes(), json!({"code": "bad_json", "line": 1, "column": 23}));
}
