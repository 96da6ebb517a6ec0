//! Sorts a record's lines into headers, house, moves and result, and puts wrapped ones together.

use super::lines::{Line, squeezed};
use super::{RecordError, moves};

const HEADERS: [&str; 7] =
    ["game", "gangster", "sheriff", "started", "opening", "clock", "daysamove"];
/// How far into a line its key's colon may be.
const KEY_CHARS: usize = 80;
/// The most lines that a result is wrapped into.
const RESULT_LINES: usize = 4;

/// One line as the record was written, which mail or chat may have wrapped into several. Never
/// empty.
pub type Entry<'a> = Vec<Line<'a>>;

pub struct Layout<'a> {
    pub headers: Vec<Entry<'a>>,
    pub house: Vec<Entry<'a>>,
    pub moves: Vec<Entry<'a>>,
    /// The result's line and the next few, which may be the rest of it or text after the record.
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

    /// Whether long lines were cut at a fixed column, even inside words, as a terminal cuts them.
    /// That shows as two or more broken lines, all exactly as wide as the widest line.
    pub fn is_cut(&self) -> bool {
        let entries = || self.headers.iter().chain(&self.house).chain(&self.moves);
        let width = |line: &Line| line.text.chars().count();
        let widest = entries().flatten().map(width).max();
        let broken = || entries().flat_map(|entry| &entry[..entry.len() - 1]);
        broken().count() >= 2 && broken().all(|line| Some(width(line)) == widest)
    }
}

/// Puts an entry's lines together again. `is_cut` is the answer of [`Layout::is_cut`].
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

/// The key of a header such as `Days a move: 3`, in [`squeezed`] form: `daysamove`.
pub fn key(line: &Line) -> Option<String> {
    let start: String = line.text.chars().take(KEY_CHARS).collect();
    let key = squeezed(start.split_once(':')?.0);
    key.starts_with(char::is_alphabetic).then_some(key)
}

fn is_known_header(line: &Line) -> bool {
    key(line).is_some_and(|key| HEADERS.contains(&key.as_str()))
}

/// The index of the house's first line. The house's lines start with `|`, but so may the rest of a
/// player's wrapped name. So the house starts at the first such line after the last header.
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

/// Groups the lines above the house into headers, and leaves out comments and unknown headers.
fn group_headers<'a>(lines: &[Line<'a>]) -> Result<Vec<Entry<'a>>, RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in lines {
        let is_continued = entries.last().is_some_and(|header| continues_header(header, line));
        let looks_new = key(line).is_some() || line.is_comment();
        let starts = is_known_header(line) || (looks_new && !is_continued);
        match entries.last_mut() {
            _ if starts => entries.push(vec![*line]),
            Some(entry) => entry.push(*line),
            None => return Err(line.unreadable()),
        }
    }
    entries.retain(|entry| is_known_header(&entry[0]));
    Ok(entries)
}

/// Whether `line` is the rest of `header`, even if it looks like a header or a comment itself.
fn continues_header(header: &[Line], line: &Line) -> bool {
    // The second half of a wrapped time has colons, as in `T12:30:00Z`.
    let is_time_part = |byte: u8| byte.is_ascii_digit() || b"tz:.+-".contains(&byte);
    if key(&header[0]).as_deref() == Some("started")
        && squeezed(line.text).bytes().all(is_time_part)
    {
        return true;
    }
    // A header that was wrapped straight after its colon still needs its value, such as the name `#1`.
    matches!(header, [only] if is_known_header(only) && only.trimmed().ends_with(':'))
}

/// Whether an entry of the house is a row of a grid.
pub fn is_row(entry: &[Line]) -> bool {
    let mut parts = entry.iter().map(|line| line.barred().unwrap_or(line.text).trim());
    parts.find(|part| !part.is_empty()).is_some_and(is_cells)
}

fn is_cells(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '…'))
}

/// Groups the house's lines. A line with a bar starts an entry. A line without one is a comment, or
/// else must be the rest of a wrapped row, title or piece of JSON.
fn group_house<'a>(lines: &[Line<'a>]) -> Result<Vec<Entry<'a>>, RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    let (mut json, mut in_comment) = (Nesting::default(), false);
    // `is_bare` holds while the last entry has nothing but its bar. Its first text then decides
    // whether it is a row or a title.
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

/// Where the lines so far have left off in a JSON house: within how many braces, and whether inside
/// a string.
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

/// Groups lines into moves, and leaves out comments. The line after a comment is taken for the rest
/// of that comment, unless it starts a move or holds one of a move's times.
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
