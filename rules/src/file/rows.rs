//! Splits a letter grid's text into cells, whether it was typed or saved by a spreadsheet.

use std::collections::HashSet;

use super::pasted::is_blank;
use super::slips::Grid;
use crate::{Cell, Fault, Notice};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Zero-width joiners. Some scripts need them in a name, but in a row they are dropped.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// How many further lines a quoted spreadsheet cell may run over.
const TITLE_LINES: usize = 10;
/// The most notices about lines that were left out.
const MOST_DOUBTFUL_LINES: usize = 3;

/// A line of the grid.
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Each cell's text, still unchecked. An empty spreadsheet cell is `.`.
    pub cells: Vec<String>,
}

/// A letter grid that has been split into cells.
pub struct Rows {
    pub title: Option<String>,
    pub rows: Vec<Row>,
    /// Whether spaces were taken to split cells although they may have meant the outside.
    pub doubtful_spaces: bool,
    /// A notice for each line that was left out, and may have been meant as a row.
    pub doubtful_lines: Vec<Notice>,
    /// Faults that were found while splitting and cannot be seen in the cells, such as uneven
    /// indentation.
    pub faults: Vec<Fault>,
}

/// A line's number in the file, from 1, and its text.
type Line<'a> = (usize, &'a str);

pub fn split(text: &str) -> Rows {
    let text = join_quoted_lines(text);
    let blank = |line: &str| is_blank(line) && !line.contains('\t');
    let mut lines: Vec<Line> = (1..).zip(text.lines()).filter(|(_, line)| !blank(line)).collect();
    let declared = lines.iter().enumerate().find_map(|(i, (_, line))| Some((i, declared(line)?)));
    if let Some((index, _)) = declared {
        lines.remove(index);
    }
    let is_comment = |line: &str| line.trim_start().trim_start_matches('"').starts_with('#');
    let (comments, lines): (Vec<Line>, Vec<Line>) =
        lines.iter().partition(|(_, line)| is_comment(line));
    let comment = comments.first().map(|&(line, text)| (line, text.trim()));

    let separator = declared.map(|(_, separator)| separator).or_else(|| guess_separator(&lines));
    let mut sheet = match separator {
        Some(separator) => from_spreadsheet(comment, &lines, separator),
        None => typed(comment.map(|(_, text)| text), &lines),
    };
    sheet.doubtful_lines = doubtful_lines(&sheet.rows, &lines, &comments, separator);
    sheet
}

/// Notices for the lines that were left out as titles or comments, but look like a row with a slip
/// in it. `#ABB` above `AABB` is a comment, for example, and was probably meant as a row.
fn doubtful_lines(
    rows: &[Row],
    lines: &[Line],
    comments: &[Line],
    separator: Option<char>,
) -> Vec<Notice> {
    let Some(first) = rows.first() else { return Vec::new() };
    let cells: String = rows.iter().flat_map(|row| &row.cells).map(String::as_str).collect();
    let grid = Grid::new(first.cells.len(), &cells);
    let is_spaced = lines.iter().any(|(_, line)| line.trim().contains(char::is_whitespace));
    let is_short = |cell: &str| cell.chars().count() <= 2;

    let titles = lines.iter().take_while(|(line, _)| *line < first.line);
    let titles = titles.filter(|(_, text)| grid.has_only_cells(text));
    let comments = comments.iter().filter(|(_, text)| match separator {
        // A spreadsheet may put an error such as `#NAME?` in the first cell.
        Some(separator) => {
            let cells = fields(text, separator);
            let has_rooms = cells[1..].iter().any(|cell| cell.chars().count() == 1);
            cells.len() > 1
                && cells[1..].iter().all(|cell| is_short(cell))
                && (has_rooms || is_short(&cells[0]))
        }
        None if is_spaced => grid.is_about_as_wide(text) && text.split_whitespace().all(is_short),
        None => {
            let is_one_word = !text.trim().contains(char::is_whitespace);
            is_one_word && grid.is_about_as_wide(text) && grid.shares_case_with(text)
        }
    });
    let mut doubtful: Vec<&Line> = titles.chain(comments).collect();
    doubtful.retain(|(_, text)| text.contains(char::is_alphanumeric));
    doubtful.sort();
    let notice = |(doubtful_above, &(line, text)): (usize, &Line)| {
        let row = 1 + doubtful_above + rows.partition_point(|row| row.line < line);
        let text = crate::text::excerpt(&crate::text::one_line(text.trim_end_matches(SEPARATORS)));
        Notice::MaybeRow { line, row, text }
    };
    doubtful.into_iter().take(MOST_DOUBTFUL_LINES).enumerate().map(notice).collect()
}

