//! The letter grid format.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::rows::{Row, Rows};
use super::{Reader, check_room_count, code_points};
use crate::plan::{Borders, Plan, Stray};
use crate::{Cell, Fault, House, Notice, Point, Refusal, Space, geometry, limits, text};

pub fn read(sheet: &Rows, reader: &mut Reader) -> Result<House, Refusal> {
    Refusal::if_any(sheet.faults.iter().cloned())?;
    if sheet.doubtful_spaces {
        reader.notice(Notice::MaybeOutside);
    }
    for notice in &sheet.doubtful_lines {
        reader.notice(notice.clone());
    }
    let name = reader.house_name(sheet.title.as_deref());
    let likely_title = sheet.title.is_none().then(|| likely_title(&sheet.rows)).flatten();
    match (build(name, &sheet.rows), likely_title) {
        (Ok(house), Some(text)) => {
            reader.notice(Notice::MaybeTitle { text });
            Ok(house)
        }
        (Err(mut refusal), Some(text)) => {
            refusal.faults.truncate(1);
            refusal.faults.push(Fault::TitleWithoutHash { text });
            Err(refusal)
        }
        (built, None) => built,
    }
}

/// The cells as an editor shows them.
pub fn draft(sheet: &Rows) -> Vec<Vec<String>> {
    let shown = |text: &String| if is_letter(text) { capital(text) } else { text.clone() };
    let row = |row: &Row| row.cells.iter().take(limits::GRID_SIDE).map(shown).collect();
    sheet.rows.iter().take(limits::GRID_SIDE).map(row).collect()
}

/// The first row's text, if it looks like a title whose `#` was forgotten: it reads like a word,
/// and is unlike the rows below it.
fn likely_title(rows: &[Row]) -> Option<String> {
    let [first, rest @ ..] = rows else { return None };
    if rest.is_empty() {
        return None;
    }
    let text = first.cells.concat();
    let doubled_cells = |row: &Row| row.cells.windows(2).filter(|pair| pair[0] == pair[1]).count();

    // A word has several different letters, and seldom doubles one as a wide room does.
    let letters: HashSet<char> = text.chars().filter(|c| c.is_alphabetic()).collect();
    let reads_like_a_word = letters.len() >= 3 && doubled_cells(first) <= 1 + first.cells.len() / 8;

    // `ABC` above `DEF` is a grid, but `HOME` above `AABB` is in another style than the rows below.
    let below: String = rest.iter().flat_map(|row| &row.cells).map(String::as_str).collect();
    let letters_not_below = letters.iter().filter(|&&c| !below.contains(c)).count();
    let has_mostly_own_letters = letters_not_below * 4 >= letters.len() * 3;
    let rooms_are_wide = rest.iter().any(|row| doubled_cells(row) > 0);
    let is_alphabetical = text.chars().is_sorted();
    let is_in_another_style = rooms_are_wide && has_mostly_own_letters && !is_alphabetical;
    let has_mixed_case = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);

    let is_title = reads_like_a_word && (has_mixed_case || is_in_another_style);
    is_title.then(|| text::excerpt(&text))
}

fn build(name: String, rows: &[Row]) -> Result<House, Refusal> {
    let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if rows.len().max(columns) > limits::GRID_SIDE {
        return Err(
            Fault::GridTooLarge { rows: rows.len(), columns, limit: limits::GRID_SIDE }.into()
        );
    }
    Refusal::if_any(cells(rows).filter_map(|(cell, text)| check_cell(cell, text)))?;
    check_lengths(rows)?;

    let mut rooms: Vec<(String, Cell)> = Vec::new();
    let mut seen = HashSet::new();
    for (cell, text) in cells(rows).filter(|(_, text)| *text != ".") {
        let id = room_id(text);
        if seen.insert(id.clone()) {
            rooms.push((id, cell));
        }
    }
    check_room_count(rooms.len())?;
    Refusal::if_any(look_alikes(&rooms))?;

    let space = |text: &String| {
        let id = room_id(text);
        rooms.iter().position(|(room, _)| *room == id).map_or(Space::OUTSIDE, Space::room)
    };
    let spaces: Vec<Vec<Space>> =
        rows.iter().map(|row| row.cells.iter().map(space).collect()).collect();
    let plan = Plan {
        source: source(&name, rows),
        name,
        rooms: rooms.into_iter().map(|(id, _)| (id, None)).collect(),
        borders: borders(&spaces),
    };
    let cell = |[x, y]: Point| Cell {
        line: rows[y as usize].line,
        row: y as usize + 1,
        column: x as usize + 1,
    };
    plan.build(|stray| match stray {
        Stray::Piece { room, at } => {
            Fault::GridRoomInPieces { cell: cell(at), room: room.to_owned() }
        }
        Stray::Gap { at, .. } => Fault::GridGap { cell: cell(at) },
    })
}

