//! Reads a list of names as a teacher has it: a column or two from a spreadsheet, a numbered list, or
//! names with commas between them. The teacher sees the result, and can put it right before it is saved.

mod columns;
#[cfg(test)]
mod tests;

use catchme_protocol::{NameList, ReadName};

use self::columns::{Row, is_heading, keep_columns_of_names};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::{self, DistinctNames};

/// A list can begin with a title, a date and the columns' headings.
const MOST_HEADINGS: usize = 4;
/// Far more than a class, with room for headings and for rows that hold no name.
const MOST_ROWS: usize = 1000;

/// `present` are the names that the class has already. With `side_by_side`, each cell of a row is another
/// pupil, and without it a row's cells are the parts of one name.
pub fn read(text: &str, side_by_side: Option<bool>, present: &[String]) -> Result<NameList> {
    let too_many = || Error::too_many("class_pupils", limits::PUPILS_PER_CLASS);
    let mut rows = split(text)?;
    if rows.len() > MOST_ROWS {
        return Err(too_many());
    }
    let headings: Vec<Row> = rows.drain(..count_headings(&rows)).collect();
    let mut skipped: Vec<String> = headings.iter().map(|row| join(row)).collect();
    // A heading such as "Girls:" can stand anywhere.
    skipped.extend(rows.extract_if(.., |row| join(row).ends_with(':')).map(|row| join(&row)));
    keep_columns_of_names(&mut rows, headings.last());
    remove_list_marks(&mut rows);

    let has_columns = rows.iter().any(|row| filled(row).count() > 1);
    let side_by_side =
        has_columns.then(|| side_by_side.unwrap_or_else(|| looks_side_by_side(&rows)));
    let wanted = match side_by_side {
        Some(true) => column_by_column(&rows),
        _ => rows.iter().map(|row| join(row)).collect(),
    };
    let mut names = Vec::new();
    for given in wanted.into_iter().filter(|name| !name.is_empty()) {
        match fit(&given) {
            Some(name) => names.push(name),
            None => skipped.push(given),
        }
    }
    if present.len() + names.len() > limits::PUPILS_PER_CLASS {
        return Err(too_many());
    }
    number_namesakes(&mut names, present);
    Ok(NameList { names, skipped, side_by_side })
}

/// The rows that are not blank, each split into its cells.
fn split(text: &str) -> Result<Vec<Row>> {
    let text = text.trim_start_matches('\u{feff}');
    let separator = [b'\t', b';'].into_iter().find(|&mark| text.contains(char::from(mark)));
    // A quotation mark that is never closed is part of a name, and must not swallow the lines after it.
    let has_quoting = text.lines().all(|line| line.matches('"').count() % 2 == 0);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .quoting(has_quoting)
        .delimiter(separator.unwrap_or(b','))
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| Code::BadRequest.because(error))?;
        let row: Row = record.iter().map(catchme_rules::text::one_line).collect();
        if filled(&row).next().is_some() {
            rows.push(row);
        }
    }
    // One line of three or more cells is a whole list, as in "Ann, Bob, Vera".
    if let [row] = &rows[..]
        && filled(row).count() > 2
    {
        return Ok(row.iter().map(|cell| vec![cell.clone()]).collect());
    }
    Ok(rows)
}

/// How many rows come before the first name. A title in any words counts if the columns' headings follow it.
fn count_headings(rows: &[Row]) -> usize {
    let top = &rows[..rows.len().min(MOST_HEADINGS)];
    let first_wide = top.iter().position(|row| filled(row).count() > 1);
    let titles = first_wide.filter(|&index| is_heading(&top[index])).unwrap_or(0);
    titles + top[titles..].iter().take_while(|row| is_heading(row)).count()
}

fn filled(row: &[String]) -> impl Iterator<Item = &str> {
    row.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

fn join(row: &[String]) -> String {
    filled(row).collect::<Vec<_>>().join(" ")
}

/// Takes off "1.", "2)" and bullets. A bare number, as in "3 Ann", goes only if most rows have one.
fn remove_list_marks(rows: &mut [Row]) {
    let has_bare_number = |row: &&Row| filled(row).next().and_then(after_bare_number).is_some();
    let is_numbered = rows.iter().filter(has_bare_number).count() * 2 > rows.len();
    for cell in rows.iter_mut().flatten() {
        let rest = after_mark(cell).or_else(|| after_bare_number(cell).filter(|_| is_numbered));
        if let Some(rest) = rest {
            *cell = rest.trim_start_matches(['-', '–', '—', ' ']).to_owned();
        }
    }
}

fn after_number(cell: &str) -> Option<&str> {
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=3).contains(&(cell.len() - rest.len())).then_some(rest)
}

/// "7.1" is a name, and not number 7.
fn after_mark(cell: &str) -> Option<&str> {
    let after_number = after_number(cell).and_then(|rest| rest.strip_prefix(['.', ')']));
    let after_bullet =
        || cell.strip_prefix(['•', '·', '●', '◦', '▪', '*', '-', '–', '—', '\u{f0b7}']);
    after_number
        .or_else(after_bullet)
        .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn after_bare_number(cell: &str) -> Option<&str> {
    after_number(cell)?.strip_prefix(' ')
}

/// A first name or a surname is usually one word, so longer cells are each a whole name.
fn looks_side_by_side(rows: &[Row]) -> bool {
    let cells = || rows.iter().flat_map(|row| filled(row));
    let has_long_row = rows.iter().any(|row| filled(row).count() > 3);
    has_long_row || cells().filter(|cell| cell.contains(' ')).count() * 4 > cells().count() * 3
}

fn column_by_column(rows: &[Row]) -> Vec<String> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    (0..width)
        .flat_map(|column| rows.iter().filter_map(move |row| row.get(column)))
        .cloned()
        .collect()
}

/// The name as it can be stored. If it is too long, its last words become initials, and then it is cut.
fn fit(given: &str) -> Option<ReadName> {
    let whole = names::clean(given, usize::MAX).ok()?;
    let mut words: Vec<String> =
        whole.split(' ').take(limits::NAME_CHARS).map(str::to_owned).collect();
    for index in (1..words.len()).rev() {
        if words.join(" ").chars().count() > limits::NAME_CHARS {
            words[index] = words[index].chars().take(1).chain(['.']).collect();
        }
    }
    let name: String = words.join(" ").chars().take(limits::NAME_CHARS).collect();
    let name = name.trim_end().to_owned();
    Some(ReadName { is_shortened: name != whole, name, has_namesake: false })
}

/// Marks both of two namesakes, so that the teacher can tell them apart by more than a number.
fn number_namesakes(names: &mut [ReadName], present: &[String]) {
    let mut distinct = DistinctNames::default();
    let mut repeated = DistinctNames::default();
    for name in present {
        distinct.note(name);
    }
    for read in names.iter_mut() {
        let name = distinct.take(&read.name);
        if name != read.name {
            repeated.note(&read.name);
            *read = ReadName { name, has_namesake: true, is_shortened: read.is_shortened };
        }
    }
    for read in names {
        read.has_namesake |= repeated.has(&read.name);
    }
}
