//! Printing outside the full screen, and fitting text to a width.
//!
//! Names and chat come from other users. Their control characters are replaced here, so that nobody
//! can send escape sequences to this user's terminal.

use std::io::{self, Write};

use catchme_rules::text::is_unprintable;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::failure::Result;

/// The spaces between a table's columns.
pub const COLUMN_GAP: usize = 2;

/// `text` with each unprintable character replaced by `�`. Line ends are kept.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c != '\n' && is_unprintable(c) { '\u{fffd}' } else { c }).collect()
}

/// Prints lines on standard output.
pub fn print(text: &str) -> Result<()> {
    print_verbatim(&(printable(text.trim_end_matches('\n')) + "\n"))
}

/// Prints without replacing anything, even tabs. Only for text that no user has written.
pub fn print_verbatim(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        // The reader has had enough, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// Prints lines on standard error: failures, and notices that are no part of a command's result.
pub fn print_to_stderr(text: &str) {
    writeln!(io::stderr().lock(), "{}", printable(text)).ok();
}

/// Prints one line of JSON. Unprintable characters are escaped, so the value loses nothing.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(io::Error::from)?;
    let mut line = String::new();
    for c in json.chars() {
        if is_unprintable(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    print(&line)
}

/// A line for each of `rows`, with the columns lined up.
pub fn table(rows: &[Vec<String>]) -> String {
    let widths = column_widths(rows);
    let mut table = String::new();
    for row in rows {
        let padded = row.iter().zip(&widths).map(|(cell, width)| fit(cell, width + COLUMN_GAP));
        table += padded.collect::<String>().trim_end();
        table.push('\n');
    }
    table
}

/// The width of each column's widest cell. Rows may differ in length.
pub fn column_widths<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

/// `text` on one line, padded or cut with an ellipsis to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    if width == 0 {
        return String::new();
    }
    let mut text = printable(text).replace('\n', " ");
    if text.width() > width {
        while text.width() >= width {
            text.pop();
        }
        text.push('…');
    }
    let padding = width.saturating_sub(text.width());
    text + &" ".repeat(padding)
}

/// Breaks `text` into lines of at most `width` columns, between words where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in printable(text).lines() {
        let mut line = String::new();
        for c in paragraph.chars() {
            line.push(c);
            if line.width() > width && line.chars().count() > 1 {
                let before_last_character = line.len() - c.len_utf8();
                let cut = line.rfind(' ').unwrap_or(before_last_character);
                let rest = line.split_off(cut).trim_start().to_owned();
                lines.push(line);
                line = rest;
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_measured_in_columns_and_loses_its_escapes() {
        assert_eq!(fit("日本語の家", 6), "日本… ");
        assert_eq!(fit("a\x1b[2Jb", 7), "a\u{fffd}[2Jb ");
        assert_eq!(fit("abc", 0), "");
        assert_eq!(wrap("one two three abcdefghij", 7), ["one two", "three", "abcdefg", "hij"]);
    }
}