fn cells(rows: &[Row]) -> impl Iterator<Item = (Cell, &str)> {
    (1..).zip(rows).flat_map(|(row, Row { line, cells })| {
        (1..)
            .zip(cells)
            .map(move |(column, text)| (Cell { line: *line, row, column }, text.as_str()))
    })
}

fn room_id(letter: &str) -> String {
    letter.to_uppercase().nfc().collect()
}

/// The letter as a capital. A letter whose capital is several characters, as ß becomes SS, stays as
/// it is, so that it still fills one cell.
fn capital(letter: &str) -> String {
    let id = room_id(letter);
    if id.chars().count() == 1 { id } else { letter.to_owned() }
}

fn is_letter(text: &str) -> bool {
    text.chars().count() == 1 && text.chars().all(char::is_alphanumeric)
}

fn check_cell(cell: Cell, text: &str) -> Option<Fault> {
    let mut chars = text.chars();
    match (chars.next()?, chars.next()) {
        (_, Some(_)) => Some(Fault::CrowdedCell { cell, text: text::excerpt(text) }),
        (c, _) if c == '.' || is_letter(text) => None,
        (c, _) if c.is_whitespace() => Some(Fault::SpaceInGrid { cell }),
        _ => Some(Fault::BadCharacter {
            cell,
            text: text::excerpt(text),
            unicode: code_points(text),
        }),
    }
}

/// Blames the rows that differ from the commonest length.
fn check_lengths(rows: &[Row]) -> Result<(), Refusal> {
    let lengths = || rows.iter().map(|row| row.cells.len());
    let commonest =
        lengths().rev().max_by_key(|&length| lengths().filter(|&n| n == length).count());
    let expected = commonest.unwrap_or(0);
    Refusal::if_any((1..).zip(rows).filter_map(|(row, Row { line, cells })| {
        let found = cells.len();
        let cell = Cell { line: *line, row, column: found.min(expected) + 1 };
        (found != expected).then_some(Fault::UnequalRows { cell, found, expected })
    }))
}

/// A fault for each room whose letter looks like an earlier room's, such as Latin A and Cyrillic А.
/// `0` and `O`, or `1` and `I`, are allowed: fonts do tell them apart, and a large house needs them
/// all.
fn look_alikes(rooms: &[(String, Cell)]) -> impl Iterator<Item = Fault> {
    let is_digit = |id: &str| id.chars().all(char::is_numeric);
    rooms.iter().enumerate().filter_map(move |(index, (room, cell))| {
        let (other, _) = rooms[..index].iter().find(|(other, _)| {
            is_digit(room) == is_digit(other)
                && !(room.is_ascii() && other.is_ascii())
                && skeleton(room).eq(skeleton(other))
        })?;
        Some(Fault::LookAlikes {
            cell: *cell,
            room: room.clone(),
            unicode: code_points(room),
            other: other.clone(),
            other_unicode: code_points(other),
        })
    })
}

fn source(name: &str, rows: &[Row]) -> String {
    let lines =
        rows.iter().map(|row| row.cells.iter().map(|it| capital(it)).collect::<String>() + "\n");
    format!("# {name}\n{}", lines.collect::<String>())
}

/// The sides of cells that have different spaces on their two sides.
fn borders(spaces: &[Vec<Space>]) -> Borders {
    let space = |x: i32, y: i32| {
        let cell = spaces.get(y as usize).and_then(|row| row.get(x as usize));
        cell.copied().unwrap_or(Space::OUTSIDE)
    };
    let mut borders = Borders::new();
    for (y, row) in (0..).zip(spaces) {
        for (x, &here) in (0..).zip(row) {
            let square = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            let beyond = [space(x, y - 1), space(x + 1, y), space(x, y + 1), space(x - 1, y)];
            for ((from, to), there) in geometry::sides(&square).zip(beyond) {
                if there != here {
                    borders.insert((from, to), here);
                    borders.insert((to, from), there);
                }
            }
        }
    }
    borders
}
