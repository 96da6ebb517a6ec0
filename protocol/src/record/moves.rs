//! Reads one move, such as `1. Gangster 4 to A | took 2.500 | left 57.500`. The text is
//! [`squeezed`] first, so that wrapping and spacing cannot matter.

use catchme_rules::{House, IllegalLine, Position};

use super::lines::{Line, is_comment, squeezed};
use super::{RecordError, RecordedMove, Version, braces, title};
use crate::{Role, WallId};

/// How many of a move's lines are searched for the one that cannot be read.
const BLAMED_LINES: usize = 8;

/// The start of a move's line: its number, role and wall, and the `rest` from the word "to" on.
struct Start<'a> {
    /// Missing if an editor turned the moves into a numbered list, whose numbers were then not
    /// copied.
    number: Option<usize>,
    role: Role,
    wall: &'a str,
    rest: &'a str,
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn start(text: &str) -> Option<Start<'_>> {
    let (number, text) = split_digits(text);
    let text = text.trim_start_matches(['.', ')']);
    let (role, text) =
        Role::BOTH.into_iter().find_map(|role| Some((role, text.strip_prefix(role.as_str())?)))?;
    let (wall, rest) = split_digits(text);
    Some(Start { number: number.parse().ok(), role, wall, rest })
}

/// Whether a line is the first of a move's.
pub fn starts(text: &str) -> bool {
    start(text)
        .is_some_and(|it| it.number.is_some() || !it.wall.is_empty() && it.rest.starts_with("to"))
}

/// The role that a move's lines name.
pub fn role(entry: &[Line]) -> Option<Role> {
    start(&squeezed(entry[0].text)).map(|it| it.role)
}

/// Whether a line is, or holds, one of a move's times.
pub fn has_time(text: &str) -> bool {
    ["took", "left"].iter().any(|label| {
        let is_first = text.strip_prefix(label).is_some_and(|it| !split_digits(it).0.is_empty());
        is_first || text.contains(&format!("|{label}"))
    })
}

/// How long a move took and what was left, if `text` holds only those and perhaps a comment.
fn times(text: &str) -> Option<[Option<u64>; 2]> {
    let (mut rest, mut found) = (text, [None; 2]);
    for (label, time) in ["took", "left"].into_iter().zip(&mut found) {
        if let Some(after) = rest.trim_start_matches('|').strip_prefix(label) {
            let length = after.bytes().take_while(|it| it.is_ascii_digit() || b".,".contains(it));
            let (number, after) = after.split_at(length.count());
            let seconds: f64 = number.replace(',', ".").parse().ok()?;
            (*time, rest) = (Some((seconds * 1000.0).round() as u64), after);
        }
    }
    let rest = rest.trim_start_matches('|');
    (rest.is_empty() || is_comment(rest) && !has_time(rest)).then_some(found)
}

/// The move that `entry` holds, and the position after it. A move is called illegal only if its
/// line is complete and in its place: otherwise the error is about the line.
pub fn read(
    entry: &[Line],
    house: &House,
    position: &Position,
    version: Version,
) -> Result<(RecordedMove, Position), RecordError> {
    let attempt = |lines: &[Line]| {
        let text: String = lines.iter().map(|line| squeezed(line.text)).collect();
        let text = if version == Version::Plain { text } else { braces::unescaped(&text) };
        judge(&text, entry[0].number, house, position)
    };
    attempt(entry).unwrap_or_else(|| {
        // Blames the first line after those that make a readable move without it.
        let whole = (1..entry.len().min(BLAMED_LINES)).rfind(|&it| attempt(&entry[..it]).is_some());
        Err(entry[whole.unwrap_or(0)].unreadable())
    })
}

/// Checks one squeezed move against the rules. `None` if the text cannot be read as a move at all.
fn judge(
    text: &str,
    line: usize,
    house: &House,
    position: &Position,
) -> Option<Result<(RecordedMove, Position), RecordError>> {
    let Start { number, role, wall, rest } = start(text)?;
    let (wall, rest) = (WallId(wall.parse().ok()?), rest.strip_prefix("to")?);
    let (ply, mover) = (position.plies() + 1, Role::to_move_after(position.plies()));
    let played = position.play(house, wall);
    let in_place = number.is_none_or(|number| number == ply);

    let times_after = |id: &str| times(rest.strip_prefix(&squeezed(id))?);
    if let Ok(next) = played
        && let Some([took_ms, left_ms]) = times_after(house.space_id(next.at(mover)))
        && in_place
        && role == mover
    {
        return Some(Ok((RecordedMove { wall, took_ms: took_ms.unwrap_or(0), left_ms }, next)));
    }
    // The move is wrong, or its line is damaged. The line counts as complete if it names any space,
    // or one letter that might have been a room's, and then nothing but times.
    let letter: String = rest.chars().take(1).filter(|c| c.is_alphanumeric()).collect();
    let ids = house.spaces().map(|space| house.space_id(space));
    ids.chain(Some(letter.as_str()).filter(|it| !it.is_empty())).find_map(times_after)?;

    Some(Err(match played {
        Ok(next) if in_place && (role == mover || number.is_some()) => {
            let to = house.space_id(next.at(mover));
            RecordError::WrongMove {
                line,
                expected: format!("{ply}. {} {wall} to {to}", title(mover)),
            }
        }
        Err(why) if in_place && role == mover => {
            RecordError::IllegalMove(IllegalLine { ply, wall, why })
        }
        _ => RecordError::OutOfOrder { line, ply },
    }))
}
