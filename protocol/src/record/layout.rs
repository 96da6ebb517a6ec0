//! Sorts a record's lines into headers, house, moves and result, and puts wrapped ones together.

use super::items::{self, Item};
use super::lines::{Line, squeezed};
use super::title_header::TitleHeader;
use super::{RecordError, Version, moves};

const HEADERS: [&str; 7] =
    ["game", "gangster", "sheriff", "started", "opening", "clock", "daysamove"];
/// How far into a line its key's colon may be.
const KEY_CHARS: usize = 80;
/// The most lines that a result is wrapped into.
const RESULT_LINES: usize = 4;
/// So many broken lines of one width show that a record was cut, even if they are all in comments.
const CUT_COMMENT_LINES: usize = 4;

/// One line as the record was written, which mail or chat may have wrapped into several. Never
/// empty.
pub type Entry<'a> = Vec<Line<'a>>;

pub struct Layout<'a> {
    pub version: Version,
    pub title: Option<TitleHeader<'a>>,
    pub headers: Vec<Entry<'a>>,
    pub house: Vec<Entry<'a>>,
    pub items: Vec<Item<'a>>,
    /// The result's line and the next few, which may be the rest of it or text after the record.
    pub result: Entry<'a>,
    /// False if a chat has turned every space into a no-break space.
    has_plain_spaces: bool,
}

impl<'a> Layout<'a> {
    pub fn of(version: Version, lines: &[Line<'a>]) -> Result<Layout<'a>, RecordError> {
        let mut lines = lines.to_vec();
        let title = match version {
            Version::Plain => None,
            Version::Annotated => TitleHeader::take_from(&mut lines)?,
        };
        let (headers, rest) = lines.split_at(house_start(&lines).ok_or(RecordError::CutShort)?);
        let body = &rest[..rest.iter().position(is_result).ok_or(RecordError::CutShort)?];
        let first_move = body.iter().position(|line| moves::starts(&squeezed(line.text)));
        let headers = group_headers(headers)?;
        let (house, house_lines) = group_house(&body[..first_move.unwrap_or(body.len())], version)?;

        let rest = &rest[house_lines..];
        let (items, result_at) = match version {
            Version::Plain => {
                let moves = &body[house_lines..];
                (group_moves(moves).into_iter().map(Item::Move).collect(), moves.len())
            }
            // What looked like the result may be part of a comment.
            Version::Annotated => items::read(rest)?,
        };
        Ok(Layout {
            version,
            title,
            headers,
            house,
            items,
            result: rest[result_at..].iter().take(RESULT_LINES).copied().collect(),
            has_plain_spaces: lines.iter().any(|line| line.text.contains(' ')),
        })
    }

    /// The column at which long lines were cut, even inside words, as a terminal cuts them. That
    /// shows as several broken lines, all exactly as wide as the widest line.
    pub fn cut_at(&self) -> Option<usize> {
        let mut entries: Vec<&Entry> = self.headers.iter().chain(&self.house).collect();
        let mut texts = Vec::new();
        match &self.title {
            Some(TitleHeader::Bare(entry)) => entries.push(entry),
            Some(TitleHeader::Braced(text)) => texts.push(text),
            None => {}
        }
        for item in &self.items {
            match item {
                Item::Move(entry) => entries.push(entry),
                Item::Comment(text) => texts.push(text),
                _ => {}
            }
        }
        let lines = entries.iter().copied().flatten().chain(texts.iter().flat_map(|it| it.lines()));
        let widest = lines.map(Line::width).max()?;
        let mut broken: Vec<&Line> = entries.iter().flat_map(|it| &it[..it.len() - 1]).collect();
        let has_two_entries = broken.len() >= 2;
        broken.extend(texts.iter().flat_map(|text| text.broken_lines()));
        // Prose that is wrapped at spaces often has two lines of one width, so it takes more of those.
        let is_enough = has_two_entries || broken.len() >= CUT_COMMENT_LINES;
        (is_enough && broken.iter().all(|line| line.width() == widest)).then_some(widest)
    }

    /// A comment keeps its no-break spaces, unless they stand for all the record's spaces.
    pub fn with_plain_spaces(&self, comment: String) -> String {
        if self.has_plain_spaces { comment } else { comment.replace('\u{a0}', " ") }
    }
}

pub fn is_result(line: &Line) -> bool {
    key(line).as_deref() == Some("result")
}

/// Puts an entry's lines together again. `is_cut` is whether [`Layout::cut_at`] gives a column.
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
///
/// Also gives how many of `lines` the house takes. In version 2, notes on the first position may follow.
fn group_house<'a>(
    lines: &[Line<'a>],
    version: Version,
) -> Result<(Vec<Entry<'a>>, usize), RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    let (mut json, mut in_comment) = (Nesting::default(), false);
    // `is_bare` holds while the last entry has nothing but its bar. Its first text then decides
    // whether it is a row or a title.
    let (mut in_row, mut in_title, mut is_bare) = (false, false, false);
    let mut has_rooms = false;
    for (index, line) in lines.iter().enumerate() {
        let may_end = has_rooms && json.depth == 0 && version == Version::Annotated;
        if may_end && items::starts_annotation(line) {
            return Ok((entries, index));
        }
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
            has_rooms |= !text.is_empty();
        }
        entries.last_mut().ok_or_else(|| line.unreadable())?.push(*line);
    }
    Ok((entries, lines.len()))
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
