//! What a review teaches, in words.

use catchme_protocol::{Cause, Note, Review, Role, WallId};
use catchme_rules::House;
use serde_json::json;

use crate::words::catalog;

/// The note on one of `moves`, with its cause.
pub fn note(house: &House, moves: &[WallId], lesson: &Review, note: &Note) -> String {
    let index = (note.ply as usize).saturating_sub(1);
    let Some(&wall) = moves.get(index) else { return String::new() };
    let is_estimate = lesson.mistakes.iter().any(|it| it.ply == note.ply && !it.exact);
    let tried = lesson.tries.get(index).and_then(|all| all.iter().find(|it| it.wall == wall));
    let text = say!(
        if is_estimate { "note-mistake-estimate".to_owned() } else { key("note", note.mark) },
        ply = note.ply,
        role = note.role,
        wall = wall,
        keeping = tried.map(|it| it.keeping),
        replies = tried.map(|it| it.replies),
    );
    note.cause.iter().fold(text, |text, it| text + " " + &cause(house, it))
}

/// The walls that were better than a bad move, each by itself.
pub fn better(note: &Note) -> Option<String> {
    let (walls, count) = (super::walls(&note.better), note.better.len());
    (count > 0).then(|| say!("retry-answer", walls = walls, count = count))
}

fn cause(house: &House, Cause { kind, loser, line, spaces, .. }: &Cause) -> String {
    let named = house.spaces().filter(|&it| spaces.iter().any(|id| id == house.space_id(it)));
    let names: Vec<_> = named.map(|space| super::space(house, space)).collect();
    let place = if spaces.first().is_some_and(|id| id == "outside") { "outside" } else { "room" };
    let values = json!({"role": loser, "spaces": names.join(", "), "where": place});
    let lead =
        |wall| say!("cause-lead", count = line.len(), role = loser.other(), wall = wall) + " ";
    line.first().map(lead).unwrap_or_default() + &catalog().say(&key("cause", kind), &values)
}

pub fn summary(lesson: &Review, role: Role) -> String {
    let own = lesson.summary[role];
    let counts = [
        ("mistakes", own.mistakes),
        ("only_moves", own.only_moves),
        ("traps", own.traps),
        ("best_tries", own.best_tries),
        ("missed_traps", own.missed_traps),
        ("gave_up", own.gave_up),
    ];
    let told = counts.into_iter().filter(|&(what, count)| count > 0 || what == "mistakes");
    let estimated = lesson.estimated_moves(role);
    let key = |what: &str| match what {
        "winning" | "mistakes" if estimated > 0 => format!("summary-{what}-estimate"),
        _ => format!("summary-{what}"),
    };
    let mut sentences = vec![say!(key("winning"), winning = own.winning, moves = own.moves)];
    sentences.extend(
        told.map(|(what, count)| say!(key(what), count = count, sprung = own.traps_sprung)),
    );
    if estimated > 0 {
        sentences.push(say!("summary-estimated", count = estimated, moves = own.moves));
    }
    format!("{}: {}", super::role(role), sentences.join(" "))
}

/// Who was winning a game that did not end on the board.
pub fn last_verdict(lesson: &Review) -> Option<String> {
    let last = lesson.positions.last().filter(|last| !last.moves.is_empty())?;
    Some(say!(if last.exact { "last-winning" } else { "last-estimate" }, role = last.winner))
}

fn key(family: &str, word: impl serde::Serialize) -> String {
    format!("{family}-{}", json!(word).as_str().unwrap_or_default())
}
