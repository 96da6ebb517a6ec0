//! A record's comments and marks, in words.

use catchme_protocol::{BoardMark, Spot, StudyPosition};
use catchme_rules::{House, Space};

use crate::words::variant_key;

/// A position's comment, and on a line under it the marks. Empty if it has neither.
pub fn comment_and_marks(house: &House, position: &StudyPosition) -> String {
    let mut lines: Vec<String> = position.comment.iter().map(|it| it.trim().to_owned()).collect();
    if !position.marks.is_empty() {
        let marks: Vec<String> = position.marks.iter().map(|it| mark(house, it)).collect();
        lines.push(say!("marks", marks = marks.join(", ")));
    }
    lines.join("\n")
}

/// Such as `room A → wall 5 (red)`.
fn mark(house: &House, mark: &BoardMark) -> String {
    let ends = [Some(&mark.at), mark.to.as_ref()].into_iter().flatten();
    let ends: Vec<String> = ends.map(|end| spot(house, end)).collect();
    format!("{} ({})", ends.join(" → "), say!(variant_key("colour", mark.colour)))
}

fn spot(house: &House, spot: &Spot) -> String {
    match spot {
        Spot::Wall(wall) => say!("marked-wall", wall = wall),
        Spot::Space(id) if id == house.space_id(Space::OUTSIDE) => say!("space-outside"),
        Spot::Space(id) => say!("marked-room", room = id),
    }
}
