//! The game record: one game and its house, as text that people can read. Version 2 adds a title,
//! variations, comments and marks.

mod braces;
mod error;
mod items;
mod layout;
mod lines;
mod marks;
mod moves;
mod parse;
mod quotes;
mod title_header;
mod tree;
mod variations;
mod write;
mod zip_file;

use catchme_rules::{House, Position};
use jiff::Timestamp;

use self::tree::Tree;
use crate::{
    ByRole, Game, GameId, Outcome, PlayerId, Role, Study, StudyError, StudyPosition, TimeControl,
    WallId, clean_positions,
};
pub use error::RecordError;
pub use zip_file::{ZIP_BYTES, ZipError, ZippedRecord};

/// Starts a record, and is followed by the format's version.
const HEADING: &str = "Catch Me If You Can record";

/// The versions of the format, by their numbers.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    Plain = 1,
    Annotated = 2,
}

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
    /// What its author calls it: one line of at most [`STUDY_TITLE_CHARS`](crate::STUDY_TITLE_CHARS).
    pub title: Option<String>,
    /// Its variations, comments and marks, as in a [study](crate::Study::positions). The game's moves
    /// are one of these lines, and the main one unless another has been promoted. Empty if there is
    /// nothing but those moves. [`Record::with_positions`] sets this.
    pub positions: Vec<StudyPosition>,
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
            title: None,
            positions: Vec::new(),
        }
    }

    /// The record of positions that come from no game. Their main line gives its moves and its result.
    pub fn of_positions(
        house: &House,
        positions: Vec<StudyPosition>,
    ) -> Result<Record, StudyError> {
        let positions = clean_positions(house, positions)?;
        let walls = Tree::of(&positions).main_line();
        let end = Position::after(house, &walls).unwrap_or(Position::start());
        let untimed = |wall| RecordedMove { wall, took_ms: 0, left_ms: None };
        let record = Record {
            moves: walls.into_iter().map(untimed).collect(),
            result: end.ending(house).map(Outcome::from),
            ..Record::empty(house.clone())
        };
        record.with_positions(positions)
    }

    /// The record of `study`, whose moves are made in `house`.
    pub fn of_study(study: &Study, house: &House) -> Result<Record, StudyError> {
        let record = Record::of_positions(house, study.positions.clone())?;
        Ok(Record { title: Some(study.title.clone()), ..record })
    }

    /// The same game, with these variations, comments and marks in the place of any that it had.
    ///
    /// The game's moves, times and result stay, whichever line is the main one in `positions`. Where
    /// those lack a move of the game's, it is added as the main one at its fork.
    pub fn with_positions(mut self, positions: Vec<StudyPosition>) -> Result<Record, StudyError> {
        let walls = self.walls();
        let mut tree = Tree::of(&clean_positions(&self.house, positions)?);
        tree.add_game(&walls);
        // With the game's moves, the tree may have outgrown the limits within which it is read again.
        self.positions = clean_positions(&self.house, tree.positions().1)?;
        if self.positions == [StudyPosition { moves: walls, ..StudyPosition::default() }] {
            self.positions.clear();
        }
        Ok(self)
    }

    /// What a record says that has nothing but its house.
    fn empty(house: House) -> Record {
        Record {
            game_id: None,
            players: ByRole::from_fn(|role| title(role).to_owned()),
            started_at: None,
            time_control: None,
            days_per_move: None,
            house,
            moves: Vec::new(),
            opening: 0,
            result: None,
            title: None,
            positions: Vec::new(),
        }
    }

    fn walls(&self) -> Vec<WallId> {
        self.moves.iter().map(|made| made.wall).collect()
    }

    fn both_have_moved(&self) -> bool {
        self.moves.len() >= self.opening + 2
    }

    /// The record as a finished or halted [`Game`], whose players have names but no ids.
    pub fn to_game(&self) -> Game {
        let moves = self.walls();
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
