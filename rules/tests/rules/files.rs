use catchme_rules::{House, Notice};
use serde_json::{Value, json};

use crate::{cases, house};

pub const FIVE_ROOMS: &str = "AABBCC\nDDDEEE";

pub fn shape(house: &House) -> Vec<String> {
    let line = |wall: &catchme_rules::Wall| {
        format!(
            "{:?} {:?} {:?}",
            wall.from,
            wall.to,
            wall.between.map(|space| house.space_id(space))
        )
    };
    house.walls().iter().map(line).collect()
}

#[track_caller]
pub fn assert_refused(file: &[u8], expected: Value) {
    let found = json!(House::read(file, None).unwrap_err().faults[0]);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key} of {found}");
    }
}

fn notices(file: &[u8]) -> Vec<Notice> {
    House::read(file, None).unwrap().notices
}

#[test]
fn everyday_files_read_like_the_clean_one() {
    let more: [&[u8]; 9] = [
        b"AABBCC\rDDDEEE\r",
        b"\0A\0A\0B\0B\0C\0C\0\n\0D\0D\0D\0E\0E\0E",
        b"AABBCC\t\nDDDEEE\t\n",
        b"A,A,B,B,C,C\n\nD,D,D,E,E,E\n,,,,,\n",
        b"A, A, B, B, C, C,\nD, D, D, E, E, E",
        b"\"# Five, rooms\",,,,,\nA,A,B,B,C,C\nD,D,D,E,E,E",
        b"Five rooms\nA\tA\tB\tB\tC\tC\nD\tD\tD\tE\tE\tE",
        b"sep=|\nA|A|B|B|C|C\nD|D|D|E|E|E",
        b"AABBCC\n# between the rows\nDDDEEE",
    ];
    let more = more.map(|file| (String::from_utf8_lossy(file).into_owned(), file.to_vec()));
    for (name, file) in cases("everyday").into_iter().chain(more) {
        let reading = House::read(&file, None).expect(&name);
        assert_eq!(shape(&reading.house), shape(&house(FIVE_ROOMS)), "{name}");
        assert_eq!(reading.notices.is_empty(), name != "russian-excel.csv", "{name}");
    }
}

#[test]
fn refused_files_name_the_cause_and_its_place() {
    for (name, file) in cases("refused") {
        let expected = match name.as_str() {
            "crosses-itself.json" => json!({"code": "crosses_itself", "room": "A", "at": [1, 1]}),
            "cut-short.json" => json!({"code": "bad_json", "line": 2}),
            "enclosed-gap.json" => json!({"code": "gap", "at": [1, 1]}),
            "enclosed-gap.txt" => json!({"code": "grid_gap", "row": 2, "column": 2}),
            "fraction.json" => json!({"code": "fractional_point", "room": "A", "point": 1}),
            "look-alike-letters.txt" => json!({"code": "look_alikes", "row": 1, "column": 3}),
            "named-outside.json" => json!({"code": "named_outside", "index": 1}),
            "no-area.json" => json!({"code": "no_area", "room": "A"}),
            "no-rooms.txt" => json!({"code": "no_rooms"}),
            "overlap.json" | "overlap-along-a-side.json" | "same-outline-twice.json" => {
                json!({"code": "overlap", "room": "B", "other": "A"})
            }
            "repeated-id.json" => json!({"code": "repeated_id", "room": "A", "index": 2}),
            "room-in-two-pieces.txt" => {
                json!({"code": "grid_room_in_pieces", "room": "A", "row": 2, "column": 2})
            }
            "too-many-walls.txt" => json!({"code": "too_many_walls", "limit": 256}),
            "unequal-rows.txt" => {
                json!({"code": "unequal_rows", "row": 2, "found": 2, "expected": 4})
            }
            other => panic!("no expectation for {other}"),
        };
        assert_refused(&file, expected);
    }
}

#[test]
fn other_grid_faults() {
    assert_refused(b"", json!({"code": "no_rooms"}));
    assert_refused(
        b"# T\n\nAA B\nAA C",
        json!({"code": "space_in_grid", "row": 1, "column": 3, "line": 3}),
    );
    assert_refused(b" AA\nBBB", json!({"code": "unequal_indent", "row": 2}));
    assert_refused(b"AA,B\nCCCC", json!({"code": "bad_character", "text": ",", "column": 3}));
    assert_refused(
        b"A\x1bB",
        json!({"code": "bad_character", "text": "\u{fffd}", "unicode": "U+001B"}),
    );
    assert_refused(b"A;B\nC;DD", json!({"code": "crowded_cell", "row": 2, "column": 2}));
    assert_refused(b"A;B;B\nC;D", json!({"code": "unequal_rows", "row": 2}));
    assert_refused(b".A.\nB.C\n.D.", json!({"code": "grid_gap", "row": 2, "column": 2}));
    assert_refused(b"PK\x03\x04rest", json!({"code": "not_text"}));
    assert_refused("A".repeat(201).as_bytes(), json!({"code": "grid_too_large"}));
    assert_refused(&[b'\n'; 256 * 1024 + 1], json!({"code": "file_too_large"}));
    let many: String = ('一'..).take(101).collect();
    assert_refused(many.as_bytes(), json!({"code": "too_many_rooms", "found": 101}));
}

