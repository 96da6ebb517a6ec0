//! Tells the names in a pasted table from its headings, and from its other columns.

/// A row's cells, which may be empty.
pub type Row = Vec<String>;

/// The words that head a column of names.
const NAME_WORDS: [&str; 22] = [
    "name",
    "names",
    "firstname",
    "lastname",
    "surname",
    "forename",
    "first",
    "last",
    "pupil",
    "pupils",
    "student",
    "students",
    "child",
    "children",
    "имя",
    "имена",
    "фамилия",
    "фио",
    "ученик",
    "ученики",
    "учащиеся",
    "обучающийся",
];
/// Other words that stand in a heading or a title, and in nobody's name.
const TITLE_WORDS: [&str; 11] = [
    "class",
    "list",
    "register",
    "roster",
    "grade",
    "year",
    "класс",
    "класса",
    "список",
    "отчество",
    "группа",
];
/// These are names too, as in "Tom Child", so they make a heading only without a name beside them.
const ALSO_NAMES: [&str; 5] = ["first", "last", "child", "list", "register"];

/// "Ф.И.О." is one word.
fn words(cell: &str) -> Vec<String> {
    let lower = cell.to_lowercase().replace('.', "");
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_heading_word(word: &str) -> bool {
    NAME_WORDS.contains(&word) || TITLE_WORDS.contains(&word)
}

pub fn is_heading(row: &Row) -> bool {
    let line = row.join(" ");
    let words = words(&line);
    // "Pupil 1" and "Ann Smith, Year 4" are pupils.
    let has_number = words.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let first_cell = row.iter().find(|cell| !cell.is_empty()).map(|cell| self::words(cell));
    let begins_as_title = first_cell
        .iter()
        .flatten()
        .any(|word| TITLE_WORDS.contains(&word.as_str()) && !ALSO_NAMES.contains(&word.as_str()));
    let has_sure_word =
        words.iter().any(|word| is_heading_word(word) && !ALSO_NAMES.contains(&word.as_str()));
    let has_only_heading_words =
        !words.is_empty() && words.iter().all(|word| is_heading_word(word));
    line.trim_end().ends_with(':')
        || begins_as_title
        || has_only_heading_words
        || has_sure_word && !has_number
}

/// Empties the columns that hold something else, such as numbers, dates of birth or e-mail addresses.
pub fn keep_columns_of_names(rows: &mut [Row], heading: Option<&Row>) {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut kept: Vec<usize> = (0..width).filter(|&column| holds_names(rows, column)).collect();
    let is_headed_as_names = |column: &usize| {
        let cell = heading.and_then(|heading| heading.get(*column));
        cell.is_some_and(|cell| heads_names(cell))
    };
    // A title in the first cell alone says nothing about the columns.
    let heads_columns =
        heading.is_some_and(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1);
    if heads_columns && (0..width).any(|column| is_headed_as_names(&column)) {
        kept = (0..width).filter(is_headed_as_names).collect();
    }
    if kept.is_empty() {
        return;
    }
    for row in rows {
        for (_, cell) in row.iter_mut().enumerate().filter(|(column, _)| !kept.contains(column)) {
            cell.clear();
        }
    }
}

/// "Parent's name" and "Student ID" head other things.
fn heads_names(heading: &str) -> bool {
    let words = words(heading);
    let is_other = |word: &String| {
        ["id", "no", "number", "email", "mail", "user", "middle", "class"].contains(&word.as_str())
            || ["parent", "guardian", "teacher", "родител", "учител"]
                .iter()
                .any(|stem| word.starts_with(stem))
    };
    words.iter().any(|word| NAME_WORDS.contains(&word.as_str())) && !words.iter().any(is_other)
}

/// A column of names has mostly words, and not the same one in every row.
fn holds_names(rows: &[Row], column: usize) -> bool {
    let cells: Vec<&String> =
        rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty()).collect();
    let is_name = |cell: &&&String| {
        cell.chars().filter(|c| c.is_alphabetic()).count() > 1 && !cell.contains('@')
    };
    // An initial, as in "Ann, K.", is a part of a name.
    let is_initial = |cell: &&&String| cell.ends_with('.') && cell.starts_with(char::is_alphabetic);
    let is_always_the_same = cells.len() > 3 && cells.iter().all(|cell| *cell == cells[0]);
    let names = cells.iter().filter(|cell| is_name(cell) || is_initial(cell)).count();
    names * 2 > cells.len() && !is_always_the_same
}