/// Puts each spreadsheet cell that holds line breaks on one line. Later lines keep their numbers.
fn join_quoted_lines(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let is_unpaired = |line: &String| line.matches('"').count() % 2 == 1;
    for first in 0..lines.len() {
        let line = &lines[first];
        let opens = line.trim_start_matches(SEPARATORS).starts_with('"') && is_unpaired(line);
        if !opens {
            continue;
        }
        let mut below = lines[first + 1..].iter().take(TITLE_LINES);
        if let Some(last) = below.position(is_unpaired).map(|index| first + 1 + index) {
            let parts: Vec<_> = lines[first..=last].iter_mut().map(std::mem::take).collect();
            lines[first] = parts.join(" ");
        }
    }
    lines.join("\n")
}

/// Whether text reads as words, and so is neither a row of letters nor a cell with a slip in it: it
/// has three different characters, and either mixed case or a space.
fn is_words(text: &str) -> bool {
    let varied = text.chars().collect::<HashSet<_>>().len() >= 3;
    let mixed_case = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    varied && (mixed_case || text.contains(' '))
}

/// The separator that a line such as `sep=;` names. Excel reads such a line at the top of a CSV
/// file.
fn declared(line: &str) -> Option<char> {
    let (key, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    rest.chars().next().filter(|_| key.eq_ignore_ascii_case("sep"))
}

/// The separator of a grid that was saved by a spreadsheet, or `None` if the grid was typed.
fn guess_separator(lines: &[Line]) -> Option<char> {
    let count = |separator| lines.iter().filter(|(_, line)| line.contains(separator)).count();
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| count(separator))?;
    if count(separator) == 0 {
        // A sheet of one column has no separators, but may have quotes.
        return lines.last().is_some_and(|(_, line)| line.starts_with('"')).then_some(separator);
    }
    // In a spreadsheet every line has the separator, but for titles at the top. A longer line
    // without it further down is a typed row, so the separator elsewhere was only a slip.
    let splits = |line: &str| line.trim().contains(separator) || line.trim().chars().count() <= 1;
    let below_title = if lines.len() > 1 { &lines[1..] } else { lines };
    let is_title = |line: &str| is_blank(line) || !splits(line) && is_words(line.trim());
    let titles = below_title.iter().take_while(|(_, line)| is_title(line)).count();
    let rest = if titles < below_title.len() { &below_title[titles..] } else { below_title };
    rest.iter().all(|(_, line)| splits(line)).then_some(separator)
}

fn uncomment(comment: &str) -> String {
    comment.trim_start_matches('#').to_owned()
}

