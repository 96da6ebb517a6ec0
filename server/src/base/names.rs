//! Players' names, and when two look alike.

use catchme_rules::text;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::base::error::{Code, Result};
use crate::base::limits;

/// A valid name, with two foldings of it. Names that share either look alike.
///
/// One folding is not enough: Cyrillic В passes for B only as a capital, and `rn` for `m` only in
/// small letters.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub as_typed: String,
    pub in_capitals: String,
}

impl Name {
    pub fn new(given: &str) -> Result<Name> {
        let text = text::one_line(given);
        let visible: String =
            text.nfkc().filter(|&c| !c.is_whitespace() && !is_invisible(c)).collect();
        let printable = !given.trim().chars().any(text::is_unprintable);
        if !printable
            || visible.chars().all(is_combining_mark)
            || text.chars().count() > limits::NAME_CHARS
        {
            return Err(Code::BadName.with(json!({"limit": limits::NAME_CHARS})));
        }
        let look = |text: String| skeleton(&text).collect::<String>();
        Ok(Name {
            as_typed: look(look(visible.clone()).to_lowercase()),
            in_capitals: look(look(visible.to_uppercase()).to_uppercase()),
            text,
        })
    }

    /// A name for somebody who has not chosen one.
    pub fn for_guest() -> Name {
        Name::new(&format!("Guest {}", rand::random_range(1000..10_000))).expect("a valid name")
    }
}

/// Joiners, variation selectors, tags and the like: allowed in a name, but no part of its look.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}'
    ) || matches!(c, '\u{2800}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::Name;

    fn alike(a: &str, b: &str) -> bool {
        let (a, b) = (Name::new(a).unwrap(), Name::new(b).unwrap());
        a.as_typed == b.as_typed || a.in_capitals == b.in_capitals
    }

    #[test]
    fn case_script_width_and_hidden_characters_do_not_make_a_new_name() {
        for twin in [
            "mario",
            "MARIO",
            "Маrio",
            "Mar1o",
            "Marlo",
            "rnario",
            "Ｍario",
            "Ma\u{200d}rio",
            "M ario",
        ] {
            assert!(alike("Mario", twin), "{twin}");
        }
        assert!(!alike("Mario", "Maria"));
        assert!(!alike("Шериф", "Шеф"));
    }

    #[test]
    fn a_name_must_show_something() {
        for name in ["", "  ", "\u{200d}", "a\u{1b}[2J", "a\nb", "\u{202e}abc", &"a".repeat(33)] {
            assert!(Name::new(name).is_err(), "{name:?}");
        }
    }
}
