//! Version 2 of the record: titles, variations, comments and marks.

use catchme_protocol::{
    BoardMark, MarkColour, Record, RecordError, STUDY_COMMENT_CHARS, STUDY_MOVES, Spot,
    StudyPosition, WallId,
};
use catchme_rules::{House, Position, text};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::pasted::{curled, cut, each_line, wrapped};

/// Released records must open for good, so this file never changes.
pub const VERSION_2: &str = include_str!("../records/version-2.txt");
const VERSION_1: &str = include_str!("../records/version-1.txt");

/// Its rooms' ids are easily taken for each other, or for the record's own signs.
const ODD_HOUSE: &str = r##"{"name": "{Odd} (house)", "rooms": [
    {"id": "a", "outline": [[0, 0], [2, 0], [2, 2], [0, 2]]},
    {"id": "A", "outline": [[2, 0], [4, 0], [4, 2], [2, 2]]},
    {"id": "#1 (up) {x} \\ // y", "outline": [[4, 0], [6, 0], [6, 2], [4, 2]]},
    {"id": "a to wall 3,  red", "outline": [[0, 2], [3, 2], [3, 4], [0, 4]]},
    {"id": "5", "outline": [[3, 2], [6, 2], [6, 4], [3, 4]]},
    {"id": "Outside", "outline": [[0, 4], [3, 4], [3, 6], [0, 6]]},
    {"id": "redroom", "outline": [[3, 4], [6, 4], [6, 6], [3, 6]]}]}"##;

fn read(text: &str) -> Result<Record, RecordError> {
    Record::read(text.as_bytes())
}

fn positions(list: Value) -> Vec<StudyPosition> {
    serde_json::from_value(list).unwrap()
}

fn by_hand(moves: &str) -> Result<Record, RecordError> {
    read(&format!("catch me if you can record 2\n| AABBCC\n| DDDEEE\n{moves}\nresult: unfinished"))
}

#[test]
fn the_pinned_record_reads_and_is_written_back_the_same() {
    let record = read(VERSION_2).unwrap();
    assert_eq!(record.to_string(), VERSION_2);
    assert_eq!(record.title.as_deref(), Some("Where the Sheriff went wrong"));
    let game = record.to_game();
    assert_eq!(json!([game.moves, game.move_times_ms]), json!([[1, 4, 8], [1200, 950, 12_004]]));
    let comment = "The same room, but no capture: a Gangster is caught only by walking into the \
        Sheriff, and here he may run on.\n\nЭто не поимка. {Braces} and a \\ are escaped.";
    let expected = json!([
        {
            "moves": [],
            "comment": "The Sheriff wins this house with best play.",
            "marks": [{"at": "outside", "colour": "blue"}],
        },
        {"moves": [1, 4], "comment": comment, "marks": [
            {"at": "A", "colour": "green"},
            {"at": 8, "colour": "red"},
            {"at": "A", "to": 5, "colour": "yellow"},
            {"at": "D", "to": "outside", "colour": "blue"},
        ]},
        {"moves": [1, 4, 5], "comment": "Promoted, so it stands before the game's move."},
        {"moves": [1, 4, 8, 5], "comment": "The game could have gone on like this."},
        {"moves": [1, 2, 8, 6]},
        {"moves": [1, 2, 5], "comment": "Result: Sheriff wins, caught"},
    ]);
    assert_eq!(json!(record.positions), expected);
}

#[test]
fn a_game_with_nothing_added_is_still_version_1() {
    for list in [json!([]), json!([{"moves": [1, 2, 5]}]), json!([{"moves": [1], "comment": " "}])]
    {
        let record = read(VERSION_1).unwrap().with_positions(positions(list)).unwrap();
        assert_eq!((record.to_string().as_str(), record.positions.len()), (VERSION_1, 0));
    }
    // In version 1 a title is an unknown header, and a brace or a parenthesis is damage.
    assert_eq!(read(&VERSION_1.replace("Clock:", "Title: {x\nClock:")), read(VERSION_1));
    let commented = read(&VERSION_1.replace("3. G", "{oops}\n3. G"));
    assert_eq!(commented, Err(RecordError::BadLine { line: 14, text: "{oops}".to_owned() }));
}

#[test]
fn a_games_moves_stay_the_main_line_unless_they_are_listed_after_another() {
    let lines = |list| {
        let record = read(VERSION_1).unwrap().with_positions(positions(list)).unwrap();
        let again = read(&record.to_string()).unwrap();
        assert_eq!(again.to_game(), read(VERSION_1).unwrap().to_game());
        json!(again.positions)
    };
    let (game, other) = (json!({"moves": [1, 2, 5]}), json!({"moves": [1, 4]}));
    assert_eq!(lines(json!([other])), json!([game, other]));
    assert_eq!(lines(json!([other, game])), json!([other, game]));
}

