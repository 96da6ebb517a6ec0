//! Games, their clocks and their results.

use catchme_rules::{self as rules, Ending};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ByRole, ChatLineId, ClassId, GameId, HouseId, Player, Remark, Role, WallId};

/// A game, live or finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Game {
    /// The game's id. A game that came from a lobby has that lobby's id.
    pub id: GameId,
    /// Where it is played.
    pub house_id: HouseId,
    /// That house's name.
    pub house_name: String,
    /// Who plays which role.
    pub players: ByRole<Player>,
    /// The walls crossed, the Gangster's first.
    pub moves: Vec<WallId>,
    /// The moves that the game began after: a head start, or a position that its host named. They are
    /// the first of `moves`, and count in `version`.
    #[serde(default)]
    #[schema(required)]
    pub opening: Vec<WallId>,
    /// How long each move took.
    pub move_times_ms: Vec<u64>,
    /// The mover's clock after each move. Empty in an untimed game.
    pub clocks_ms: Vec<u64>,
    /// Counts the changes of position: a move raises it, and so does a takeback. A `move` names the
    /// version that it was made at, so it cannot land twice.
    pub version: u32,
    /// Where the game stands.
    #[serde(flatten)]
    pub position: Position,
    /// Null in an untimed game.
    #[schema(required)]
    pub time_control: Option<TimeControl>,
    /// The days that a slow game allows for each move. Left out if the game has a clock or is a
    /// tournament's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
    /// The time left when this was sent. Null in an untimed game.
    #[schema(required)]
    pub clock: Option<Clock>,
    /// When the players were seated.
    #[schema(value_type = String, format = DateTime)]
    pub started_at: Timestamp,
    /// The game that followed this one: its rematch, or a duel's second game.
    #[schema(required)]
    pub next_game_id: Option<GameId>,
    /// Whether it is left out of every list but its players' own.
    pub private: bool,
    /// The class whose members alone can see it. Its chat has only the ready-made phrases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_id: Option<ClassId>,
    /// The duel it is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duel: Option<Duel>,
    /// Which players are following the game now. Left out of a finished game read over HTTP.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub presence: Option<Presence>,
    /// How many spectators it has.
    #[serde(default)]
    pub watchers: u32,
    /// Open offers. Sent to the players alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offers: Option<Offers>,
    /// In a snapshot: the latest lines that the reader may see.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatLine>,
}

impl Game {
    /// Whether the computer plays one of the roles.
    pub fn has_computer(&self) -> bool {
        Role::BOTH.iter().any(|&role| self.players[role].level.is_some())
    }

    /// An untimed game at its start, which no server stores and so has no ids.
    pub fn unstored(house: &rules::House, players: ByRole<Player>, started_at: Timestamp) -> Game {
        Game {
            id: GameId::default(),
            house_id: HouseId::default(),
            house_name: house.name().to_owned(),
            players,
            moves: Vec::new(),
            opening: Vec::new(),
            move_times_ms: Vec::new(),
            clocks_ms: Vec::new(),
            version: 0,
            position: Position::new(house, &rules::Position::start(), None),
            time_control: None,
            days_per_move: None,
            clock: None,
            started_at,
            next_game_id: None,
            private: false,
            class_id: None,
            duel: None,
            presence: None,
            watchers: 0,
            offers: None,
            chat: Vec::new(),
        }
    }
}

/// Where the players stand and what can happen next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Position {
    /// Each player's space: a room id or `outside`.
    pub at: ByRole<String>,
    /// Who is to move. Null once the game is over.
    #[schema(required)]
    pub turn: Option<Role>,
    /// The walls they may cross. Empty once the game is over.
    pub legal: Vec<WallId>,
    /// The legal walls that would walk the Gangster into the Sheriff, although he has a safe wall
    /// too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surrenders: Vec<WallId>,
    /// Null while the game goes on.
    #[schema(required)]
    pub result: Option<Outcome>,
}

