//! The form in which houses' and players' names are searched.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::cleaning::is_invisible;

const QUOTES: &str = "\"'`«»‹›‘’‚‛“”„‟ʼ";
const DASHES: &str = "-‐‑‒–—";

/// A name or a query without its letter case, accents, spaces, dashes and quotation marks. Folding
/// twice changes nothing more.
///
/// The result is stored, so after a change here, raise `FOLDING_VERSION` in
/// `features/players/sql/refolding.rs`.
pub fn searchable(text: &str) -> String {
    let mut folded = String::new();
    for c in text.nfkd().flat_map(char::to_lowercase) {
        match c {
            'ß' => folded += "ss",
            'æ' => folded += "ae",
            'œ' => folded += "oe",
            'ø' => folded += "o",
            'ł' => folded += "l",
            'đ' => folded += "d",
            'ı' => folded += "i",
            'ς' => folded += "σ",
            _ if c.is_whitespace() || c.is_control() || is_invisible(c) => {}
            _ if QUOTES.contains(c) || DASHES.contains(c) => {}
            _ if is_combining_mark(c) && is_accent(folded.chars().next_back(), c) => {}
            _ => folded.push(c),
        }
    }
    folded.nfc().collect()
}

/// Whether `mark` is only an accent on `base`, and so is left out of a search. The marks of й, ў
/// and ї make other letters, and so do all marks in the scripts that come after Cyrillic in
/// Unicode.
fn is_accent(base: Option<char>, mark: char) -> bool {
    let is_letter = matches!((base, mark), (Some('и' | 'у'), '\u{306}') | (Some('і'), '\u{308}'));
    !is_letter && base.is_none_or(|base| base < '\u{530}')
}
