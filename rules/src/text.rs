//! Text as people save and type it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// Reads a text file in UTF-8, UTF-16, Windows-1251 or Windows-1252, and makes every line end
/// `\n`. The second value names the encoding if it had to be guessed.
pub fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    let unicode =
        Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| bare_utf16(bytes));
    let (text, guess) = match (unicode, str::from_utf8(bytes)) {
        (Some(encoding), _) => (encoding.decode(bytes).0, None),
        (None, Ok(text)) => (text.into(), None),
        (None, Err(_)) if looks_western(bytes) => {
            (WINDOWS_1252.decode(bytes).0, Some("Windows-1252"))
        }
        (None, Err(_)) => (WINDOWS_1251.decode(bytes).0, Some("Windows-1251")),
    };
    (text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"), guess)
}

/// Recognises UTF-16 without a byte-order mark by its zero bytes, which other text never has. Plain
/// letters have theirs at odd offsets in little-endian order, and at even offsets in big-endian.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, 0) => None,
        _ if bytes.len() % 2 == 1 => None,
        (even, odd) => Some(if odd >= even { UTF_16LE } else { UTF_16BE }),
    }
}

/// Whether text that is not Unicode is more likely Windows-1252 than Windows-1251. In both, bytes
/// from 0xC0 up are letters. A Western word mixes them with ASCII letters ("café"), and a Russian
/// word consists of them alone.
fn looks_western(bytes: &[u8]) -> bool {
    let accented = |byte: &u8| *byte >= 0xC0;
    let words = bytes.split(|byte| !accented(byte) && !byte.is_ascii_alphabetic());
    let vote = |word: &[u8]| {
        let weight = word.iter().filter(|byte| accented(byte)).count() as i64;
        if word.iter().any(u8::is_ascii) { weight } else { -weight }
    };
    words.map(vote).sum::<i64>() >= 0
}

/// Whether a character could drive a terminal, reorder the text around it, or pass unseen.
/// The joiners that some scripts and emoji need are not counted.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}')
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{3164}' | '\u{feff}' | '\u{ffa0}')
}

/// Removes the invisible characters that mail, chat apps and word processors put in, and turns
/// their own line breaks into `\n`. Control characters stay, so that a refusal can point them out.
pub fn without_marks(text: &str) -> String {
    let kept = text.chars().filter_map(|c| match c {
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        c => (c.is_control() || !is_unprintable(c)).then_some(c),
    });
    kept.collect()
}

/// A line without the `>` marks of quoted mail, however deep, and the space after them.
pub fn unquoted(line: &str) -> &str {
    let margin =
        line.len() - line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).len();
    let Some(last) = line[..margin].rfind('>') else { return line };
    let rest = &line[last + 1..];
    rest.strip_prefix(|c: char| c != '\t' && c.is_whitespace()).unwrap_or(rest)
}

/// A line without its backticks, if it is all one Markdown code span.
pub fn unticked(line: &str) -> &str {
    let inner = line.trim().strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    inner.filter(|inner| !inner.starts_with('`')).unwrap_or(line)
}

/// One printable line in NFC, with single spaces between its words.
pub fn one_line(text: &str) -> String {
    let printable = text.chars().filter(|&c| c.is_whitespace() || !is_unprintable(c));
    printable.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The start of somebody's text, safe to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = text.chars().map(|c| if is_unprintable(c) { '\u{fffd}' } else { c });
    visible.take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
