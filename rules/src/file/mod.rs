//! House files: the one way in.

mod grid;
mod json;
mod outlines;
mod rows;

use crate::{Fault, House, Notice, Refusal, limits, text};

/// A house, and what its author should know about how the file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The house.
    pub house: House,
    /// Guesses and likely slips.
    pub notices: Vec<Notice>,
}

impl House {
    /// Reads a letter grid or a JSON house, told apart by content.
    ///
    /// A house without a name takes `fallback_name` (its file's, usually), or "Untitled".
    pub fn read(bytes: &[u8], fallback_name: Option<&str>) -> Result<Reading, Refusal> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Fault::FileTooLarge { limit: limits::FILE_BYTES }.into());
        }
        let (text, guess) = text::decode(bytes);
        // A workbook is a zip file.
        if text.contains('\0') || bytes.starts_with(b"PK\x03\x04") {
            return Err(Fault::NotText.into());
        }
        let notices = guess.map(|encoding| Notice::Encoding { encoding }).into_iter().collect();
        let mut reader = Reader { fallback_name, notices };
        let house = if is_json(&text) {
            json::read(&text, &mut reader)?
        } else {
            grid::read(&text, &mut reader)?
        };
        Ok(Reading { house, notices: reader.notices })
    }
}

/// JSON under a comment or in a Markdown fence counts too, so that its refusal names that line.
fn is_json(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.find(|line| !["#", "//", "```"].iter().any(|mark| line.starts_with(mark)));
    first.is_some_and(|line| line.starts_with(['{', '[']))
}

/// What both formats share while a file is read.
struct Reader<'a> {
    fallback_name: Option<&'a str>,
    notices: Vec<Notice>,
}

impl Reader<'_> {
    fn notice(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// A name made printable and short enough, or `None` if nothing is left of it.
    fn name(&mut self, given: &str) -> Option<String> {
        let name = text::one_line(given);
        if name.chars().count() > limits::NAME_CHARS {
            self.notice(Notice::NameShortened { limit: limits::NAME_CHARS });
        }
        let name: String = name.chars().take(limits::NAME_CHARS).collect();
        (!name.is_empty()).then(|| name.trim_end().to_owned())
    }

    fn house_name(&mut self, given: Option<&str>) -> String {
        let mut names = given.into_iter().chain(self.fallback_name);
        names.find_map(|name| self.name(name)).unwrap_or_else(|| "Untitled".to_owned())
    }
}

fn check_room_count(found: usize) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::NoRooms),
        1..=limits::ROOMS => Ok(()),
        _ => Err(Fault::TooManyRooms { found, limit: limits::ROOMS }),
    }
}