impl Position {
    /// Describes `position` for a client. Give `result` if the game ended by something other than a
    /// move, such as a resignation. An ending on the board is found from the position.
    pub fn new(house: &rules::House, position: &rules::Position, result: Option<Outcome>) -> Self {
        let result = result.or_else(|| position.ending(house).map(Outcome::from));
        let legal = if result.is_some() { Vec::new() } else { position.legal(house) };
        let needless = |wall: &WallId| position.is_needless_surrender(house, *wall);
        Position {
            at: ByRole::from_fn(|role| house.space_id(position.at(role)).to_owned()),
            turn: position.turn(house).filter(|_| result.is_none()),
            surrenders: legal.iter().copied().filter(needless).collect(),
            legal,
            result,
        }
    }
}

/// Moves from the start of a game in a house.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Line {
    /// The house.
    pub house_id: HouseId,
    /// The walls crossed, the Gangster's first.
    #[serde(default)]
    pub moves: Vec<WallId>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Outcome {
    /// Null if it was aborted, or called off by an organiser.
    #[schema(required)]
    pub winner: Option<Role>,
    /// Why.
    pub reason: Reason,
}

impl Outcome {
    /// A game called off before both had moved.
    pub const ABORTED: Outcome = Outcome { winner: None, reason: Reason::Aborted };

    /// A loss for `loser`.
    pub fn lost_by(loser: Role, reason: Reason) -> Outcome {
        Outcome { winner: Some(loser.other()), reason }
    }

    /// An organiser's ruling: a win for `winner`, or without one, the game called off.
    pub fn ruling(winner: Option<Role>) -> Outcome {
        Outcome { winner, reason: Reason::Ruling }
    }

    /// What the result means for `role`: `won`, `lost` or `aborted`. Fluent messages choose their
    /// wording by this word.
    pub fn verdict_for(self, role: Role) -> &'static str {
        match self.winner {
            Some(winner) if winner == role => "won",
            Some(_) => "lost",
            None => "aborted",
        }
    }
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        let reason = match ending {
            Ending::Caught => Reason::Caught,
            Ending::Escaped => Reason::Escaped,
            Ending::Trapped => Reason::Trapped,
            Ending::Cornered => Reason::Cornered,
        };
        Outcome { winner: Some(ending.winner()), reason }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The Gangster walked into the Sheriff's space.
    Caught,
    /// The Sheriff, elsewhere, has no wall left.
    Escaped,
    /// The Gangster has no wall left, and the Sheriff is elsewhere.
    Trapped,
    /// The Gangster has no wall left, and the Sheriff is with him.
    Cornered,
    /// The loser gave up.
    Resigned,
    /// The loser's time ran out.
    Timeout,
    /// The loser stayed away, withdrew from the tournament, or was banned or deleted.
    Abandoned,
    /// Called off before both had moved.
    Aborted,
    /// A tournament's organiser named the winner, or called the game off.
    Ruling,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

impl Reason {
    /// The reason's name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Reason::Caught => "caught",
            Reason::Escaped => "escaped",
            Reason::Trapped => "trapped",
            Reason::Cornered => "cornered",
            Reason::Resigned => "resigned",
            Reason::Timeout => "timeout",
            Reason::Abandoned => "abandoned",
            Reason::Aborted => "aborted",
            Reason::Ruling => "ruling",
            Reason::Unknown => "unknown",
        }
    }

    /// The reason of that name, or [`Reason::Unknown`].
    pub fn from_name(name: &str) -> Reason {
        serde_json::from_value(name.into()).unwrap_or(Reason::Unknown)
    }
}

/// The time each player gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct TimeControl {
    /// Seconds to start with: 5 or more.
    pub initial_s: u32,
    /// Seconds added after each move made on a running clock.
    #[serde(default)]
    pub increment_s: u32,
}

/// Both clocks at the moment of sending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Clock {
    /// The Gangster's time left.
    pub gangster_ms: u64,
    /// The Sheriff's time left.
    pub sheriff_ms: u64,
    /// Whose clock is running down.
    #[schema(required)]
    pub running: Option<Role>,
}

