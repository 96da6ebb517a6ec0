//! Writes a record, in the oldest version that can hold it.

use std::fmt::{self, Write};

use catchme_rules::{Position, text};

use super::lines::squeezed;
use super::marks::Notation;
use super::tree::{NodeId, START, Tree};
use super::{HEADING, Record, RecordedMove, Version, braces, items, title};
use crate::{Outcome, Reason, Role, WallId};

/// One step of indentation.
const INDENT: &str = "   ";
/// Deeper variations are indented no further, so that their lines stay short.
const INDENTED_LEVELS: usize = 4;
/// A record that indents would make larger than this has none, so that it can still be opened.
const INDENTED_BYTES: usize = 512 * 1024;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Writer::write(self, INDENT)?;
        f.write_str(&if text.len() > INDENTED_BYTES { Writer::write(self, "")? } else { text })
    }
}

struct Writer<'a> {
    record: &'a Record,
    version: Version,
    tree: &'a Tree,
    notation: Notation<'a>,
    indent: &'static str,
    /// Whether the game's moves are written with their times.
    has_times: bool,
    text: String,
}

impl Writer<'_> {
    fn write(record: &Record, indent: &'static str) -> Result<String, fmt::Error> {
        let is_plain = record.title.is_none() && record.positions.is_empty();
        let mut tree = Tree::of(&record.positions);
        tree.add_game(&record.walls());
        let is_timed = |made: &RecordedMove| made.took_ms > 0 || made.left_ms.is_some();
        let mut writer = Writer {
            record,
            version: if is_plain { Version::Plain } else { Version::Annotated },
            tree: &tree,
            notation: Notation::new(&record.house),
            indent,
            has_times: is_plain || record.moves.iter().any(is_timed),
            text: String::new(),
        };
        writer.headers()?;
        writeln!(writer.text)?;
        record.house.source().lines().try_for_each(|line| writeln!(writer.text, "| {line}"))?;
        writeln!(writer.text)?;
        writer.notes(START, 0)?;
        writer.line_from(START, Position::start(), 0)?;
        writer.result()?;
        Ok(writer.text)
    }

    /// Version 2 leaves out what a reader assumes anyway, since a study has no players and no clock.
    fn headers(&mut self) -> fmt::Result {
        let Writer { record, text: out, .. } = self;
        let is_plain = self.version == Version::Plain;
        writeln!(out, "{HEADING} {}", self.version as u32)?;
        if let Some(title) = &record.title {
            writeln!(out, "Title: {}", written_title(&text::one_line(title)))?;
        }
        if let Some(id) = &record.game_id {
            writeln!(out, "Game: {}", text::one_line(id))?;
        }
        for role in Role::BOTH {
            if is_plain || record.players[role] != title(role) {
                writeln!(out, "{}: {}", title(role), text::one_line(&record.players[role]))?;
            }
        }
        if let Some(at) = record.started_at {
            writeln!(out, "Started: {at}")?;
        }
        if record.opening > 0 {
            writeln!(out, "Opening: {}", record.opening)?;
        }
        match record.time_control {
            Some(clock) => writeln!(out, "Clock: {}+{}", clock.initial_s, clock.increment_s)?,
            None if is_plain => writeln!(out, "Clock: none")?,
            None => {}
        }
        // The days are a header of their own, and not a kind of `Clock`. Earlier releases skip a
        // header that they do not know, but refuse a `Clock` that they cannot read.
        if let Some(days) = record.days_per_move {
            writeln!(out, "Days a move: {days}")?;
        }
        Ok(())
    }

    /// Writes all that follows `node`. At `depth` 0 that is the game, and otherwise a variation.
    ///
    /// The moves at a fork are written in their order. So a variation that has been promoted over the
    /// game's move stands before that move, and any other stands after it.
    fn line_from(&mut self, mut node: NodeId, mut position: Position, depth: usize) -> fmt::Result {
        loop {
            let children = &self.tree.nodes[node].children;
            let played = self.record.moves.get(position.plies()).filter(|_| depth == 0);
            let own_wall = match depth {
                0 => played.map(|made| made.wall),
                _ => children.first().map(|&(wall, _)| wall),
            };
            let mut next = None;
            for &(wall, child) in children {
                if Some(wall) == own_wall {
                    next = Some((child, self.one_move(&position, wall, played, depth)?));
                    self.notes(child, depth + 1)?;
                } else {
                    writeln!(self.text, "{}(", self.margin(depth))?;
                    let after = self.one_move(&position, wall, None, depth + 1)?;
                    self.notes(child, depth + 2)?;
                    self.line_from(child, after, depth + 1)?;
                    writeln!(self.text, "{})", self.margin(depth))?;
                }
            }
            let Some(next) = next else { return Ok(()) };
            (node, position) = next;
        }
    }

    /// Returns the position after the move. `played` has its times, if it is one of the game's.
    fn one_move(
        &mut self,
        position: &Position,
        wall: WallId,
        played: Option<&RecordedMove>,
        depth: usize,
    ) -> Result<Position, fmt::Error> {
        let house = &self.record.house;
        let (ply, role) = (position.plies() + 1, Role::to_move_after(position.plies()));
        let after = position.play(house, wall).unwrap_or(*position);
        let to = house.space_id(after.at(role));
        let to = if self.version == Version::Plain { to.to_owned() } else { items::escaped_id(to) };
        write!(self.text, "{}{ply}. {} {wall} to {to}", self.margin(depth), title(role))?;
        if let Some(made) = played.filter(|_| self.has_times) {
            write!(self.text, " | took {}", seconds(made.took_ms))?;
            if let Some(left) = made.left_ms {
                write!(self.text, " | left {}", seconds(left))?;
            }
        }
        writeln!(self.text)?;
        Ok(after)
    }

    fn notes(&mut self, node: NodeId, depth: usize) -> fmt::Result {
        let (node, margin) = (&self.tree.nodes[node], self.margin(depth));
        for line in node.comment.iter().flat_map(|comment| comment.split('\n')) {
            writeln!(self.text, "{margin}{}", braces::write(line, margin.len(), &margin))?;
        }
        if !node.marks.is_empty() {
            writeln!(self.text, "{}", self.notation.write(&node.marks, &margin))?;
        }
        Ok(())
    }

    fn margin(&self, depth: usize) -> String {
        self.indent.repeat(depth.min(INDENTED_LEVELS))
    }

    fn result(&mut self) -> fmt::Result {
        let out = &mut self.text;
        match self.record.result {
            None => writeln!(out, "Result: unfinished"),
            // Once both have moved, only an organiser can end a game without a winner. Some stored
            // games have the reason `aborted` for that.
            Some(Outcome { winner: None, reason })
                if reason == Reason::Ruling || self.record.both_have_moved() =>
            {
                writeln!(out, "Result: aborted by the organiser")
            }
            Some(Outcome { winner: None, reason }) => writeln!(out, "Result: {}", reason.as_str()),
            Some(Outcome { winner: Some(winner), reason }) => {
                writeln!(out, "Result: {} wins, {}", title(winner), reason.as_str())
            }
        }
    }
}

/// A title gets braces if its wrapped half could be taken for a header, a remark or a house's line.
fn written_title(title: &str) -> String {
    let is_risky = title.contains([':', '|', '{', '#', '/', '>', '`', '~'])
        || squeezed(title).contains(&squeezed(HEADING));
    if is_risky { braces::write(title, "Title: ".len(), INDENT) } else { title.to_owned() }
}

fn seconds(ms: u64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000)
}
