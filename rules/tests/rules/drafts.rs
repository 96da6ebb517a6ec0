//! What an editor is given of a file.

use catchme_rules::{Draft, House};
use serde_json::json;

use crate::cases;

fn rows(draft: &Draft) -> Vec<String> {
    draft.cells.iter().flatten().map(|row| row.join(" ")).collect()
}

#[test]
fn a_draft_agrees_with_the_validator() {
    for (name, file) in ["houses", "everyday", "refused"].into_iter().flat_map(cases) {
        let (draft, reading) = (Draft::read(&file, None), House::read(&file, None));
        if let Ok(reading) = &reading {
            assert_eq!(draft.notices, reading.notices, "{name}");
            assert_ne!(draft.cells.is_some(), draft.rooms.is_some(), "{name}");
        }
        assert_eq!(draft.house, reading.map(|reading| reading.house), "{name}");
    }
}

#[test]
fn a_spreadsheet_with_one_mistake_keeps_its_cells() {
    let draft = Draft::read(b"The club,,,\na,A,B,A\nC,C,B,\n", Some("file"));
    assert_eq!(rows(&draft), ["A A B A", "C C B ."]);
    assert_eq!(draft.name, "The club");
    assert_eq!(
        json!(draft.house.unwrap_err().faults),
        json!([{"code": "grid_room_in_pieces", "room": "A", "line": 2, "row": 1, "column": 4}])
    );
}

#[test]
fn bad_cells_and_short_rows_stay_as_they_were() {
    let draft = Draft::read(b"A;bb;?\nC;C", Some("file"));
    assert_eq!((rows(&draft), &*draft.name), (vec!["A bb ?".into(), "C C".into()], "file"));
    assert_eq!(rows(&Draft::read(b" AA\nBB", None)), ["A A", "B B"]);
}

#[test]
fn faulty_json_keeps_its_good_points() {
    let file = json!({"rooms": [{"id": 7, "name": "Loft", "outline": [[0, 0], [1, "x"], [2, 2]]}]});
    let draft = Draft::read(file.to_string().as_bytes(), None);
    let room = &draft.rooms.unwrap()[0];
    assert_eq!((&*room.id, room.name.as_deref()), ("7", Some("Loft")));
    assert_eq!(room.outline, [[0, 0], [2, 2]]);
    assert!(draft.house.is_err() && draft.name.is_empty());
}

#[test]
fn what_cannot_be_split_gives_its_text_at_most() {
    for (file, text) in [(&b"{\"rooms\": ["[..], "{\"rooms\": ["), (b"PK\x03\x04", "")] {
        let draft = Draft::read(file, None);
        assert_eq!((&*draft.text, draft.cells, draft.rooms), (text, None, None));
    }
}
