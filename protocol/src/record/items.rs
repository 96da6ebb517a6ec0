//! Splits what follows the house in version 2 into moves, comments, marks and parentheses.

use super::RecordError;
use super::braces::{Braced, Scanner};
use super::layout::{self, Entry};
use super::lines::{Line, is_comment, squeezed};
use super::marks::MarkList;
use super::moves;

/// One of the things between a record's house and its result. Version 1 has only moves.
pub enum Item<'a> {
    Move(Entry<'a>),
    /// One line of a position's comment.
    Comment(Braced<'a>),
    Marks(MarkList<'a>),
    VariationStart(Line<'a>),
    VariationEnd(Line<'a>),
}

/// Whether a line begins with an item that is no move.
pub fn starts_annotation(line: &Line) -> bool {
    line.trimmed().starts_with(['{', '(']) || starts_marks(line)
}

fn starts_marks(line: &Line) -> bool {
    matches!(layout::key(line).as_deref(), Some("marks" | "mark"))
}

/// Gives the items, and the index of the result's line.
pub fn read<'a>(lines: &[Line<'a>]) -> Result<(Vec<Item<'a>>, usize), RecordError> {
    let mut reader = Reader { items: Vec::new(), scanner: Scanner::default(), in_remark: false };
    let mut index = 0;
    while !layout::is_result(lines.get(index).ok_or(RecordError::CutShort)?) {
        index += reader.read_line(&lines[index..])?;
    }
    Ok((reader.items, index))
}

struct Reader<'a> {
    items: Vec<Item<'a>>,
    scanner: Scanner,
    /// Whether the last thing was a remark after `#` or `//`, whose rest may be on the next line.
    in_remark: bool,
}

impl<'a> Reader<'a> {
    /// Reads the first of `lines`, and any others that its comments run into. Returns how many.
    fn read_line(&mut self, lines: &[Line<'a>]) -> Result<usize, RecordError> {
        let (mut index, mut rest) = (0, lines[0].text);
        loop {
            let line = lines[index];
            let found = self.scanner.find(rest, |at, c| is_delimiter(rest, at, c));
            let (text, after) = rest.split_at(found.unwrap_or(rest.len()));
            self.add_text(Line { text, ..line })?;
            let Some(delimiter) = after.chars().next() else { break };
            rest = &after[1..];
            self.in_remark = false;
            match delimiter {
                '(' => self.items.push(Item::VariationStart(line)),
                ')' => self.items.push(Item::VariationEnd(line)),
                '{' => {
                    let (braced, after_brace) = Braced::read(&lines[index..], rest)?;
                    (index, rest) = (index + braced.lines().len() - 1, after_brace);
                    match self.items.last_mut() {
                        Some(Item::Marks(list)) if list.awaits_id() => list.push_id(braced),
                        _ => self.items.push(Item::Comment(braced)),
                    }
                }
                '}' => return Err(line.unreadable()),
                _ => {
                    self.in_remark = true;
                    break;
                }
            }
        }
        Ok(index + 1)
    }

    /// Takes a stretch of a line that has no delimiter in it.
    fn add_text(&mut self, part: Line<'a>) -> Result<(), RecordError> {
        let text = squeezed(part.text);
        if text.is_empty() {
            return Ok(());
        }
        match self.items.last_mut() {
            _ if moves::starts(&text) => self.items.push(Item::Move(vec![part])),
            _ if starts_marks(&part) => {
                let list = MarkList { line: part.number, text, braced_ids: Vec::new() };
                self.items.push(Item::Marks(list));
            }
            Some(Item::Marks(list)) => list.text += &text,
            _ if self.in_remark && !moves::has_time(&text) => return Ok(()),
            Some(Item::Move(entry)) => entry.push(part),
            _ => return Err(part.unreadable()),
        }
        self.in_remark = false;
        Ok(())
    }
}

/// Whether `c`, at this offset in `text`, is a bracket or begins a remark.
fn is_delimiter(text: &str, at: usize, c: char) -> bool {
    /// Enough to see a role and a wall.
    const LOOK_AHEAD: usize = 40;
    let before = &text[..at];
    match c {
        '{' | '}' | '(' => true,
        // A move's number may be typed as in `2) Sheriff 4 to A`.
        ')' => {
            let after: String = text[at + 1..].chars().take(LOOK_AHEAD).collect();
            let is_number = before.trim().parse::<u16>().is_ok();
            !is_number || !moves::starts(&squeezed(&after))
        }
        _ => is_comment(&text[at..]) && (at == 0 || before.ends_with(char::is_whitespace)),
    }
}

/// A space's id as a move of version 2 names it, with a backslash before what would be a delimiter.
pub fn escaped_id(id: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in id.char_indices() {
        if matches!(c, '\\' | '{' | '}' | '(' | ')') || is_comment(&id[at..]) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
