//! The game record: one game and its house, as text that people can read.

mod error;
mod layout;
mod lines;
mod moves;
mod parse;
mod quotes;
mod zip_file;

use std::fmt;

use catchme_rules::{House, Position, text};
use jiff::Timestamp;

use crate::{ByRole, Game, GameId, Outcome, PlayerId, Reason, Role, TimeControl, WallId};
pub use error::RecordError;
pub use zip_file::{ZIP_BYTES, ZipError, ZippedRecord};

/// Starts a record, and is followed by the format's version.
const HEADING: &str = "Catch Me If You Can record";
const VERSION: u32 = 1;

/// A game with all that is needed to replay it offline. `Display` writes it out.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The game's id on the server it was played on.
    pub game_id: Option<GameId>,
    /// The players' names.
    pub players: ByRole<String>,
    /// When it started.
    pub started_at: Option<Timestamp>,
    /// `None` for an untimed game.
    pub time_control: Option<TimeControl>,
    /// What a slow game allowed for each move.
    pub days_per_move: Option<u8>,
    /// Where it was played.
    pub house: House,
    /// Its moves, all legal.
    pub moves: Vec<RecordedMove>,
    /// How many of the first moves were a head start, and not the players' own.
    pub opening: usize,
    /// `None` for an unfinished game.
    pub result: Option<Outcome>,
}

/// A move and its times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordedMove {
    /// The wall crossed.
    pub wall: WallId,
    /// How long the move took.
    pub took_ms: u64,
    /// The mover's clock afterwards.
    pub left_ms: Option<u64>,
}

impl Record {
    /// The record of `game`, which was played in `house`.
    pub fn of(game: &Game, house: &House) -> Record {
        let timed = |(ply, &wall)| RecordedMove {
            wall,
            took_ms: game.move_times_ms.get(ply).copied().unwrap_or(0),
            left_ms: game.clocks_ms.get(ply).copied(),
        };
        Record {
            game_id: Some(game.id.clone()),
            players: ByRole::from_fn(|role| game.players[role].name.clone()),
            started_at: Some(game.started_at),
            time_control: game.time_control,
            days_per_move: game.days_per_move,
            house: house.clone(),
            moves: game.moves.iter().enumerate().map(timed).collect(),
            opening: game.opening.len(),
            result: game.position.result,
        }
    }

    fn both_have_moved(&self) -> bool {
        self.moves.len() >= self.opening + 2
    }

    /// The record as a finished or halted [`Game`], whose players have names but no ids.
    pub fn to_game(&self) -> Game {
        let moves: Vec<WallId> = self.moves.iter().map(|made| made.wall).collect();
        let position = Position::after(&self.house, &moves).unwrap_or(Position::start());
        let player = |role| crate::Player {
            id: PlayerId::default(),
            name: String::clone(&self.players[role]),
            kind: crate::PlayerKind::Guest,
            level: None,
            rating: None,
        };
        Game {
            id: self.game_id.clone().unwrap_or_default(),
            move_times_ms: self.moves.iter().map(|made| made.took_ms).collect(),
            clocks_ms: self.moves.iter().map_while(|made| made.left_ms).collect(),
            version: moves.len() as u32,
            opening: moves.iter().take(self.opening).copied().collect(),
            moves,
            position: crate::Position::new(&self.house, &position, self.result),
            time_control: self.time_control,
            days_per_move: self.days_per_move,
            ..Game::unstored(
                &self.house,
                ByRole::from_fn(player),
                self.started_at.unwrap_or_default(),
            )
        }
    }
}

fn title(role: Role) -> &'static str {
    match role {
        Role::Gangster => "Gangster",
        Role::Sheriff => "Sheriff",
    }
}

fn seconds(ms: u64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000)
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING} {VERSION}")?;
        if let Some(id) = &self.game_id {
            writeln!(f, "Game: {}", text::one_line(id))?;
        }
        for role in Role::BOTH {
            writeln!(f, "{}: {}", title(role), text::one_line(&self.players[role]))?;
        }
        if let Some(at) = self.started_at {
            writeln!(f, "Started: {at}")?;
        }
        if self.opening > 0 {
            writeln!(f, "Opening: {}", self.opening)?;
        }
        match self.time_control {
            Some(clock) => writeln!(f, "Clock: {}+{}", clock.initial_s, clock.increment_s)?,
            None => writeln!(f, "Clock: none")?,
        }
        // The days are a header of their own, and not a kind of `Clock`. Earlier releases skip a
        // header that they do not know, but refuse a `Clock` that they cannot read.
        if let Some(days) = self.days_per_move {
            writeln!(f, "Days a move: {days}")?;
        }
        writeln!(f)?;
        self.house.source().lines().try_for_each(|line| writeln!(f, "| {line}"))?;
        writeln!(f)?;

        let mut position = Position::start();
        for (ply, made) in self.moves.iter().enumerate() {
            let role = Role::to_move_after(ply);
            position = position.play(&self.house, made.wall).unwrap_or(position);
            let to = self.house.space_id(position.at(role));
            write!(f, "{}. {} {} to {to}", ply + 1, title(role), made.wall)?;
            write!(f, " | took {}", seconds(made.took_ms))?;
            match made.left_ms {
                Some(left) => writeln!(f, " | left {}", seconds(left))?,
                None => writeln!(f)?,
            }
        }
        match self.result {
            None => writeln!(f, "Result: unfinished"),
            // Once both have moved, only an organiser can end a game without a winner. Some stored
            // games have the reason `aborted` for that.
            Some(Outcome { winner: None, reason })
                if reason == Reason::Ruling || self.both_have_moved() =>
            {
                writeln!(f, "Result: aborted by the organiser")
            }
            Some(Outcome { winner: None, reason }) => writeln!(f, "Result: {}", reason.as_str()),
            Some(Outcome { winner: Some(winner), reason }) => {
                writeln!(f, "Result: {} wins, {}", title(winner), reason.as_str())
            }
        }
    }
}