#[test]
fn positions_without_a_game_have_no_players_and_no_times() {
    let house = read(VERSION_1).unwrap().house;
    let list = positions(json!([{"moves": [1]}, {"moves": [2]}, {"moves": [1, 2, 5]}]));
    let expected = "Catch Me If You Can record 2\n\n| # Five rooms\n| AABBCC\n| DDDEEE\n\n\
        1. Gangster 1 to A\n(\n   1. Gangster 2 to B\n)\n2. Sheriff 2 to B\n3. Gangster 5 to B\n\
        Result: Sheriff wins, caught\n";
    assert_eq!(Record::of_positions(&house, list).unwrap().to_string(), expected);
}

#[test]
fn it_can_be_typed_loosely() {
    let record = by_hand(
        "1) gangster 1 to a {See C:\\notes,\n > and this.} # not (kept\n\
         ({Or:} Gangster 2 to B) {More.}\nmark: Room a, RED Wall 5 to Room { b }.\n\
         2. Sheriff 4 to A (2. Sheriff 2 to B {Safe.})",
    );
    let expected = json!([
        {"moves": [1], "comment": "See C:\\notes, > and this.\nMore.", "marks": [
            {"at": "A", "colour": "green"}, {"at": 5, "to": "B", "colour": "red"},
        ]},
        {"moves": [1, 4]},
        {"moves": [1, 2], "comment": "Safe."},
        {"moves": [2], "comment": "Or:"},
    ]);
    assert_eq!(json!(record.unwrap().positions), expected);
}

#[test]
fn a_slip_is_refused_with_its_line() {
    let unreadable = |line, text: &str| RecordError::BadLine { line, text: text.to_owned() };
    let long_comment = format!("{{{}}}", "x".repeat(STUDY_COMMENT_CHARS + 1));
    let arrows = (1..=16).map(|wall| format!("wall {wall}, red wall {wall}, blue wall {wall},"));
    let many_marks = format!("Marks: {}", arrows.collect::<String>());
    for (typed, expected) in [
        ("{open\n2. Sheriff 4 to A {next}", RecordError::OpenBrace { line: 5 }),
        ("{open", RecordError::OpenBrace { line: 5 }),
        ("closed}", unreadable(5, "closed}")),
        ("{fine} and more", unreadable(5, "and more")),
        ("(\n1. Gangster 2 to B", RecordError::OpenVariation { line: 5 }),
        (")", unreadable(5, ")")),
        ("(\n)", unreadable(6, ")")),
        ("(\n2. Sheriff 1 to A)", RecordError::IllegalVariation { line: 6, wall: WallId(1) }),
        ("(3. Gangster 2 to B)", RecordError::OutOfOrder { line: 5, ply: 1 }),
        ("Marks: wall 17", RecordError::BadMark { line: 5 }),
        ("Marks: room F", RecordError::BadMark { line: 5 }),
        ("Marks: pink room A", RecordError::BadMark { line: 5 }),
        (&long_comment, RecordError::LongComment { line: 5 }),
        (&many_marks, RecordError::TooManyMarks { line: 5 }),
    ] {
        let refusal = by_hand(&format!("1. Gangster 1 to A\n{typed}")).unwrap_err();
        assert_eq!(refusal, expected, "{typed}");
        assert!(refusal.to_string().to_lowercase().contains("line "), "{refusal}");
    }
    let long_title = VERSION_2.replace("went wrong", &"x".repeat(80));
    assert_eq!(read(&long_title), Err(RecordError::LongTitle { line: 2 }));
}

#[test]
fn a_record_holds_no_more_than_a_study() {
    /// Every line of play from `position`, to this depth.
    fn all_lines(house: &House, position: &Position, depth: usize, text: &mut String) {
        let Some(role) = position.turn(house).filter(|_| depth > 0) else { return };
        for wall in position.legal(house) {
            let next = position.play(house, wall).unwrap();
            *text += &format!("({} {wall} to {}\n", role.as_str(), house.space_id(next.at(role)));
            all_lines(house, &next, depth - 1, text);
            *text += ")\n";
        }
    }
    let mut text = String::new();
    all_lines(&read(VERSION_1).unwrap().house, &Position::start(), 5, &mut text);
    assert!(text.matches('(').count() > STUDY_MOVES);
    assert_eq!(by_hand(&text), Err(RecordError::TooLarge));
}

#[test]
fn comments_leave_a_json_house_with_curled_quotes_readable() {
    let house = House::read(ODD_HOUSE.replace("{Odd}", "Odd").as_bytes(), None).unwrap().house;
    let list = positions(json!([{"moves": [], "comment": "“Mind” | {this}"}, {"moves": [1]}]));
    let record = Record::of_positions(&house, list).unwrap();
    assert_eq!(read(&curled(&record.to_string(), "«", "»")), Ok(record));
}

#[test]
fn a_chat_may_turn_every_space_into_a_no_break_space() {
    assert_eq!(read(&VERSION_2.replace(' ', "\u{a0}")), read(VERSION_2));
}

