//! Parses JSON, forgiving the odd spaces of pasted text, and says where a broken file is broken.

use serde_json::Value;

use super::code_points;
use crate::Fault;

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‟', '‘', '’', '«', '»'];
/// The most curly quotation marks that are tried as the cause of a failure. Each costs another
/// parse.
const MOST_SUSPECTS: usize = 8;

pub fn parse(text: &str) -> Result<Value, Fault> {
    let text: String = text.split_inclusive('\n').flat_map(plain_spaces).collect();
    serde_json::from_str(&text).map_err(|error| fault(&text, &error))
}

/// Turns no-break and other unusual spaces into plain ones. Inside a string they are kept as the
/// author's own, unless the line has no plain space at all: then a program has replaced every
/// space.
fn plain_spaces(line: &str) -> impl Iterator<Item = char> {
    let has_plain = line.contains(' ');
    let (mut quoted, mut escaped) = (false, false);
    line.chars().map(move |c| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        let is_odd_space = c.is_whitespace() && !c.is_ascii() && !(quoted && has_plain);
        let is_stray_joiner = matches!(c, '\u{200c}' | '\u{200d}') && !quoted;
        if is_odd_space || is_stray_joiner { ' ' } else { c }
    })
}

/// Turns the parser's error into a fault, and blames a curly quotation mark if one is the cause.
fn fault(text: &str, error: &serde_json::Error) -> Fault {
    // The parser counts columns in bytes, and puts a fault at a line's end before the next line.
    let stop = text.floor_char_boundary(offset(text, error).saturating_sub(1));
    let start = text[..stop].rfind('\n').map_or(0, |end| end + 1);
    let line = text[..start].matches('\n').count() + 1;
    let column = |at: usize| text[start..at].chars().count() + 1;

    let reached = text[start..].char_indices().map(|(at, c)| (start + at, c));
    let suspects: Vec<_> = reached
        .take_while(|&(at, _)| at <= stop)
        .filter(|(_, c)| CURLY_QUOTES.contains(c))
        .collect();
    // A name may hold curly marks. One is to blame if a straight one would get the parser further.
    let is_to_blame = |&&(at, c): &&(usize, char)| {
        let mut mended = text.to_owned();
        mended.replace_range(at..at + c.len_utf8(), &format!("{:1$}", '"', c.len_utf8()));
        let again = serde_json::from_str::<Value>(&mended).err();
        at == stop || again.is_none_or(|again| offset(&mended, &again) > offset(text, error))
    };
    match suspects[suspects.len().saturating_sub(MOST_SUSPECTS)..].iter().find(is_to_blame) {
        Some(&(at, c)) => {
            let text = c.to_string();
            Fault::CurlyQuote { line, column: column(at), unicode: code_points(&text), text }
        }
        None => {
            let whole = error.to_string();
            let cause = whole.split(" at line ").next().unwrap_or(&whole).to_owned();
            let line = if error.is_eof() { error.line() } else { line };
            let column = if error.is_eof() && error.column() == 0 { 1 } else { column(stop) };
            Fault::BadJson { line, column, cause }
        }
    }
}

/// How many bytes the parser had read.
fn offset(text: &str, error: &serde_json::Error) -> usize {
    let above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    above.map(str::len).sum::<usize>() + error.column()
}
