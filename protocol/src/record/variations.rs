//! Plays through a record's items, and builds its game and its tree of positions from them.

use std::collections::HashMap;

use catchme_rules::{House, Position};

use super::items::Item;
use super::layout::{Entry, Layout};
use super::marks::Notation;
use super::tree::{Node, NodeId, START, Tree};
use super::{RecordError, RecordedMove, Version, moves};
use crate::{Role, STUDY_MOVES, StudyError, StudyFault, StudyPosition, clean_positions};

/// What stands between a record's house and its result.
pub struct Played {
    /// The game's own moves, which are those outside all parentheses.
    pub moves: Vec<RecordedMove>,
    /// The position after them.
    pub end: Position,
    /// Those moves and all variations, with their comments and marks.
    pub positions: Vec<StudyPosition>,
}

#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    position: Position,
}

/// How far the game, or one of the variations that are still open, has been read.
#[derive(Clone, Copy)]
struct Branch {
    /// The line of a variation's `(`.
    opened_on: usize,
    before_last_move: Place,
    now: Place,
    has_moves: bool,
}

struct Reader<'a> {
    house: &'a House,
    version: Version,
    tree: Tree,
    moves: Vec<RecordedMove>,
    /// The line of the first of the game's moves that has no clock.
    without_clock: Option<usize>,
    branch: Branch,
    /// What `branch` is a variation of, with the game first.
    outer: Vec<Branch>,
    /// What was written between a `(` and the move after it, and belongs to that move.
    early_notes: Node,
    /// The last line on which a position got a comment or marks.
    noted_on: HashMap<NodeId, usize>,
}

pub fn play(layout: &Layout, house: &House) -> Result<Played, RecordError> {
    let start = Place { node: START, position: Position::start() };
    let mut reader = Reader {
        house,
        version: layout.version,
        tree: Tree::new(),
        moves: Vec::new(),
        without_clock: None,
        branch: Branch { opened_on: 0, before_last_move: start, now: start, has_moves: true },
        outer: Vec::new(),
        early_notes: Node::default(),
        noted_on: HashMap::new(),
    };
    let (notation, cut_at) = (Notation::new(house), layout.cut_at());
    for item in &layout.items {
        match item {
            Item::Move(entry) => reader.add_move(entry)?,
            Item::Comment(braced) => {
                let text = layout.with_plain_spaces(braced.text(cut_at));
                add_comment(reader.notes(braced.first_line()), text);
            }
            Item::Marks(list) => {
                let marks = notation.read(list, cut_at);
                let marks = marks.ok_or(RecordError::BadMark { line: list.line })?;
                reader.notes(list.line).marks.extend(marks);
            }
            Item::VariationStart(line) | Item::VariationEnd(line) if !reader.branch.has_moves => {
                return Err(line.unreadable());
            }
            Item::VariationStart(line) => {
                reader.outer.push(reader.branch);
                reader.branch =
                    Branch { opened_on: line.number, has_moves: false, ..reader.branch };
            }
            Item::VariationEnd(line) => {
                reader.branch = reader.outer.pop().ok_or_else(|| line.unreadable())?;
            }
        }
    }
    reader.finish()
}

fn add_comment(node: &mut Node, line: String) {
    match &mut node.comment {
        Some(comment) => comment.extend(["\n", &line]),
        None => node.comment = Some(line),
    }
}

impl Reader<'_> {
    fn add_move(&mut self, entry: &Entry) -> Result<(), RecordError> {
        let line = entry[0].number;
        // A variation that begins with the role that has just moved takes that move's place.
        // With the other role, it goes on from there.
        let to_move = Role::to_move_after(self.branch.now.position.plies());
        let replaces = !self.branch.has_moves && moves::role(entry) != Some(to_move);
        let from = if replaces { self.branch.before_last_move } else { self.branch.now };

        let (made, position) = match moves::read(entry, self.house, &from.position, self.version) {
            Err(RecordError::IllegalMove(illegal)) if !self.outer.is_empty() => {
                return Err(RecordError::IllegalVariation { line, wall: illegal.wall });
            }
            read => read?,
        };
        if self.outer.is_empty() {
            self.add_to_game(made, line)?;
        }
        let now = Place { node: self.tree.add(from.node, made.wall), position };
        self.branch = Branch { before_last_move: from, now, has_moves: true, ..self.branch };
        if self.tree.nodes.len() > STUDY_MOVES + 1 {
            return Err(RecordError::TooLarge);
        }

        let Node { comment, marks, .. } = std::mem::take(&mut self.early_notes);
        if let Some(comment) = comment {
            add_comment(self.notes(line), comment);
        }
        if !marks.is_empty() {
            self.notes(line).marks.extend(marks);
        }
        Ok(())
    }

    fn add_to_game(&mut self, made: RecordedMove, line: usize) -> Result<(), RecordError> {
        // A game's `clocks_ms` cannot skip a move, so every clock after a missing one would be lost.
        match (made.left_ms, self.without_clock) {
            (Some(_), Some(line)) => return Err(RecordError::MissingClock { line }),
            (None, None) => self.without_clock = Some(line),
            _ => {}
        }
        self.moves.push(made);
        Ok(())
    }

    /// Where a comment or marks on this line belong.
    fn notes(&mut self, line: usize) -> &mut Node {
        if !self.branch.has_moves {
            return &mut self.early_notes;
        }
        self.noted_on.insert(self.branch.now.node, line);
        &mut self.tree.nodes[self.branch.now.node]
    }

    fn finish(self) -> Result<Played, RecordError> {
        if !self.outer.is_empty() {
            return Err(RecordError::OpenVariation { line: self.branch.opened_on });
        }
        let (nodes, positions) = self.tree.positions();
        let positions = clean_positions(self.house, positions).map_err(|error| {
            let StudyError { index, fault } = error;
            match (index.and_then(|index| self.noted_on.get(&nodes[index])), fault) {
                (Some(&line), StudyFault::LongComment) => RecordError::LongComment { line },
                (Some(&line), StudyFault::TooManyMarks) => RecordError::TooManyMarks { line },
                _ => RecordError::TooLarge,
            }
        })?;
        Ok(Played { moves: self.moves, end: self.branch.now.position, positions })
    }
}
