//! Splits a letter grid's text into cells, whether it was typed or saved by a spreadsheet.

use crate::{Cell, Fault, Refusal};

/// A line of the grid.
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Each cell's text, still unchecked. An empty spreadsheet cell is `.`.
    pub cells: Vec<String>,
}

pub struct Rows {
    pub title: Option<String>,
    pub rows: Vec<Row>,
    /// Whether spaces were taken to split cells although they may have meant the outside.
    pub doubtful_spaces: bool,
}

type Line<'a> = (usize, &'a str);

pub fn split(text: &str) -> Result<Rows, Refusal> {
    let blank = |line: &str| line.trim().is_empty() && !line.contains('\t');
    let mut lines: Vec<Line> = (1..).zip(text.lines()).filter(|(_, line)| !blank(line)).collect();
    let declared = lines.iter().enumerate().find_map(|(i, (_, line))| Some((i, declared(line)?)));
    if let Some((index, _)) = declared {
        lines.remove(index);
    }
    let is_comment = |line: &str| line.trim_start().trim_start_matches('"').starts_with('#');
    let (comments, lines): (Vec<Line>, Vec<Line>) =
        lines.iter().partition(|(_, line)| is_comment(line));
    let comment = comments.first().map(|(_, line)| line.trim());

    match declared.map(|(_, separator)| separator).or_else(|| guess_separator(&lines)) {
        Some(separator) => Ok(from_spreadsheet(comment, &lines, separator)),
        None => typed(comment, &lines),
    }
}

/// The separator that a `sep=` line names.
fn declared(line: &str) -> Option<char> {
    let (key, rest) = line.trim_start_matches([' ', '"']).split_once('=')?;
    rest.chars().next().filter(|_| key.eq_ignore_ascii_case("sep"))
}

fn guess_separator(lines: &[Line]) -> Option<char> {
    let count = |separator| lines.iter().filter(|(_, line)| line.contains(separator)).count();
    let separator = [',', ';', '\t'].into_iter().max_by_key(|&separator| count(separator))?;
    if count(separator) == 0 {
        // A sheet of one column has no separators, but may have quotes.
        return lines.last().is_some_and(|(_, line)| line.starts_with('"')).then_some(separator);
    }
    // Only a title may be one long text. Elsewhere that is a typed row, and the mark is a stray.
    let splits = |line: &str| line.trim().contains(separator) || line.trim().chars().count() <= 1;
    let below_title = if lines.len() > 1 { &lines[1..] } else { lines };
    below_title.iter().all(|(_, line)| splits(line)).then_some(separator)
}

fn uncomment(comment: &str) -> String {
    comment.trim_start_matches('#').to_owned()
}

fn typed(comment: Option<&str>, lines: &[Line]) -> Result<Rows, Refusal> {
    let lines: Vec<&Line> = lines.iter().filter(|(_, line)| !line.trim().is_empty()).collect();
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let expected = lines.first().map_or(0, |(_, line)| indent(line));
    Refusal::if_any((1..).zip(&lines).filter_map(|(row, &&(line, text))| {
        let (cell, found) = (Cell { line, row, column: 1 }, indent(text));
        (found != expected).then_some(Fault::UnequalIndent { cell, found, expected })
    }))?;

    let singles = |line: &str| line.split_whitespace().all(|word| word.chars().count() == 1);
    let spaced = lines.iter().skip(usize::from(lines.len() > 1)).all(|(_, line)| singles(line));
    let cells = |text: &str| {
        let skip_spaces = spaced && singles(text);
        let kept = text.trim().chars().filter(|c| !(skip_spaces && c.is_whitespace()));
        kept.map(String::from).collect()
    };
    let rows: Vec<Row> =
        lines.iter().map(|&&(line, text)| Row { line, cells: cells(text) }).collect();

    // Somebody who spaces cells out has rooms wider than one cell, or dots, and even gaps.
    let mut neighbours = rows.iter().flat_map(|row| row.cells.windows(2)).peekable();
    let has_gaps = spaced && neighbours.peek().is_some();
    let deliberate =
        neighbours.any(|pair| pair[0] == pair[1] || pair.iter().any(|cell| cell == "."));
    let wide_gap = lines.iter().any(|(_, line)| line.trim().contains("  "));
    let doubtful_spaces = has_gaps && (wide_gap || !deliberate);
    Ok(Rows { title: comment.map(uncomment), rows, doubtful_spaces })
}

fn from_spreadsheet(comment: Option<&str>, lines: &[Line], separator: char) -> Rows {
    let mut rows: Vec<Row> =
        lines.iter().map(|&(line, text)| Row { line, cells: fields(text, separator) }).collect();
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let mut title = comment.map(|line| {
        let line = line.trim_end_matches([separator, ' ']);
        if line.starts_with('"') { uncomment(&fields(line, separator)[0]) } else { uncomment(line) }
    });

    if let Some(first) = rows.iter().position(|row| filled(row) > 0) {
        let text = rows[first].cells.concat();
        if filled(&rows[first]) == 1 && text.chars().count() > 1 {
            title.get_or_insert(uncomment(&text));
            rows.remove(first);
        }
    }
    rows.truncate(rows.iter().rposition(|row| filled(row) > 0).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(|row| filled(row) > 0).unwrap_or(0));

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
    Rows { title, rows, doubtful_spaces: false }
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
