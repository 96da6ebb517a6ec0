//! A position's marks, such as `Marks: red wall 5, green room A to outside`.

use catchme_rules::House;

use super::braces::{self, Braced};
use super::lines::squeezed;
use crate::{BoardMark, MarkColour, Spot, WallId};

const OUTSIDE_ID: &str = "outside";
const COLOURS: [(MarkColour, &str); 4] = [
    (MarkColour::Green, "green"),
    (MarkColour::Red, "red"),
    (MarkColour::Blue, "blue"),
    (MarkColour::Yellow, "yellow"),
];
/// What can stand between the two ends of an arrow, once it is [`squeezed`].
const ARROWS: [&str; 3] = ["towall", "toroom", "tooutside"];
/// A longer id is written in braces.
const BARE_ID_CHARS: usize = 16;
/// Stands in [`MarkList::text`] for an id in braces.
const BRACED_ID: &str = "{}";

/// Writes and reads the marks in one house.
pub struct Notation<'a> {
    /// Each room's id, and its [`squeezed`] form.
    rooms: Vec<(&'a str, String)>,
    house: &'a House,
}

/// A list of marks as it was found, perhaps over several lines.
pub struct MarkList<'a> {
    pub line: usize,
    /// All of it, [`squeezed`].
    pub text: String,
    pub braced_ids: Vec<Braced<'a>>,
}

impl<'a> MarkList<'a> {
    /// Whether text in braces would be a room's id here, and not a comment.
    pub fn awaits_id(&self) -> bool {
        let mut before = [":", ",", "to"].into_iter().chain(COLOURS.map(|(_, name)| name));
        self.text.strip_suffix("room").is_some_and(|rest| before.any(|word| rest.ends_with(word)))
    }

    pub fn push_id(&mut self, id: Braced<'a>) {
        self.text += BRACED_ID;
        self.braced_ids.push(id);
    }
}

impl<'a> Notation<'a> {
    pub fn new(house: &'a House) -> Notation<'a> {
        let ids = house.rooms().iter().map(|room| room.id.as_str());
        Notation { rooms: ids.map(|id| (id, squeezed(id))).collect(), house }
    }

    /// The list, wrapped between marks. Each of its lines starts with `indent`.
    pub fn write(&self, marks: &[BoardMark], indent: &str) -> String {
        let mut text = format!("{indent}Marks:");
        let mut column = text.len();
        for (index, mark) in marks.iter().enumerate() {
            let colour = COLOURS.iter().find(|(colour, _)| *colour == mark.colour);
            let colour = colour.map_or("", |(_, name)| name);
            let mut words = format!(" {colour} {}", self.write_spot(&mark.at, indent));
            if let Some(to) = &mark.to {
                words += &format!(" to {}", self.write_spot(to, indent));
            }
            if index + 1 < marks.len() {
                words.push(',');
            }
            if index > 0 && column + words.chars().count() > braces::WIDTH {
                text += &format!("\n{indent}      ");
                column = indent.len() + "Marks:".len();
            }
            column += words.chars().count();
            text += &words;
        }
        text
    }

    fn write_spot(&self, spot: &Spot, indent: &str) -> String {
        match spot {
            Spot::Wall(wall) => format!("wall {wall}"),
            Spot::Space(id) if id == OUTSIDE_ID => id.clone(),
            Spot::Space(id) if self.is_plain(id) => format!("room {id}"),
            Spot::Space(id) => format!("room {}", braces::write(id, 0, indent)),
        }
    }

    /// Whether a room's id is read back rightly without braces.
    fn is_plain(&self, id: &str) -> bool {
        let short = squeezed(id);
        id.chars().all(char::is_alphanumeric)
            && id.chars().count() <= BARE_ID_CHARS
            && !ARROWS.iter().any(|arrow| short.contains(arrow))
            && self.find_room(&short).is_some()
    }

    /// The one room whose id is `short` when it is squeezed.
    fn find_room(&self, short: &str) -> Option<&'a str> {
        let mut found = self.rooms.iter().filter(|(_, other)| other == short);
        found.next().filter(|_| found.next().is_none()).map(|(id, _)| *id)
    }

    /// `None` if a mark cannot be read, or is on something that the house lacks. See
    /// [`Braced::text`] for `cut_at`.
    pub fn read(&self, list: &MarkList, cut_at: Option<usize>) -> Option<Vec<BoardMark>> {
        let mut braced_ids = list.braced_ids.iter().map(|id| id.text(cut_at));
        let texts = list.text.split_once(':')?.1.trim_end_matches('.').split(',');
        let mut marks = Vec::new();
        for text in texts.filter(|text| !text.is_empty()) {
            let coloured = |&(colour, name)| Some((colour, text.strip_prefix::<&str>(name)?));
            let (colour, text) =
                COLOURS.iter().find_map(coloured).unwrap_or((<_>::default(), text));
            let arrow_at = ARROWS.iter().filter_map(|arrow| text.find(arrow)).min();
            let at = self.read_spot(&text[..arrow_at.unwrap_or(text.len())], &mut braced_ids)?;
            let to = match arrow_at {
                Some(at) => Some(self.read_spot(&text[at + "to".len()..], &mut braced_ids)?),
                None => None,
            };
            marks.push(BoardMark { at, to, colour });
        }
        Some(marks)
    }

    fn read_spot(&self, text: &str, braced_ids: &mut impl Iterator<Item = String>) -> Option<Spot> {
        if text == OUTSIDE_ID {
            return Some(Spot::Space(text.to_owned()));
        }
        if let Some(number) = text.strip_prefix("wall") {
            let wall = WallId(number.parse().ok()?);
            return self.house.wall(wall).map(|_| Spot::Wall(wall));
        }
        let id = match text.strip_prefix("room")? {
            BRACED_ID => braced_ids.next()?,
            bare => return self.find_room(bare).map(|id| Spot::Space(id.to_owned())),
        };
        let exact = self.rooms.iter().map(|(known, _)| *known).find(|known| *known == id);
        exact.or_else(|| self.find_room(&squeezed(&id))).map(|id| Spot::Space(id.to_owned()))
    }
}
