//! Finds a record's lines in whatever it was pasted into.

use catchme_rules::text;

use super::{HEADING, RecordError, Version, quotes};

/// A line that is not blank, without its quoting.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    pub text: &'a str,
    /// Like `text`, but it keeps any `>` beyond the record's own quoting, which may be a comment's.
    pub as_comment: &'a str,
}

impl<'a> Line<'a> {
    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn trimmed(&self) -> &'a str {
        self.text.trim()
    }

    /// What follows the bar of a house's line.
    pub fn barred(&self) -> Option<&'a str> {
        self.text.trim_start().strip_prefix('|')
    }

    pub fn is_comment(&self) -> bool {
        is_comment(self.trimmed())
    }

    pub fn unreadable(&self) -> RecordError {
        RecordError::BadLine { line: self.number, text: text::excerpt(&text::one_line(self.text)) }
    }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// Whether a word processor may have put this in the place of a hyphen.
pub fn is_dash(c: char) -> bool {
    matches!(c, '‐'..='―' | '−' | '﹘' | '﹣' | '－')
}

/// Text in small letters, without spaces and with plain punctuation, so that it is the same however
/// it was wrapped, spaced or typeset. `1. Gangster 4 to A` becomes `1.gangster4toa`.
pub fn squeezed(text: &str) -> String {
    let kept =
        text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{200c}' | '\u{200d}'));
    let plain = |c| match c {
        c if is_dash(c) => '-',
        c if quotes::is_mark(c) => '"',
        c => c,
    };
    kept.map(plain).flat_map(char::to_lowercase).collect::<String>().replace('…', "...")
}

/// The first record in a file.
pub struct Found<'a> {
    pub version: Version,
    /// The lines after its heading.
    pub lines: Vec<Line<'a>>,
    /// The line on which another record starts.
    pub next_record: Option<usize>,
}

pub fn first_record(text: &str) -> Result<Found<'_>, RecordError> {
    let is_fence = |line: &str| {
        let rest = line.trim().strip_prefix("```").or_else(|| line.trim().strip_prefix("~~~"));
        rest.is_some_and(|rest| rest.chars().all(|c| c.is_ascii_alphabetic() || "`~".contains(c)))
    };
    let lines = (1..).zip(text.lines()).map(|(number, it)| Line {
        number,
        text: text::unticked(text::unquoted(it)),
        as_comment: it,
    });
    let lines: Vec<Line> =
        lines.filter(|line| !squeezed(line.text).is_empty() && !is_fence(line.text)).collect();

    let headings = headings(&lines);
    let body = |index: usize| {
        let end = headings.get(index + 1).map_or(lines.len(), |next| next.first);
        lines.get(headings[index].last + 1..end).unwrap_or_default()
    };
    // A heading with no house under it is a mail's subject, or a mention.
    let mut records =
        (0..headings.len()).filter(|&index| body(index).iter().any(|it| it.barred().is_some()));
    let index = records.next().unwrap_or(0);
    let version = match headings.get(index).map(|heading| heading.version) {
        Some(1) => Version::Plain,
        Some(2) => Version::Annotated,
        Some(version @ 3..) => return Err(RecordError::NewerVersion { version }),
        _ => return Err(RecordError::NotARecord),
    };
    let next_record = records.next().map(|it| lines[headings[it].first].number);

    let mut lines = body(index).to_vec();
    let house_line = lines.iter().find(|line| line.barred().is_some());
    let depth = house_line.map_or(0, |line| quoting(line.as_comment).count());
    for line in &mut lines {
        let whole = line.as_comment;
        line.as_comment = quoting(whole).nth(depth).map_or(line.text, |at| &whole[at..]);
    }
    Ok(Found { version, lines, next_record })
}

/// The offsets of the `>` marks that a line starts with.
fn quoting(line: &str) -> impl Iterator<Item = usize> {
    let margin = &line[..line.len() - text::unquoted(line).len()];
    margin.match_indices('>').map(|(at, _)| at)
}

/// A heading, and the indexes of its first and last lines.
struct Heading {
    first: usize,
    last: usize,
    version: u32,
}

/// Finds each "Catch Me If You Can record 1". A heading may follow a chat's name and date, and may
/// be wrapped over lines. The same words in the name of a player, a house or a room are no heading.
fn headings(lines: &[Line]) -> Vec<Heading> {
    // All lines are searched as one text. `ends` has the offset at which each line ends in it.
    let (mut whole, mut ends) = (String::new(), Vec::new());
    for line in lines {
        whole += &squeezed(line.text);
        ends.push(whole.len());
    }
    let line_at = |offset| ends.partition_point(|&end| end <= offset);
    let start_of = |index: usize| index.checked_sub(1).map_or(0, |above| ends[above]);

    let mut headings = Vec::new();
    for (count, (at, words)) in whole.match_indices(&squeezed(HEADING)).enumerate() {
        let version_at = at + words.len();
        let (first, last) = (line_at(at), line_at(version_at));
        let Some(&line_end) = ends.get(last) else { continue };
        let rest = &whole[version_at..line_end];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let Ok(version) = rest[..digits].parse() else { continue };

        let before = &whole[start_of(first)..at];
        let is_in_a_name = ["|", "gangster:", "sheriff:"].iter().any(|it| before.starts_with(it))
            || super::moves::starts(before);
        // Names come after a heading, so the first match is never in one.
        if count == 0 || !is_in_a_name {
            headings.push(Heading { first, last, version });
        }
    }
    headings
}