/// Splits a typed grid, in which each character is a cell. The cells may be is_spaced_out out, as in `A A
/// B`.
fn typed(comment: Option<&str>, lines: &[Line]) -> Rows {
    let lines: Vec<&Line> = lines.iter().filter(|(_, line)| !line.trim().is_empty()).collect();
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let expected = lines.first().map_or(0, |(_, line)| indent(line));
    let faults = (1..).zip(&lines).filter_map(|(row, &&(line, text))| {
        let (cell, found) = (Cell { line, row, column: 1 }, indent(text));
        (found != expected).then_some(Fault::UnequalIndent { cell, found, expected })
    });
    let faults = faults.collect();

    let has_only_single_letters =
        |line: &str| line.split_whitespace().all(|word| word.chars().count() == 1);
    let is_spaced_out = lines
        .iter()
        .skip(usize::from(lines.len() > 1))
        .all(|(_, line)| has_only_single_letters(line));
    let cells = |text: &str| {
        let skip_spaces = is_spaced_out && has_only_single_letters(text);
        // Word processors make one character of three dots.
        let text = text.trim().replace('…', "...").replace(JOINERS, "");
        let kept = text.chars().filter(|c| !(skip_spaces && c.is_whitespace()));
        kept.map(String::from).collect()
    };
    let rows: Vec<Row> =
        lines.iter().map(|&&(line, text)| Row { line, cells: cells(text) }).collect();

    // `A B` may be two rooms side by side, or have the outside between them. The spaces surely just
    // separate cells if they are single, and some room is two cells wide or the outside has dots.
    let mut neighbours = rows.iter().flat_map(|row| row.cells.windows(2)).peekable();
    let has_gaps = is_spaced_out && neighbours.peek().is_some();
    let has_wide_room_or_dot =
        neighbours.any(|pair| pair[0] == pair[1] || pair.iter().any(|cell| cell == "."));
    let wide_gap = lines.iter().any(|(_, line)| line.trim().contains("  "));
    let doubtful_spaces = has_gaps && (wide_gap || !has_wide_room_or_dot);
    Rows {
        title: comment.map(uncomment),
        rows,
        doubtful_spaces,
        doubtful_lines: Vec::new(),
        faults,
    }
}

fn from_spreadsheet(comment: Option<Line>, lines: &[Line], separator: char) -> Rows {
    let mut rows: Vec<Row> =
        lines.iter().map(|&(line, text)| Row { line, cells: fields(text, separator) }).collect();
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let comment = comment.map(|(line, text)| {
        let text = text.trim_end_matches([separator, ' ']);
        let is_quoted = text.starts_with('"');
        (line, if is_quoted { fields(text, separator).swap_remove(0) } else { text.to_owned() })
    });
    let titles = take_titles(&mut rows).into_iter().chain(comment);
    let title = titles.min_by_key(|&(line, _)| line).map(|(_, text)| uncomment(&text));

    rows.truncate(rows.iter().rposition(|row| filled(row) > 0).map_or(0, |last| last + 1));

    // Empty cells to the right of every room are the sheet's, not the grid's.
    let used = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |i| i + 1);
    let width = rows.iter().map(used).max().unwrap_or(0);
    for row in &mut rows {
        // No grid is wider than the limit, so padding further would only cost memory.
        let padded = width.min(crate::limits::GRID_SIDE);
        let length = if filled(row) == 0 { padded } else { row.cells.len().min(width) };
        row.cells.resize(length, String::new());
        row.cells.iter_mut().filter(|cell| cell.is_empty()).for_each(|cell| cell.push('.'));
    }
    Rows { title, rows, doubtful_spaces: false, doubtful_lines: Vec::new(), faults: Vec::new() }
}

/// Removes the rows of text above the grid, and returns the first text with its line.
fn take_titles(rows: &mut Vec<Row>) -> Option<(usize, String)> {
    let (mut title, mut taken) = (None, 0);
    for Row { line, cells } in rows.iter() {
        let texts: Vec<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let length = |text: &&String| text.chars().count();
        let is_title = match texts[..] {
            [] => true,
            // A row has one character in each cell, so a lone longer text is the title.
            [text] if title.is_none() => length(&text) > 1,
            // Below the title, `AB` or `AAA` is more likely a slip in a row than a second title.
            [text] => length(&text) > 2 && text.chars().min() != text.chars().max(),
            _ => texts.iter().all(|it| length(it) > 1) && texts.iter().any(|it| is_words(it)),
        };
        if !is_title {
            break;
        }
        title = title.or_else(|| texts.first().map(|&text| (*line, text.clone())));
        taken += 1;
    }
    rows.drain(..taken);
    title
}

/// One line's fields, unquoted and trimmed. Never empty.
fn fields(line: &str, separator: char) -> Vec<String> {
    let mut quoted = false;
    let ends_field = |c: char| {
        quoted ^= c == '"';
        c == separator && !quoted
    };
    let unquote = |field: &str| {
        let field = field.trim();
        match field.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
            Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
            None => field.to_owned(),
        }
    };
    line.split(ends_field).map(unquote).collect()
}
