//! Straightens the quotation marks of a record's JSON house, which mail programs and word
//! processors curl. The house was written by this program, so a mark's place shows whether it is
//! JSON's own or part of a name.

use super::lines::Line;

/// How far past a mark to look for what follows a value.
const LOOK_AHEAD: usize = 80;

/// Whether this is a quotation mark or an apostrophe, in the style of any language.
pub fn is_mark(c: char) -> bool {
    matches!(c, '"' | '\'' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '′' | '″')
        || matches!(c, '「'..='』' | '〝'..='〟' | '＂' | '＇')
}

/// Where in the JSON the reading has got to.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Between strings, where a key comes next.
    BeforeKey,
    Key,
    BeforeValue,
    Value,
}

/// The text of each line, with straight marks round the house's keys and values. Marks inside a name
/// stay as they are. `None` if that changes nothing.
pub fn straightened(lines: &[Line]) -> Option<Vec<String>> {
    let whole = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
    let opens_house = |&(at, _): &(usize, &str)| whole[..at].trim_end().ends_with('|');
    let (start, _) = whole.match_indices('{').find(opens_house)?;
    let (mut mended, mut place, mut depth) = (whole[..start].to_owned(), Place::BeforeKey, 0);
    let mut chars = whole[start..].chars();
    while let Some(c) = chars.next() {
        let is_inside = matches!(place, Place::Key | Place::Value);
        let is_closing =
            is_mark(c) && (c == '"' || place == Place::Key || ends_value(chars.as_str()));
        if is_inside && c == '\\' {
            mended.push(c);
            mended.extend(chars.next().map(|escaped| if is_mark(escaped) { '"' } else { escaped }));
        } else if is_inside && is_closing {
            // French typesetting puts a no-break space on the inner side of each mark.
            mended.truncate(mended.trim_end_matches(is_no_break_space).len());
            mended.push('"');
            place = Place::BeforeKey;
        } else if is_inside {
            mended.push(c);
        } else if is_mark(c) {
            chars = chars.as_str().trim_start_matches(is_no_break_space).chars();
            mended.push('"');
            place = if place == Place::BeforeKey { Place::Key } else { Place::Value };
        } else {
            mended.push(c);
            match c {
                ':' => place = Place::BeforeValue,
                ',' => place = Place::BeforeKey,
                '{' => (place, depth) = (Place::BeforeKey, depth + 1),
                '}' if depth == 1 => break,
                '}' => depth -= 1,
                _ => {}
            }
        }
    }
    mended += chars.as_str();
    (mended != whole).then(|| mended.split('\n').map(str::to_owned).collect())
}

fn is_no_break_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{202f}')
}

/// Whether `rest` is what follows a value: the end of its object, or a comma and the next key.
fn ends_value(rest: &str) -> bool {
    let near = rest.chars().take(LOOK_AHEAD);
    let rest: String = near.filter(|&c| !c.is_whitespace() && c != '|').collect();
    let after_key = || {
        let key = rest.strip_prefix(',')?.strip_prefix(is_mark)?;
        key.trim_start_matches(|c: char| c.is_ascii_alphabetic()).strip_prefix(is_mark)
    };
    rest.starts_with('}') || after_key().is_some_and(|it| it.starts_with(':'))
}
