//! What a record adds to its game: a title, variations, comments and marks.

use catchme_protocol::{StudyPosition, WallId};

/// The default is that of a plain game.
#[derive(Clone, Default)]
pub struct Annotations {
    pub title: Option<String>,
    /// See [`catchme_protocol::Record::positions`].
    pub positions: Vec<StudyPosition>,
}

impl Annotations {
    /// The comment and the marks of the position after `moves`, if it is listed.
    pub fn at(&self, moves: &[WallId]) -> Option<&StudyPosition> {
        self.positions.iter().find(|position| position.moves == moves)
    }

    /// The walls by which the record's lines go on after `moves`, the main one first.
    pub fn next_walls(&self, moves: &[WallId]) -> Vec<WallId> {
        let mut walls = Vec::new();
        for position in &self.positions {
            if let Some([wall, ..]) = position.moves.strip_prefix(moves)
                && !walls.contains(wall)
            {
                walls.push(*wall);
            }
        }
        walls
    }

    /// Whether `moves` begin one of the record's lines.
    pub fn has_line(&self, moves: &[WallId]) -> bool {
        self.positions.iter().any(|position| position.moves.starts_with(moves))
    }
}
