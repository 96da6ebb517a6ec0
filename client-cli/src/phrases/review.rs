//! A game's review, in words.

use catchme_protocol::{Cause, CauseKind, Note, Review, Role, WallId};
use catchme_rules::House;

use crate::words::variant_key;

/// How many moves of a line are named after the winning reply.
const NAMED_MOVES: usize = 8;

/// What a note says about one of `moves`, and then the cause if it has one.
pub fn note(house: &House, moves: &[WallId], review: &Review, note: &Note) -> String {
    let index = (note.ply as usize).saturating_sub(1);
    let Some(&wall) = moves.get(index) else { return String::new() };
    let is_estimate =
        review.mistakes.iter().any(|mistake| mistake.ply == note.ply && !mistake.exact);
    let key = if is_estimate {
        "note-mistake-estimate".to_owned()
    } else {
        variant_key("note", note.mark)
    };
    // For a move in a lost position, the review counts how many of the replies keep the win.
    let mut tries = review.tries.get(index).into_iter().flatten();
    let counts = tries.find(|tried| tried.wall == wall);
    let text = say!(
        key,
        ply = note.ply,
        role = note.role,
        wall = wall,
        keeping = counts.map(|counts| counts.keeping),
        replies = counts.map(|counts| counts.replies),
    );
    match &note.cause {
        Some(why) => format!("{text} {}", cause(house, why)),
        None => text,
    }
}

/// The walls that would have been better than the note's move. `None` if there were none.
pub fn better_walls(note: &Note) -> Option<String> {
    if note.better.is_empty() {
        return None;
    }
    Some(say!("retry-answer", walls = super::walls(&note.better), count = note.better.len()))
}

/// Why a move loses. If that shows only some moves later, the opponent's first move is named first.
fn cause(house: &House, cause: &Cause) -> String {
    if cause.kind == CauseKind::WinningReply {
        return winning_reply(cause);
    }
    let mut space_names = Vec::new();
    for space in house.spaces() {
        if cause.spaces.iter().any(|id| id == house.space_id(space)) {
            space_names.push(super::space(house, space));
        }
    }
    let is_outside = cause.spaces.first().is_some_and(|id| id == "outside");
    let text = say!(
        variant_key("cause", cause.kind),
        role = cause.loser,
        spaces = space_names.join(", "),
        where = if is_outside { "outside" } else { "room" },
    );
    let Some(first_wall) = cause.line.first() else { return text };
    let winner = cause.loser.other();
    let lead = say!("cause-lead", count = cause.line.len(), role = winner, wall = first_wall);
    format!("{lead} {text}")
}

/// The reply that wins, and how play goes on from there.
fn winning_reply(cause: &Cause) -> String {
    let Some((wall, rest)) = cause.line.split_first() else { return String::new() };
    let key = if cause.estimate { "cause-winning_reply-estimate" } else { "cause-winning_reply" };
    let reply = say!(key, role = cause.loser.other(), wall = wall);
    if rest.is_empty() {
        return reply;
    }
    let named: Vec<_> = rest.iter().take(NAMED_MOVES).map(WallId::to_string).collect();
    let key = if rest.len() > NAMED_MOVES { "cause-line-start" } else { "cause-line" };
    format!("{reply} {}", say!(key, walls = named.join(", ")))
}

/// How one player played, in a few sentences.
pub fn summary(review: &Review, role: Role) -> String {
    let summary = review.summary[role];
    let estimated_moves = review.estimated_moves(role);
    // If any position was only estimated, the first two sentences are worded less surely.
    let suffix = if estimated_moves > 0 { "-estimate" } else { "" };
    let mut sentences = vec![
        say!(format!("summary-winning{suffix}"), winning = summary.winning, moves = summary.moves),
        say!(format!("summary-mistakes{suffix}"), count = summary.mistakes),
    ];
    for (key, count) in [
        ("summary-only_moves", summary.only_moves),
        ("summary-traps", summary.traps),
        ("summary-best_tries", summary.best_tries),
        ("summary-missed_traps", summary.missed_traps),
        ("summary-gave_up", summary.gave_up),
    ] {
        if count > 0 {
            sentences.push(say!(key, count = count, sprung = summary.traps_sprung));
        }
    }
    if estimated_moves > 0 {
        sentences.push(say!("summary-estimated", count = estimated_moves, moves = summary.moves));
    }
    format!("{}: {}", super::role(role), sentences.join(" "))
}

/// Who was winning when a game was cut short, as by a resignation. `None` if it was played out.
pub fn last_position_verdict(review: &Review) -> Option<String> {
    let last = review.positions.last().filter(|last| !last.moves.is_empty())?;
    let key = if last.exact { "last-winning" } else { "last-estimate" };
    Some(say!(key, role = last.winner))
}
