//! Sorts a record's lines into headers, house, moves and result, and puts wrapped ones together.

use super::lines::{Line, squeezed};
use super::{RecordError, moves};

const HEADERS: [&str; 7] =
    ["game", "gangster", "sheriff", "started", "opening", "clock", "daysamove"];
/// How far into a line its key's colon may be.
const KEY_CHARS: usize = 80;
/// The most lines that a result is wrapped into.
const RESULT_LINES: usize = 4;

/// The lines that were written as one. Never empty.
pub type Entry<'a> = Vec<Line<'a>>;

pub struct Layout<'a> {
    pub headers: Vec<Entry<'a>>,
    pub house: Vec<Entry<'a>>,
    pub moves: Vec<Entry<'a>>,
    /// May run on into the text after the record.
    pub result: Entry<'a>,
}

impl<'a> Layout<'a> {
    pub fn of(lines: &[Line<'a>]) -> Result<Layout<'a>, RecordError> {
        let (headers, rest) = lines.split_at(house_start(lines).ok_or(RecordError::CutShort)?);
        let is_result = |line: &Line| key(line).as_deref() == Some("result");
        let (body, result) =
            rest.split_at(rest.iter().position(is_result).ok_or(RecordError::CutShort)?);
        let first_move = body.iter().position(|line| moves::starts(&squeezed(line.text)));
        let (house, moves) = body.split_at(first_move.unwrap_or(body.len()));
        Ok(Layout {
            headers: group_headers(headers)?,
            house: group_house(house)?,
            moves: group_moves(moves),
            result: result.iter().take(RESULT_LINES).copied().collect(),
        })
    }

    /// Whether lines were cut at one column, even inside words, instead of at spaces.
    pub fn is_cut(&self) -> bool {
        let entries = || self.headers.iter().chain(&self.house).chain(&self.moves);
        let width = |line: &Line| line.text.chars().count();
        let widest = entries().flatten().map(width).max();
        let broken = || entries().flat_map(|entry| &entry[..entry.len() - 1]);
        broken().count() >= 2 && broken().all(|line| Some(width(line)) == widest)
    }
}

/// An entry as one line again.
pub fn join(entry: &[Line], is_cut: bool) -> String {
    let mut text = String::new();
    for line in entry {
        // Wrapping breaks a line at a space, which it drops, or after a hyphen in a word.
        let in_word = text.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric));
        if is_cut || text.is_empty() {
            text += line.text;
        } else {
            text.truncate(text.trim_end().len());
            text.extend([if in_word { "" } else { " " }, line.text.trim_start()]);
        }
    }
    text
}

/// The squeezed word before a line's colon.
pub fn key(line: &Line) -> Option<String> {
    let start: String = line.text.chars().take(KEY_CHARS).collect();
    let key = squeezed(start.split_once(':')?.0);
    key.starts_with(char::is_alphabetic).then_some(key)
}

fn is_known_header(line: &Line) -> bool {
    key(line).is_some_and(|key| HEADERS.contains(&key.as_str()))
}

/// A wrapped name can start with a bar too, so the house is what follows the last header.
fn house_start(lines: &[Line]) -> Option<usize> {
    let is_barred = |line: &Line| line.barred().is_some();
    let first = lines.iter().position(is_barred)?;
    let opens = |line: &Line| {
        line.barred().is_some_and(|it| it.trim().starts_with(['#', '{']))
            || moves::starts(&squeezed(line.text))
    };
    let inside = first + lines[first..].iter().position(opens).unwrap_or(0);
    let after_headers = lines[..inside].iter().rposition(is_known_header).map_or(0, |it| it + 1);
    Some(lines[after_headers..].iter().position(is_barred).map_or(first, |it| after_headers + it))
}

fn group_headers<'a>(lines: &[Line<'a>]) -> Result<Vec<Entry<'a>>, RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in lines {
        // A time's second half has colons, and a name may start like a comment.
        let is_awaited = entries.last().is_some_and(|entry| {
            let (text, key) = (entry[entry.len() - 1].trimmed(), key(&entry[0]));
            let is_half_time = key.as_deref() == Some("started")
                && squeezed(line.text)
                    .bytes()
                    .all(|it| it.is_ascii_digit() || b"tz:.+-".contains(&it));
            is_half_time || is_known_header(&entry[0]) && entry.len() == 1 && text.ends_with(':')
        });
        let starts =
            is_known_header(line) || !is_awaited && (key(line).is_some() || line.is_comment());
        match entries.last_mut() {
            _ if starts => entries.push(vec![*line]),
            Some(entry) => entry.push(*line),
            None => return Err(line.unreadable()),
        }
    }
    entries.retain(|entry| is_known_header(&entry[0]));
    Ok(entries)
}

/// Whether an entry of the house is a row of a grid.
pub fn is_row(entry: &[Line]) -> bool {
    let mut parts = entry.iter().map(|line| line.barred().unwrap_or(line.text).trim());
    parts.find(|part| !part.is_empty()).is_some_and(is_cells)
}

fn is_cells(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '…'))
}

fn group_house<'a>(lines: &[Line<'a>]) -> Result<Vec<Entry<'a>>, RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    let (mut json, mut in_comment) = (Nesting::default(), false);
    // Whether the last entry is a row or a title, once there is more of it than its bar.
    let (mut in_row, mut in_title, mut is_bare) = (false, false, false);
    for line in lines {
        let barred = line.barred().filter(|_| !json.quoted);
        let text = barred.unwrap_or(line.text).trim();
        if barred.is_some() {
            entries.push(Vec::new());
            (is_bare, in_comment) = (true, false);
        } else if in_comment || line.is_comment() && !is_bare && !json.quoted {
            in_comment = true;
            continue;
        } else if !(is_bare || in_title || json.depth > 0 || in_row && is_cells(text)) {
            return Err(line.unreadable());
        }
        if is_bare {
            (in_title, in_row) = (text.starts_with('#'), json.depth == 0 && is_cells(text));
            is_bare = text.is_empty();
        }
        if !in_title {
            json.read(text);
        }
        entries.last_mut().ok_or_else(|| line.unreadable())?.push(*line);
    }
    Ok(entries)
}

/// How far into a JSON house the lines so far have led.
#[derive(Default)]
struct Nesting {
    depth: usize,
    quoted: bool,
    escaped: bool,
}

impl Nesting {
    fn read(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '"' if !self.escaped && self.depth > 0 => self.quoted = !self.quoted,
                '{' if !self.quoted => self.depth += 1,
                '}' if !self.quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.escaped = c == '\\' && !self.escaped;
        }
    }
}

/// A comment may be wrapped too, but a time is never taken for the rest of one.
fn group_moves<'a>(lines: &[Line<'a>]) -> Vec<Entry<'a>> {
    let (mut entries, mut in_comment) = (Vec::<Entry>::new(), false);
    for line in lines {
        let text = squeezed(line.text);
        if moves::starts(&text) {
            entries.push(Vec::new());
            in_comment = false;
        } else {
            in_comment = line.is_comment() || in_comment && !moves::has_time(&text);
        }
        if let Some(entry) = entries.last_mut().filter(|_| !in_comment) {
            entry.push(*line);
        }
    }
    entries
}