/// Two games in one house, with the roles swapped for the second. In `score` and `rating_changes`,
/// `gangster` means whoever is the Gangster in this game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Duel {
    /// The id of its first game.
    pub id: GameId,
    /// Which game this is: 1 or 2.
    pub game: u8,
    /// Whether it counts for ratings.
    pub rated: bool,
    /// Games won, up to and including this one.
    pub score: ByRole<u8>,
    /// How far the duel moved each player's rating, once it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating_changes: Option<ByRole<f64>>,
}

/// Which players are following a game, and the waits that an absence has started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Presence {
    /// Whether each player has a socket that follows the game.
    pub present: ByRole<bool>,
    /// Time until the waiting player may claim the win against the absent mover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_in_ms: Option<u64>,
    /// The time that the mover has left to make their first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abort_in_ms: Option<u64>,
    /// Whether a tournament's organiser has paused the game. No clock runs, and moves are refused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// Whom a tournament's game waits for, with its clocks stopped. Left out if it waits for nobody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub awaited: Option<ByRole<bool>>,
}

/// Who has asked for what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Offers {
    /// Who wants a rematch.
    #[schema(required)]
    pub rematch: Option<Role>,
    /// Who has asked to take their last move back. The offer lapses when the position changes.
    #[schema(required)]
    pub takeback: Option<Role>,
}

/// Something said at a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ChatLine {
    /// Names the line, so that it can be reported or hidden.
    pub id: ChatLineId,
    /// Which of the game's two chats the line belongs to.
    pub room: ChatRoom,
    /// Who said it.
    pub author: Player,
    /// One line of printable text.
    pub text: String,
}

/// The two chats of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChatRoom {
    /// Seen by the players alone.
    Players,
    /// Seen by spectators, and by the players once the game, or its whole duel, is over.
    Spectators,
}

/// A game record that has been read and checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OpenedRecord {
    /// The house that the record holds.
    pub house: crate::House,
    /// The game. Its players have names but no ids.
    pub game: Game,
    /// What the reader should know about the file, such as that it holds a second record.
    pub notices: Vec<Remark>,
    /// What its author calls it, if anything.
    #[schema(required)]
    pub title: Option<String>,
    /// Its variations, comments and marks, as in a study. The game's moves are one of these lines, and
    /// the main one unless another was promoted. Empty if the record has nothing but those moves.
    pub positions: Vec<crate::StudyPosition>,
    /// The record alone, cleanly written, as `POST /records/write` takes it.
    pub record: String,
}

/// The body of `POST /records/write`. It has exactly one of `house_id`, `game_id` and `record`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NewRecord {
    /// A stored house. The main line of `positions` becomes the record's game.
    pub house_id: Option<HouseId>,
    /// With `house_id`: how many of the first moves were a head start.
    #[serde(default)]
    pub opening: usize,
    /// A game, whose players, moves, times and result are kept.
    pub game_id: Option<GameId>,
    /// The text of a record. All of it is kept but its variations, comments and marks.
    pub record: Option<String>,
    /// What to call it. Without this a `record` keeps its title, and a blank one removes that.
    pub title: Option<String>,
    /// The variations, comments and marks, as in a study.
    pub positions: Vec<crate::StudyPosition>,
}

/// How long the mover of a slow game has. Each move gives the next mover all of `days_per_move`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Deadline {
    /// The game.
    pub game_id: GameId,
    /// What each move may take.
    pub days_per_move: u8,
    /// The mover's time left when this was sent.
    pub left_ms: u64,
    /// With this much left, or less, the mover should be warned.
    pub warning_ms: u64,
}

/// Something that a player can do about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Call the game off, at no cost.
    Abort,
    /// Give up.
    Resign,
    /// Take the win against a mover who has stayed away.
    Claim,
    /// Ask for one's last move back.
    OfferTakeback,
    /// Give the opponent's last move back.
    AcceptTakeback,
    /// Offer a rematch, or accept the opponent's offer.
    Rematch,
    /// Decline the open offer, or withdraw one's own.
    Decline,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}