/// Text made of what a record's own lines, mail and Markdown are made of.
fn hostile_text(most_pieces: usize) -> impl Strategy<Value = String> {
    let pieces = "3. Gangster 5 to B;Sheriff 4 to A;Result: Sheriff wins, caught;Sheriff: Kim;\
        Catch Me If You Can record 1;Catch Me If You Can record 2;| AABBCC;| # Five rooms;| {;\
        | took 1.000;Marks: red wall 5;Title:;{;};\\;\\};(;);> ;>>;->;```;`code`;~~~;#;//;\"; ; ; ; ;\
        \n;\n;  ;\u{a0};\u{200d};pre-;well-known;«ход»;e\u{301};😀;word;another word;\
        a-very-long-word-that-cannot-be-broken-anywhere-and-is-wider-than-any-line-of-the-record";
    let pieces =
        prop::collection::vec(select(pieces.split(';').collect::<Vec<_>>()), 0..most_pieces);
    pieces.prop_map(|pieces| pieces.concat())
}

/// Plays each choice among the first few legal walls, so that lines share their beginnings.
fn line_of(house: &House, choices: &[Index]) -> Vec<WallId> {
    let (mut position, mut moves) = (Position::start(), Vec::new());
    for choice in choices {
        let legal = position.legal(house);
        if position.turn(house).is_none() {
            break;
        }
        moves.push(*choice.get(&legal[..legal.len().min(3)]));
        position = position.play(house, moves[moves.len() - 1]).unwrap();
    }
    moves
}

fn any_record() -> impl Strategy<Value = Record> {
    let choices = || prop::collection::vec(any::<Index>(), 0..8);
    let colours = vec![MarkColour::Green, MarkColour::Red, MarkColour::Blue, MarkColour::Yellow];
    let mark = (any::<Index>(), any::<Option<Index>>(), select(colours));
    let position = (choices(), hostile_text(12), prop::collection::vec(mark, 0..4));
    let houses = [ODD_HOUSE, "# Five rooms\nAABBCC\nDDDEEE"];
    let houses = houses.map(|source| House::read(source.as_bytes(), None).unwrap().house);
    let parts = (
        select(houses.to_vec()),
        hostile_text(5),
        choices(),
        prop::collection::vec(position, 0..6),
    );
    parts.prop_map(|(house, title, game, listed)| {
        let spaces = house.spaces().map(|space| Spot::Space(house.space_id(space).to_owned()));
        let spots: Vec<Spot> = spaces.chain([1, 5, 12].map(WallId).map(Spot::Wall)).collect();
        let spot = |index: Index| index.get(&spots).clone();
        let mut list = Vec::new();
        for (choices, comment, marks) in listed {
            let marks = marks.into_iter();
            let marks =
                marks.map(|(at, to, colour)| BoardMark { at: spot(at), to: to.map(spot), colour });
            let moves = line_of(&house, &choices);
            list.push(StudyPosition { moves, comment: Some(comment), marks: marks.collect() });
        }
        let game = StudyPosition { moves: line_of(&house, &game), ..StudyPosition::default() };
        let mut record = Record::of_positions(&house, vec![game]).unwrap();
        let title = text::one_line(&title.chars().take(70).collect::<String>());
        record.title = Some(title).filter(|title| !title.is_empty());
        record.with_positions(list).unwrap()
    })
}

/// Wrapping cannot be undone where it broke a line at two spaces, or at a hyphen and a space.
fn without_spaces(mut record: Record) -> Record {
    let comments = record.positions.iter_mut().map(|position| &mut position.comment);
    for text in comments.chain([&mut record.title]).flatten() {
        text.retain(|c| c == '\n' || !c.is_whitespace() && c != '\u{200d}');
    }
    record
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..crate::seeded() })]

    #[test]
    fn any_record_reads_back_exactly(record in any_record()) {
        let text = record.to_string();
        for pasted in [
            text.clone(),
            format!("Ann wrote:\r\n{}Well done {{", each_line(&text, |line| format!("> > {line}\r"))),
            format!("```\n{}```", each_line(&text, |line| line.trim_start().to_owned())),
        ] {
            let read = Record::read_with_notices(pasted.as_bytes());
            prop_assert_eq!(read, Ok((record.clone(), vec![])), "{}", pasted);
        }
    }

    #[test]
    fn wrapping_any_record_changes_at_most_its_spaces(record in any_record(), width in 30..80usize) {
        // The odd house's ids do not survive being wrapped in version 1 either.
        if record.house.name() == "Five rooms" {
            let text = record.to_string();
            let quoted = each_line(&text, |line| format!("> {line}"));
            for pasted in [wrapped(&text, width), wrapped(&quoted, width), cut(&text, width)] {
                let expected = Ok(without_spaces(record.clone()));
                prop_assert_eq!(read(&pasted).map(without_spaces), expected, "{}", pasted);
            }
        }
    }

    #[test]
    fn a_damaged_record_is_refused_in_words_or_reads_back(bytes in crate::damaged(VERSION_2)) {
        match Record::read(&bytes) {
            Ok(record) => prop_assert_eq!(read(&record.to_string()), Ok(record)),
            Err(refusal) => prop_assert!(refusal.to_string().contains(' '), "{}", refusal),
        }
    }
}
