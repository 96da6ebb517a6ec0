//! Tells a row with a slip in it from a title, a comment or a greeting, which are left out of a grid.

use std::collections::HashSet;

/// As much of a grid as is needed to judge whether another line could be one of its rows.
pub struct Grid {
    /// The number of cells in a row.
    pub width: usize,
    /// Its rooms' letters, as capitals.
    rooms: HashSet<char>,
    has_capitals: bool,
    has_small_letters: bool,
}

impl Grid {
    /// `cells` is the text of all its cells.
    pub fn new(width: usize, cells: &str) -> Grid {
        Grid {
            width,
            rooms: cells.to_uppercase().chars().collect(),
            has_capitals: cells.contains(char::is_uppercase),
            has_small_letters: cells.contains(char::is_lowercase),
        }
    }

    /// Whether `text` could be cells that ran together, and holds no word. That is so of `AAB` and
    /// `A;B`, but not of `Barn` or `Class 5b`.
    pub fn has_only_cells(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric()).all(|run| self.is_cells(run))
    }

    /// Whether `text`, without its spaces, is as wide as the grid but for one slip.
    pub fn is_about_as_wide(&self, text: &str) -> bool {
        text.chars().filter(|c| !c.is_whitespace()).count().abs_diff(self.width) <= 1
    }

    /// Whether `text` uses only the letter cases that the grid uses.
    pub fn shares_case_with(&self, text: &str) -> bool {
        (self.has_capitals || !text.contains(char::is_uppercase))
            && (self.has_small_letters || !text.contains(char::is_lowercase))
    }

    /// Whether an unbroken run of letters and digits could be cells, and is no word.
    fn is_cells(&self, run: &str) -> bool {
        let letters: Vec<char> = run.to_uppercase().chars().collect();
        // A letter stands for a room if the grid has it too, or if it is repeated, as a wide room's
        // is.
        let is_room = |same: &[char]| same.len() > 1 || self.rooms.contains(&same[0]);
        let are_rooms = letters.chunk_by(char::eq).all(is_room);
        // `Aab` is what a spreadsheet makes of `AAb`, but `Ann` is a name.
        let is_name = run.contains(char::is_uppercase)
            && run.contains(char::is_lowercase)
            && !letters.iter().all(|letter| self.rooms.contains(letter));
        letters.len() <= 2
            || letters.is_sorted() && !is_name
            || self.shares_case_with(run) && (are_rooms || letters.len() == self.width)
    }
}
