//! Records that have been through mail and chat apps.

use catchme_protocol::{Record, RecordError};
use serde_json::json;

use crate::annotated::VERSION_2;

const GRID: &str = include_str!("../records/version-1.txt");
const JSON: &str = r#"Catch Me If You Can record 1
Gangster: Anne-Marie de la Tour
Sheriff: Bob
Started: 2026-03-04T05:06:07.089Z
Clock: none

| {"name": "The old mill", "rooms": [
|   {"id": "up stairs", "name": "Attic room", "outline": [[0, 2], [2, 0], [4, 2]]},
|   {"id": "B", "outline": [[0, 2], [4, 2], [4, 5], [0, 5]]}
| ]}

1. Gangster 1 to up stairs | took 61.500
2. Sheriff 4 to B | took 0.001
Result: Gangster wins, resigned
"#;

#[track_caller]
fn assert_reads_as(pasted: &str, clean: &str) {
    let expected = Record::read(clean.as_bytes()).unwrap();
    assert_eq!(Record::read_with_notices(pasted.as_bytes()), Ok((expected, vec![])), "{pasted}");
}

pub fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// Breaks lines at spaces, as mail programs do.
pub fn wrapped(text: &str, width: usize) -> String {
    each_line(text, |line| {
        let mut lines = vec![String::new()];
        for word in line.split_inclusive(' ') {
            let length = lines[lines.len() - 1].chars().count();
            if length > 0 && length + word.trim_end().chars().count() > width {
                lines.push(String::new());
            }
            *lines.last_mut().unwrap() += word;
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    })
}

/// Breaks lines at one column, as terminals do.
pub fn cut(text: &str, width: usize) -> String {
    each_line(text, |line| {
        let chars: Vec<char> = line.chars().collect();
        chars.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

#[test]
fn a_record_is_found_in_its_message() {
    for clean in [GRID, JSON, VERSION_2] {
        for pasted in [
            format!("Hi Kim,\n\nlook: we played!\n\n{clean}\n-- \nAnn\nTel: 555 | Room 2"),
            format!("Subject: Re: Catch Me If You Can record 1\nFrom: Ann\n\n{clean}"),
            format!("[12:03, 4 May] Ann: {clean}[12:04, 4 May] Kim: nice"),
            format!("```text\n{clean}```"),
            format!("```{}```", clean.trim_end()),
            format!("\"{}\"", clean.trim_end()),
            format!("Ann wrote:\n{}\nWell done", each_line(clean, |line| format!("> {line}"))),
            each_line(clean, |line| format!("> >> {line}")),
            each_line(clean, |line| format!("    {line}")),
            each_line(clean, |line| format!("`{line}`")),
            each_line(clean, |line| format!("\u{200e}{line}\u{200f}\n")),
            clean.replace('\n', "\u{2028}"),
        ] {
            assert_reads_as(&pasted, clean);
        }
    }
}

#[test]
fn spacing_letter_case_commas_and_comments_change_nothing() {
    for (from, to) in [
        (" ", "\u{a0}"),
        (" | took ", "|took  "),
        ("Gangster:", "gangster:"),
        ("Clock: 180+2", "CLOCK : 180 + 2"),
        ("Result: Sheriff wins, caught", "result: sheriff wins, Caught."),
        ("12.004", "12,004"),
        ("2. Sheriff", "2) sheriff"),
        ("2. Sheriff", "Sheriff"),
        ("3. G", "# now watch this\n3. G"),
        ("169.996", "169.996 # oops"),
        ("Started", "// from the club's final\nEvent: Final\nStarted"),
    ] {
        assert_reads_as(&GRID.replace(from, to), GRID);
    }
}

#[test]
fn a_record_may_be_wrapped_at_any_width() {
    for clean in [GRID, JSON, VERSION_2] {
        for width in 20..=80 {
            let lines = wrapped(clean, width);
            assert_reads_as(&lines, clean);
            assert_reads_as(&each_line(&lines, |line| format!("> {line}")), clean);
            // A reply wraps what it quotes again, and leaves the new lines without a mark.
            assert_reads_as(&wrapped(&each_line(clean, |line| format!("> {line}")), width), clean);
            // A cut through only one or two comments cannot be told from wrapping.
            if clean != VERSION_2 || width < 46 {
                assert_reads_as(&cut(clean, width), clean);
            }
        }
    }
}

#[test]
fn a_second_record_gets_a_notice() {
    let (record, notices) =
        Record::read_with_notices(format!("{GRID}\n{JSON}").as_bytes()).unwrap();
    assert_eq!(record.to_string(), GRID);
    let message = "The file holds a second record, from line 17. Only the first was read.";
    assert_eq!(json!(notices), json!([{"code": "more_records", "line": 17, "message": message}]));
}

#[test]
fn the_heading_in_a_name_starts_no_record() {
    for name in ["Guest 1234", "Five rooms"] {
        let named = GRID.replace(name, "Catch Me If You Can record 1");
        assert_eq!(Record::read(named.as_bytes()).unwrap().to_string(), named);
    }
}

#[test]
fn damage_is_blamed_on_its_own_line_and_not_on_a_legal_move() {
    let unreadable = |line, text: &str| RecordError::BadLine { line, text: text.to_owned() };
    let second = "2. Sheriff 2 to B | took 0.950 | left 180.000\n";
    for (from, to, expected) in [
        (second, "", RecordError::OutOfOrder { line: 13, ply: 2 }),
        (second, &second.repeat(2), RecordError::OutOfOrder { line: 14, ply: 3 }),
        ("0.950 | left 180.000", "0.950", RecordError::MissingClock { line: 13 }),
        ("0.950 | left 180.000", "soon", unreadable(13, "2. Sheriff 2 to B | took soon")),
        ("3. G", "what a move!\n3. G", unreadable(14, "what a move!")),
    ] {
        assert_eq!(Record::read(GRID.replace(from, to).as_bytes()), Err(expected));
    }
    let mailed = format!("Hello,\n\n{}", GRID.replace("DDDEEE", "DD?EEE"));
    let Err(RecordError::BadHouse(refusal)) = Record::read(mailed.as_bytes()) else { panic!() };
    let fault = json!(refusal.faults[0]);
    assert_eq!((&fault["code"], &fault["line"]), (&json!("bad_character"), &json!(12)));
}

/// Sets the quotation marks in pairs, as a word processor does.
pub fn curled(text: &str, open: &str, close: &str) -> String {
    let marks = [open, close].into_iter().cycle();
    let mut parts = text.split('"');
    let first = parts.next().unwrap().to_owned();
    parts.zip(marks).fold(first, |text, (part, mark)| text + mark + part)
}

#[test]
fn quotation_marks_may_be_curled_in_any_style() {
    let record = Record::read(include_bytes!("../records/curled-quotes.txt")).unwrap();
    let walls: Vec<_> = record.moves.iter().map(|made| made.wall.0).collect();
    assert_eq!((walls, record.house.rooms().len()), (vec![6, 4, 5, 3, 2], 2));

    let styles = [("“", "”"), ("„", "“"), ("”", "”"), ("«", "»"), ("‘", "’"), ("\"", "”")];
    for (open, close) in styles.into_iter().chain([("«\u{a0}", "\u{a0}»"), ("＂", "＂")]) {
        let pasted = curled(JSON, open, close);
        assert_reads_as(&pasted, JSON);
        for width in 20..=80 {
            assert_reads_as(&each_line(&wrapped(&pasted, width), |line| format!("> {line}")), JSON);
        }
    }
}

#[test]
fn the_marks_inside_a_name_stay_as_they_are() {
    for name in ["The “old”, “new” mill", "«Мельница»", "Ann’s {mill}"] {
        let named = JSON.replace("The old mill", name);
        assert_eq!(Record::read(named.as_bytes()).unwrap().house.name(), name);
        assert_reads_as(&curled(&named, "“", "”"), &named);
    }
    let escaped = JSON.replace("The old mill", r#"The \"old\" mill"#);
    assert_reads_as(&curled(&escaped, "“", "”"), &escaped);
}

#[test]
fn dashes_and_apostrophes_may_be_typeset() {
    for dash in ["‐", "‑", "‒", "–", "—", "−"] {
        assert_reads_as(&JSON.replace("2026-03-04", &format!("2026{dash}03{dash}04")), JSON);
    }
    let clean = JSON.replace("up stairs", "Ann's - top...");
    assert_reads_as(&clean.replace("to Ann's - top...", "to Ann’s – top…"), &clean);
}

#[test]
fn a_slow_game_keeps_its_days_and_a_header_that_does_not_fit_is_skipped() {
    let days = |text: String| Record::read(text.as_bytes()).unwrap().to_game().days_per_move;
    let slow = JSON.replace("Clock: none\n", "Clock: none\nDays a move: 3\n");
    assert!(Record::read(slow.as_bytes()).unwrap().to_string().contains("\nDays a move: 3\n\n|"));
    assert_eq!((days(slow.clone()), days(JSON.to_owned())), (Some(3), None));
    assert_eq!(days(slow.replace("move: 3", "move: a few")), None);
    assert_eq!(days(GRID.replace("Clock:", "Days a move: 3\nClock:")), None);
}
