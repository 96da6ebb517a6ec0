//! Everything printed outside a screen. No user's text that passes here can drive a terminal.

use std::io::{self, Write};

use catchme_rules::text::is_unprintable;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::failure::Result;

/// `text` with everything unprintable but line ends replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c != '\n' && is_unprintable(c) { '\u{fffd}' } else { c }).collect()
}

/// Prints lines on standard output. A reader that has left, as `head` does, is no failure.
pub fn print(text: &str) -> Result<()> {
    verbatim(&(printable(text.trim_end_matches('\n')) + "\n"))
}

/// Like [`print`], for the program's own text, whose tabs must stay.
pub fn verbatim(text: &str) -> Result<()> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Prints lines on standard error.
pub fn remark(text: &str) {
    writeln!(io::stderr().lock(), "{}", printable(text)).ok();
}

/// Prints one line of JSON.
pub fn json(value: &impl Serialize) -> Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value).map_err(io::Error::from)?.chars() {
        match is_unprintable(c) {
            true => line += &format!("\\u{:04x}", u32::from(c)),
            false => line.push(c),
        }
    }
    print(&line)
}

/// Lines up the columns of `rows`.
pub fn columns(rows: &[Vec<String>]) -> String {
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|s: &String| s.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| fit(cell, width + 2));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `text` padded, or cut with an ellipsis, to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let mut text = printable(text).replace('\n', " ");
    if text.width() > width {
        while text.width() >= width && text.pop().is_some() {}
        text.extend((width > 0).then_some('…'));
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
                let cut = line.rfind(' ').unwrap_or(line.len() - c.len_utf8());
                let rest = line.split_off(cut).trim_start().to_owned();
                lines.push(std::mem::replace(&mut line, rest));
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
        assert_eq!(wrap("one two three abcdefghij", 7), ["one two", "three", "abcdefg", "hij"]);
    }
}
