//! Takes a house out of the mail or chat message that it was pasted from. Lines are blanked and
//! never removed, so that a fault still names the right line.

use super::slips::Grid;
use crate::text;

/// What may follow an opening fence without being part of the house.
const LANGUAGES: [&str; 8] = ["csv", "json", "markdown", "md", "plaintext", "text", "tsv", "txt"];

pub fn extract(text: &str) -> String {
    let text = text::without_marks(text);
    let mut lines: Vec<&str> = text.split('\n').collect();
    keep_quoted_lines(&mut lines);
    keep_code_block(&mut lines);
    drop_signature(&mut lines);
    lines.iter_mut().for_each(|line| *line = text::unticked(line));
    drop_greeting(&mut lines);
    lines.join("\n")
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Keeps only the first run of lines that are quoted with `>`. If the line next to that run looks
/// like another row, the `>` is more likely a slip in an unquoted grid, and nothing is changed.
fn keep_quoted_lines(lines: &mut [&str]) {
    let is_quoted = |line: &&str| line.trim_start().starts_with('>');
    let Some(first) = lines.iter().position(is_quoted) else { return };
    let length = lines[first..].iter().take_while(|line| is_quoted(line) || is_blank(line)).count();
    let quote = first..first + length;

    let width = |line: &str| line.trim().chars().count();
    let quoted = lines[quote.clone()].iter().filter(|line| !is_blank(line));
    let widths: Vec<usize> = quoted.flat_map(|it| [width(it), width(text::unquoted(it))]).collect();
    let may_be_row = |line: &&str| {
        let is_prose = line.trim().ends_with(':')
            || line.split_whitespace().filter(|word| width(word) > 1).count() > 1;
        !is_prose && (widths.contains(&width(line)) || line.contains([',', ';', '\t']))
    };
    let before = lines[..first].iter().rfind(|line| !is_blank(line));
    if before.into_iter().chain(lines.get(quote.end)).any(may_be_row) {
        return;
    }
    for (index, line) in lines.iter_mut().enumerate() {
        *line = if quote.contains(&index) { text::unquoted(line) } else { "" };
    }
}

/// Keeps only what is in the first Markdown code block. A `#` heading above the block stays as the
/// title, unless the block is JSON or has a title of its own.
fn keep_code_block(lines: &mut [&str]) {
    const MARKS: [char; 2] = ['`', '~'];
    let opens = |line: &&str| ["```", "~~~"].iter().any(|mark| line.trim().starts_with(mark));
    let Some(open) = lines.iter().position(opens) else { return };
    lines[open] = lines[open].trim().trim_start_matches(MARKS);
    if lines[open..].iter().all(|line| is_blank(line)) {
        // Only the closing fence was copied.
        return;
    }
    let closes = |line: &&str| opens(line) || line.trim().ends_with("```");
    if let Some(close) = lines[open..].iter().position(closes).map(|index| open + index) {
        let last = lines[close];
        lines[close] = if opens(&last) { "" } else { last.trim_end().trim_end_matches(MARKS) };
        lines[close + 1..].fill("");
    }
    if LANGUAGES.iter().any(|name| name.eq_ignore_ascii_case(lines[open].trim())) {
        lines[open] = "";
    }
    let first = lines[open..].iter().map(|line| line.trim()).find(|line| !line.is_empty());
    let has_own_title = first.is_some_and(|line| line.starts_with(['{', '[', '#']));
    let above = lines[..open].iter_mut();
    above.filter(|line| has_own_title || !line.starts_with('#')).for_each(|line| *line = "");
}

/// Drops a mail's signature, which starts with a line of two hyphens and a space.
fn drop_signature(lines: &mut [&str]) {
    let is_mark =
        |line: &&str| line.strip_prefix("--").is_some_and(|it| it == " " || it == "\u{a0}");
    if let Some(mark) = lines.iter().position(is_mark) {
        lines[mark..].fill("");
    }
}

/// Drops a greeting that ends with a colon, such as "Here is my house:". Above a spreadsheet's rows
/// the line stays, and becomes the title.
fn drop_greeting(lines: &mut [&str]) {
    let is_prose = |line: &&&str| {
        let line = line.trim();
        let words = line.split_whitespace().filter(|word| word.chars().count() > 1).count();
        line.is_empty()
            || line.starts_with(char::is_alphabetic)
                && (words > 1 || line.ends_with([',', '!', ':']))
    };
    let prose = lines.iter().take_while(is_prose).count();
    let Some(last) = lines[..prose].iter().rposition(|line| line.trim_end().ends_with(':')) else {
        return;
    };
    let is_house = |line: &&str| !is_blank(line) && !line.trim_start().starts_with('#');
    let first = lines[last + 1..].iter().copied().find(is_house).map(str::trim);
    let Some(first) = first else { return };
    let grid = Grid::new(
        first.split_whitespace().flat_map(str::chars).count(),
        &lines[last + 1..].concat(),
    );
    // A row that ends with a stray colon stays, and is refused for it.
    let may_be_row = |line: &str| {
        grid.is_about_as_wide(line) && grid.shares_case_with(line) && grid.has_only_cells(line)
    };
    let is_typed = !first.contains([',', ';', '\t']);
    if first.starts_with('{') || is_typed && !may_be_row(lines[last]) {
        lines[..=last].fill("");
    }
}
