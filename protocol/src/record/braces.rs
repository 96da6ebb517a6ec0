//! One line of somebody's own text between `{` and `}`, as version 2 holds a comment.
//!
//! Between the braces, a line break counts as a space. So mail may wrap the text anywhere, and no
//! part of it can be taken for a move or a result.

use super::lines::{Line, squeezed};
use super::{HEADING, RecordError};

/// Text is wrapped at this column, so that mail programs and terminals need not wrap it again.
pub const WIDTH: usize = 72;

/// `text` in braces and wrapped, for a place that is `column` characters into a line. Its further
/// lines start with `indent` and a space.
pub fn write(text: &str, column: usize, indent: &str) -> String {
    let braced = format!("{{{}}}", escaped(text));
    let (mut written, mut column) = (String::new(), column);
    for (index, word) in unbreakable_parts(&braced).into_iter().enumerate() {
        let width = word.chars().count();
        if index > 0 {
            if column + 1 + width > WIDTH {
                written.extend(["\n", indent]);
                column = indent.len();
            }
            written.push(' ');
            column += 1;
        }
        written += word;
        column += width;
    }
    written
}

/// Puts a backslash before the braces, and before whatever would be taken for the quoting of mail or
/// Markdown if it came to start a line.
fn escaped(text: &str) -> String {
    // A heading is found wherever it stands, unless its number is hidden.
    let has_heading = squeezed(text).contains(&squeezed(HEADING));
    let (mut escaped, mut starts_word) = (String::new(), true);
    for (at, c) in text.char_indices() {
        let is_quoting = matches!(c, '>' | '`') || text[at..].starts_with("~~~");
        if matches!(c, '\\' | '{' | '}')
            || starts_word && is_quoting
            || has_heading && c.is_ascii_digit()
        {
            escaped.push('\\');
        }
        escaped.push(c);
        starts_word = c.is_whitespace();
    }
    escaped
}

/// Splits `text` at those spaces that [`Braced::text`] would put back in the place of a line break.
fn unbreakable_parts(text: &str) -> Vec<&str> {
    let is_visible = |c: char| !c.is_whitespace() && !matches!(c, '\u{200c}' | '\u{200d}');
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(' ') {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let is_between_words = before.ends_with(is_visible) && after.starts_with(is_visible);
        if is_between_words && before != "{" && after != "}" && !before.ends_with('-') {
            parts.push(&text[start..at]);
            start = at + 1;
        }
    }
    parts.push(&text[start..]);
    parts
}

fn is_escapable(c: char) -> bool {
    c.is_ascii_punctuation() || c.is_ascii_digit()
}

/// Removes each backslash that stands before a punctuation mark or a digit. Any other is text.
pub fn unescaped(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|next| c == '\\' && is_escapable(*next)).unwrap_or(c));
    }
    plain
}

/// Looks through a record's lines for characters that have no backslash before them. A terminal may
/// cut a line straight after a backslash, so this remembers how the last line ended.
#[derive(Default)]
pub struct Scanner {
    is_escaped: bool,
}

impl Scanner {
    /// The first offset in `text` that is wanted and not escaped.
    pub fn find(&mut self, text: &str, is_wanted: impl Fn(usize, char) -> bool) -> Option<usize> {
        for (at, c) in text.char_indices() {
            if !self.is_escaped && is_wanted(at, c) {
                return Some(at);
            }
            self.is_escaped = c == '\\' && !self.is_escaped;
        }
        None
    }
}

/// Text in braces, as it was found. Never empty.
pub struct Braced<'a> {
    /// Each line that it is on, and its part of that line.
    parts: Vec<(Line<'a>, &'a str)>,
}

impl<'a> Braced<'a> {
    /// Reads up to the closing brace. `after_brace` is the rest of the first of `lines`. Also gives
    /// what follows on the last line that was read.
    pub fn read(
        lines: &[Line<'a>],
        after_brace: &'a str,
    ) -> Result<(Braced<'a>, &'a str), RecordError> {
        let (mut parts, mut scanner) = (Vec::new(), Scanner::default());
        for (index, line) in lines.iter().enumerate() {
            let line = if index == 0 { *line } else { Line { text: line.as_comment, ..*line } };
            let text = if index == 0 { after_brace } else { line.text };
            match scanner.find(text, |_, c| matches!(c, '{' | '}')) {
                None => parts.push((line, text)),
                // Reading on would take every move up to this next comment for text.
                Some(at) if text[at..].starts_with('{') => break,
                Some(at) => {
                    parts.push((line, &text[..at]));
                    return Ok((Braced { parts }, &text[at + 1..]));
                }
            }
        }
        Err(RecordError::OpenBrace { line: lines[0].number })
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = &Line<'a>> {
        self.parts.iter().map(|(line, _)| line)
    }

    pub fn first_line(&self) -> usize {
        self.parts[0].0.number
    }

    /// The lines that mail or a terminal has broken. Their rest lacks the indent that [`write`] gives.
    pub fn broken_lines(&self) -> impl Iterator<Item = &Line<'a>> {
        let indent = |line: &Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
        let margin = indent(&self.parts[0].0);
        let pairs = self.lines().zip(self.lines().skip(1));
        pairs.filter(move |(_, next)| indent(next) < margin).map(|(line, _)| line)
    }

    /// The text on one line. `cut_at` is the column at which the record's lines were cut, if any.
    pub fn text(&self, cut_at: Option<usize>) -> String {
        let (mut text, mut was_cut) = (String::new(), false);
        for (index, (line, part)) in self.parts.iter().enumerate() {
            // Only a cut parts a backslash from what it escapes.
            let is_in_escape = text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2
                == 1
                && part.starts_with(is_escapable);
            let is_in_word = is_in_escape
                || was_cut && !text.ends_with(char::is_whitespace) && !part.starts_with(' ');
            if index == 0 || is_in_word {
                text += part;
            } else {
                // Wrapping breaks a line at a space, which it drops, or after a hyphen in a word.
                let is_hyphenated =
                    text.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric));
                text.truncate(text.trim_end().len());
                let has_space = !is_hyphenated && !text.is_empty() && !part.trim().is_empty();
                text.extend([if has_space { " " } else { "" }, part.trim_start()]);
            }
            was_cut = Some(line.width()) == cut_at;
        }
        unescaped(&text)
    }
}
