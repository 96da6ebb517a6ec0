//! Reading a house file, which is the only way to make a [`House`].
//!
//! The text is decoded and taken out of any message around it (`pasted`). A letter grid is then
//! split into cells (`rows`) and checked (`grid`). A JSON house is parsed (`syntax`) and checked
//! (`json` and `outlines`). Both end as a [`Plan`](crate::plan::Plan), which finds the walls.

mod grid;
mod json;
mod outlines;
mod pasted;
mod rows;
mod slips;
mod syntax;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use self::rows::Rows;
use crate::{Fault, House, Notice, Refusal, Room, limits, text};

/// A house, and what its author should know about how the file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The house.
    pub house: House,
    /// Guesses and likely slips.
    pub notices: Vec<Notice>,
}

/// All that could be read of a house file, valid or not, for an editor to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The decoded file. Empty if it is not text.
    pub text: String,
    /// The file's own name, or else the fallback, or else nothing.
    pub name: String,
    /// The cells of a letter grid, row by row, cut off at [`limits::GRID_SIDE`]. A fault's `row`
    /// and `column` count in these, from 1. A room's letter is a capital, the outside is `.`, and a
    /// bad cell keeps its text.
    pub cells: Option<Vec<Vec<String>>>,
    /// A JSON house's rooms, unchecked, without their bad points and with no holes cut.
    pub rooms: Option<Vec<Room>>,
    /// What [`House::read`] makes of the file.
    pub house: Result<House, Refusal>,
    /// Guesses and likely slips.
    pub notices: Vec<Notice>,
}

impl House {
    /// Reads a letter grid or a JSON house, told apart by content.
    ///
    /// A house without a name takes `fallback_name` (its file's, usually), or "Untitled".
    pub fn read(bytes: &[u8], fallback_name: Option<&str>) -> Result<Reading, Refusal> {
        let mut reader = Reader { fallback_name, notices: Vec::new() };
        let house = Content::of(&reader.decode(bytes)?)?.build(&mut reader)?;
        Ok(Reading { house, notices: reader.notices })
    }
}

impl Draft {
    /// Reads a file just as [`House::read`] does, and keeps what it found on the way.
    pub fn read(bytes: &[u8], fallback_name: Option<&str>) -> Draft {
        let mut reader = Reader { fallback_name, notices: Vec::new() };
        let text = reader.decode(bytes);
        let content = text.as_deref().map_err(Fault::clone).and_then(Content::of);
        let (title, cells, rooms) = match &content {
            Ok(Content::Grid(sheet)) => (sheet.title.as_deref(), Some(grid::draft(sheet)), None),
            Ok(Content::Json(file)) => {
                (file["name"].as_str(), None, json::draft(file, &mut reader))
            }
            Err(_) => (None, None, None),
        };
        let name = reader.given_name(title).unwrap_or_default();
        let house = content.map_err(Refusal::from).and_then(|content| content.build(&mut reader));
        Draft { text: text.unwrap_or_default(), name, cells, rooms, house, notices: reader.notices }
    }
}

/// A file that has been split into its parts, which are still unchecked.
enum Content {
    Grid(Rows),
    Json(Value),
}

impl Content {
    fn of(text: &str) -> Result<Content, Fault> {
        let text = pasted::extract(text);
        if is_json(&text) {
            syntax::parse(&text).map(Content::Json)
        } else {
            Ok(Content::Grid(rows::split(&text.nfc().collect::<String>())))
        }
    }

    fn build(&self, reader: &mut Reader) -> Result<House, Refusal> {
        match self {
            Content::Grid(sheet) => grid::read(sheet, reader),
            Content::Json(file) => json::read(file, reader),
        }
    }
}

/// Whether the file is meant as JSON. Comment lines above it are passed over here, although JSON
/// allows none: the refusal then blames the comment, instead of reading the JSON as a grid.
fn is_json(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.find(|line| !["#", "//"].iter().any(|mark| line.starts_with(mark)));
    first.is_some_and(|line| line.starts_with(['{', '[']))
}

/// What both formats share while a file is read.
struct Reader<'a> {
    fallback_name: Option<&'a str>,
    notices: Vec<Notice>,
}

impl Reader<'_> {
    fn decode(&mut self, bytes: &[u8]) -> Result<String, Fault> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Fault::FileTooLarge { limit: limits::FILE_BYTES });
        }
        let (text, guess) = text::decode(bytes);
        // A spreadsheet's own file, such as .xlsx or .ods, is a zip archive, which starts with
        // `PK`.
        if text.contains('\0') || bytes.starts_with(b"PK\x03\x04") {
            return Err(Fault::NotText);
        }
        self.notices.extend(guess.map(|encoding| Notice::Encoding { encoding }));
        Ok(text)
    }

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

    fn given_name(&mut self, title: Option<&str>) -> Option<String> {
        title.into_iter().chain(self.fallback_name).find_map(|name| self.name(name))
    }

    fn house_name(&mut self, title: Option<&str>) -> String {
        self.given_name(title).unwrap_or_else(|| "Untitled".to_owned())
    }
}

fn check_room_count(found: usize) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::NoRooms),
        1..=limits::ROOMS => Ok(()),
        _ => Err(Fault::TooManyRooms { found, limit: limits::ROOMS }),
    }
}

fn code_points(text: &str) -> String {
    text.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect::<Vec<_>>().join(" ")
}
