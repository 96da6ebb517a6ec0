//! Houses as they come out of mail, chat apps, word processors and spreadsheets.

use catchme_rules::{House, Notice};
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

fn notices(file: &str) -> Vec<Notice> {
    House::read(file.as_bytes(), None).unwrap().notices
}

#[test]
fn a_line_that_is_left_out_and_may_be_a_row_is_named() {
    for (file, line, row, text) in [
        (include_str!("../cases/pasted/house-slip-in-first-row.csv"), 1, 1, "AA"),
        ("Barn,,,\nAAB,,,\nC,C,D,D", 2, 1, "AAB"),
        ("AABB\nC,C,D,D\nC,C,D,D", 1, 1, "AABB"),
        ("A;A;B;B\nC,C,D,D\nC,C,D,D", 1, 1, "A;A;B;B"),
        ("Aab;;\nA;B;C", 1, 1, "Aab"),
        ("Aa;;\nB;B;C", 1, 1, "Aa"),
        ("#NAME?,A,B\nC,C,B", 1, 1, "#NAME?,A,B"),
        ("#ABB\nCCDD", 1, 1, "#ABB"),
        ("# Barn\nAABB\n#ABB\nCCDD", 3, 2, "#ABB"),
    ] {
        assert_eq!(notices(file), [Notice::MaybeRow { line, row, text: text.into() }], "{file}");
    }
}

#[test]
fn an_ordinary_title_gets_no_notice() {
    for title in [
        "Five rooms",
        "Barn",
        "Cafe",
        "by Ann",
        "HOUSE",
        "Дом",
        "Class 5b",
        "Plan B",
        "# 5B",
        "2026",
    ] {
        assert_eq!(notices(&format!("{title};;;;;\nA;A;B;B;C;C\nD;D;D;E;E;E")), [], "{title}");
    }
    for above in ["# AB", "# AABBCC", "#Barn", "Look:", "Hi:", "######"] {
        assert_eq!(notices(&format!("{above}\n{FIVE_ROOMS}")), [], "{above}");
    }
}

#[test]
fn no_slip_of_one_key_drops_a_row_in_silence() {
    let grids = ["A,,,\nA,,,\nB,B,C,C", "A;A;B\nC;C;B\nD;D;D", "\tA\t\nB\tA\tC\nB\tD\tD"];
    let more = ["AABB\nCCDD\nEEEE", "A A B\nC C B\nD D D", "а,б,б\nв,в,б\nг,г,г", "A\nB\nC"];
    for grid in grids.into_iter().chain(more) {
        for (at, old) in grid[..grid.rfind('\n').unwrap()].char_indices().filter(|it| it.1 != '\n')
        {
            for key in "AaZ7я.,;: \t#\"'`>-=?/".chars() {
                for replaced in [0, old.len_utf8()] {
                    let file = format!("{}{key}{}", &grid[..at], &grid[at + replaced..]);
                    let Ok(read) = House::read(file.as_bytes(), None) else { continue };
                    // A row whose only letter was typed over has nothing left to lose.
                    let rows = file.lines().filter(|row| row.contains(char::is_alphanumeric));
                    let kept = read.house.source().lines().count() - 1;
                    assert!(kept >= rows.count() || !read.notices.is_empty(), "{file:?}");
                }
            }
        }
    }
}