#[test]
fn other_outline_faults() {
    let rooms = |outlines: &[Value]| {
        let rooms: Vec<_> =
            (1..).zip(outlines).map(|(id, o)| json!({"id": id, "outline": o})).collect();
        json!({"rooms": rooms}).to_string().into_bytes()
    };
    let square = json!([[0, 0], [8, 0], [8, 8], [0, 8]]);
    let refused =
        |outlines: &[Value], code| assert_refused(&rooms(outlines), json!({"code": code}));
    refused(&[json!([[0, 0], [1, "a"], [1, 1]])], "malformed_point");
    refused(&[json!([[0, 0], [10001, 0], [1, 1]])], "point_out_of_range");
    refused(&[json!([[0, 0], [2, 2], [2, 0], [0, 2]])], "crosses_itself");
    refused(&[json!([[0, 0], [4, 0], [2, 0], [2, 2]])], "crosses_itself");
    refused(&[json!([[1, 1]])], "no_area");
    refused(&[json!(null)], "missing_outline");
    // Inside the other, but touching its outline at one point.
    refused(&[square.clone(), json!([[0, 4], [2, 3], [2, 5]])], "overlap");
    // No sides cross: each passes through the other's corners.
    refused(&[square, json!([[0, 0], [8, 8], [9, 0]])], "overlap");
    let zigzag: Vec<_> = (0..2048).map(|x| [x, x % 2]).chain([[2047, 5], [0, 5]]).collect();
    refused(&[json!(zigzag)], "too_many_points");
    assert_refused(b"[1]", json!({"code": "not_a_house"}));
    assert_refused(br#"{"rooms": [{}]}"#, json!({"code": "missing_id", "index": 1}));
}

#[test]
fn empty_spreadsheet_rows_within_the_grid_are_outside() {
    assert_eq!(shape(&house(";\nA;\n;\nB;B\n;")), shape(&house("A.\n..\nBB")));
}

#[test]
fn a_house_is_named_by_its_title_or_its_file() {
    let name = |file: &[u8], fallback| House::read(file, fallback).unwrap().house.name().to_owned();
    assert_eq!(name(b"# First\n# Second\nA", Some("file")), "First");
    assert_eq!(name(b"A", Some("file")), "file");
    assert_eq!(name(b"#\nA", None), "Untitled");
    assert_eq!(name(b"\"A \"\"big\"\" one; yes\";\nA;B", None), "A \"big\" one; yes");
    assert_eq!(name(b"# Caf\xe9\nA", None), "Café");
    assert_eq!(name(b"# \xc4\xee\xec\nAB", None), "Дом");
    assert_eq!(name("# a\u{1b}[2J\u{202e}b\nA".as_bytes(), None), "a[2Jb");
}

#[test]
fn likely_slips_get_a_notice() {
    assert_eq!(notices(b"Home\nAABB"), [Notice::MaybeTitle { text: "Home".into() }]);
    assert_eq!(notices(b"HOME\nAABB"), [Notice::MaybeTitle { text: "HOME".into() }]);
    assert_eq!(notices(b"A B\nA B"), [Notice::MaybeOutside]);
    assert_eq!(notices(b"\xc3\xc3\xc4"), [Notice::Encoding { encoding: "Windows-1251" }]);
    assert_eq!(notices(b"ABC\nDDD"), []);
    let refusal = House::read(b"My house\nAABB", None).unwrap_err();
    assert_eq!(json!(refusal.faults[1]), json!({"code": "title_without_hash", "text": "My house"}));
}

#[test]
fn a_nested_room_is_a_hole_in_the_one_around_it() {
    let ring = house("AAA\nABA\nAAA");
    assert_eq!(ring.rooms()[0].outline, [[0, 0], [3, 0], [3, 3], [0, 3]]);
    assert_eq!(ring.rooms()[0].holes, [[[1, 1], [1, 2], [2, 2], [2, 1]]]);
}

#[test]
fn composed_and_decomposed_letters_are_one_room() {
    let house = house("й\u{418}\u{306}");
    assert_eq!(house.rooms().iter().map(|room| &room.id).collect::<Vec<_>>(), ["Й"]);
}

#[test]
fn json_below_a_comment_is_refused_as_json() {
    for first_line in ["# Gable", "// Gable"] {
        let file = format!("{first_line}\n{{\"rooms\": [\n  ]}}");
        let faults = House::read(file.as_bytes(), None).unwrap_err().faults;
        assert!(
            matches!(faults[..], [catchme_rules::Fault::BadJson { line: 1, .. }]),
            "{faults:?}"
        );
    }
}
