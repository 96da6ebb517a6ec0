//! Takes what cannot be seen out of a name.

use catchme_rules::text;
use serde_json::json;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use crate::base::error::{Code, Result};

/// The combining class of the Indic signs that join two consonants.
const VIRAMA: u8 = 9;
const BLANK_BRAILLE: char = '\u{2800}';

/// Makes `given` a name: one line of up to `limit` characters, of which at least one is visible.
/// Invisible characters are dropped, unless a script or an emoji needs them. Control characters are
/// refused.
pub fn clean(given: &str, limit: usize) -> Result<String> {
    let shows = |c: char| !c.is_whitespace() && !is_invisible(c);
    let given = given.replace(BLANK_BRAILLE, " ");
    let chars: Vec<char> =
        given.chars().filter(|&c| !is_invisible(c) || may_be_needed(c)).collect();
    let mut kept = String::new();
    for (index, &c) in chars.iter().enumerate() {
        if !is_invisible(c) || is_needed(&kept, c, chars.get(index + 1).copied()) {
            kept.push(c);
        }
    }
    let name = text::one_line(&kept);
    let is_valid = !kept.trim().contains(char::is_control)
        && name.contains(|c| shows(c) && !is_combining_mark(c))
        && name.chars().count() <= limit;
    if is_valid { Ok(name) } else { Err(Code::BadName.with(json!({"limit": limit}))) }
}

/// Whether a character that is no space draws nothing of its own.
pub(super) fn is_invisible(c: char) -> bool {
    text::is_unprintable(c) && !c.is_control() && !c.is_whitespace()
        || may_be_needed(c)
        || matches!(c, '\u{34f}' | '\u{17b4}' | '\u{17b5}' | BLANK_BRAILLE | '\u{303f}')
        || matches!(c, '\u{fff0}'..='\u{fffc}' | '\u{13430}'..='\u{13446}' | '\u{16fe4}')
        || matches!(c, '\u{1bca0}'..='\u{1bca3}' | '\u{1d159}' | '\u{1d173}'..='\u{1d17a}')
        || matches!(c, '\u{e0000}'..='\u{e0fff}')
}

fn may_be_needed(c: char) -> bool {
    is_joiner(c) || is_selector(c) || is_tag(c)
}

/// Whether the invisible character `c` changes how its neighbours look. `before` is what has been
/// kept of the name so far.
fn is_needed(before: &str, c: char, next: Option<char>) -> bool {
    let Some(last) = before.chars().next_back() else { return false };
    if is_joiner(c) {
        let in_word = joins(last) && next.is_some_and(joins);
        let in_emoji = (is_emoji(last) || last == '\u{fe0f}') && next.is_some_and(is_emoji);
        in_word || in_emoji || canonical_combining_class(last) == VIRAMA
    } else if is_selector(c) {
        let is_keycap = next == Some('\u{20e3}');
        let is_east_asian = matches!(last, '\u{1820}'..='\u{18af}' | '\u{3400}'..='\u{9fff}')
            || matches!(last, '\u{20000}'..='\u{3ffff}');
        is_emoji(last) || is_keycap || is_east_asian
    } else {
        // Tags spell out a region's flag, and the last of them closes it.
        before.trim_end_matches(|c| is_tag(c) && c != '\u{e007f}').ends_with('🏴')
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

fn is_selector(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180d}' | '\u{180f}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(c, '\u{e0100}'..='\u{e01ef}')
}

fn is_tag(c: char) -> bool {
    matches!(c, '\u{e0020}'..='\u{e007f}')
}

/// Whether `c` is in Arabic, an Indic script or another whose letters change shape beside each
/// other.
fn joins(c: char) -> bool {
    matches!(c, '\u{600}'..='\u{109f}' | '\u{1700}'..='\u{1c4f}' | '\u{a800}'..='\u{abff}')
        && !is_invisible(c)
}

fn is_emoji(c: char) -> bool {
    matches!(c, '©' | '®' | '‼' | '⁉' | '\u{2100}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

#[cfg(test)]
mod tests {
    fn clean(name: &str) -> Option<String> {
        super::clean(name, 32).ok()
    }

    #[test]
    fn what_cannot_be_seen_is_dropped() {
        for name in [
            "\u{200e}Ann\u{200f}",
            "\u{2068}Ann\u{2069}\n",
            "\u{feff} \u{202a}A\u{ad}n\u{200b}n\u{202c}",
            "A\u{200d}n\u{fe0f}n\u{200c}\u{e0041}",
            "\u{3164}Ann\u{2800}\u{1d173}",
        ] {
            assert_eq!(clean(name).as_deref(), Some("Ann"), "{name:?}");
        }
    }

    #[test]
    fn scripts_and_emoji_keep_what_they_need() {
        let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
        for name in [
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "👩\u{200d}🚀",
            "🏳\u{fe0f}\u{200d}🌈",
            "1\u{fe0f}\u{20e3}",
            scotland,
        ] {
            assert_eq!(clean(name).as_deref(), Some(name));
            assert_eq!(clean(&format!("\u{200d}{name}\u{200d}")).as_deref(), Some(name));
        }
    }

    #[test]
    fn a_name_must_show_something() {
        let unseen = ["", "  ", "\u{200d}", "\u{2800}", "\u{fff9}", "\u{1d159}", "\u{301}"];
        for name in unseen.into_iter().chain(["a\u{1b}[2J", "a\nb", &"a".repeat(33)]) {
            assert_eq!(clean(name), None, "{name:?}");
        }
    }
}
