//! `catchme-protocol`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use catchme_protocol::{
    Analysis, Attempt, AttemptResult, ByRole, Catalog, ChatLine, ChatRoom, ClientMessage, Clock,
    Closure, Credentials, Deletion, Distance, Duel, Game, Grade, GuestName, House, HouseResults,
    HouseSize, Ignored, Ignoring, Language, Line, Lobby, Mistake, Moved, Offers, OpenedRecord,
    Outcome, Page, PasswordChange, Player, PlayerKind, PlayerStats, Position, Presence, Problem,
    Publication, Puzzle, Rating, RatingPoint, Reason, Record, RecordError, RecordedMove, Remark,
    Report, Review, Role, RoleChoice, Room, ServerMessage, Session, Tally, Terms, TimeControl,
    TokenInfo, Verdict, Wall, WallId,
};
use catchme_rules as rules;
use catchme_rules::{Ending, IllegalLine, Reading, Refusal};
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use utoipa::ToSchema;

const _: fn(catchme_protocol::ByRole<u8>) -> catchme_rules::ByRole<u8> = |same| same;
const _: fn(catchme_protocol::Role) -> catchme_rules::Role = |same| same;
const _: fn(catchme_protocol::WallId) -> catchme_rules::WallId = |same| same;

const _: fn(Language, &str) -> Catalog = Catalog::new;
const _: fn(&Catalog, &str, &Value) -> String = Catalog::say;
const _: fn(&Catalog, &Problem) -> String = Catalog::problem;
const _: fn(&Catalog, &Remark) -> String = Catalog::remark;
const _: fn(&Catalog, Outcome) -> String = Catalog::outcome;
const _: fn(&Catalog, &Player) -> String = Catalog::player;
const _: fn(&Catalog, &str) -> String = Catalog::place;

fields!(Game {
    id: String, house_id: String, house_name: String, players: ByRole<Player>, moves: Vec<WallId>,
    move_times_ms: Vec<u64>, clocks_ms: Vec<u64>, version: u32, position: Position,
    time_control: Option<TimeControl>, clock: Option<Clock>, started_at: Timestamp,
    next_game_id: Option<String>, private: bool, duel: Option<Duel>, presence: Option<Presence>,
    watchers: u32, offers: Option<Offers>, chat: Vec<ChatLine>,
});
const _: fn(&rules::House, ByRole<Player>, Timestamp) -> Game = Game::unstored;

fields!(House {
    id: String, name: String, rooms: Vec<Room>, walls: Vec<Wall>, source: String, builtin: bool,
    published: bool, author: Option<Player>, notices: Vec<Remark>,
});
const _: fn(&str, &rules::House) -> House = House::new;
const _: fn(&str, &Reading) -> House = House::from_reading;

variants!(Language { English, Russian; .. });
const _: &[Language] = Language::ALL;
const _: fn(&str) -> Option<Language> = Language::from_tag;
const _: fn(Language) -> &'static str = Language::tag;
const _: fn(Language) -> &'static str = Language::shared_messages;

fields!(Outcome { winner: Option<Role>, reason: Reason });
const _: Outcome = Outcome::ABORTED;
const _: fn(Role, Reason) -> Outcome = Outcome::lost_by;
implement!(Outcome => From<Ending>);

fields!(Position {
    at: ByRole<String>, turn: Option<Role>, legal: Vec<WallId>, surrenders: Vec<WallId>,
    result: Option<Outcome>,
});
const _: fn(&rules::House, &rules::Position, Option<Outcome>) -> Position = Position::new;

fields!(Problem { code: String, message: String, details: Map<String, Value> });
const _: fn(&str, Value) -> Problem = Problem::new;
const _: fn(&Problem) -> Vec<Remark> = Problem::faults;
implement!(Problem => From<Refusal>);
implement!(Problem => From<IllegalLine>);
implement!(Problem => From<RecordError>);

variants!(Reason {
    Caught,
    Escaped,
    Trapped,
    Cornered,
    Resigned,
    Timeout,
    Abandoned,
    Aborted,
    Unknown,
});
const _: fn(Reason) -> &'static str = Reason::as_str;
const _: fn(&str) -> Reason = Reason::from_name;

fields!(Record {
    game_id: Option<String>, players: ByRole<String>, started_at: Option<Timestamp>,
    time_control: Option<TimeControl>, house: rules::House, moves: Vec<RecordedMove>,
    result: Option<Outcome>; ..
});
const _: fn(&[u8]) -> Result<Record, RecordError> = Record::read;
const _: fn(&Game, &rules::House) -> Record = Record::of;
const _: fn(&Record) -> Game = Record::to_game;

variants!(RecordError {
    NotARecord, NewerVersion { version: u32 }, BadLine { line: usize, text: String },
    BadHouse { 0: Refusal }, IllegalMove { 0: IllegalLine },
    WrongMove { line: usize, expected: String }, WrongResult { line: usize }, CutShort; ..
});

fields!(Analysis {
    winner: Role, exact: bool, plies: Option<u32>, moves: Vec<Verdict>, line: Vec<WallId>,
});
fields!(Attempt { moves: Vec<WallId> });
fields!(AttemptResult {
    correct: bool, solved: bool, reply: Option<WallId>, position: Position, winning: Vec<WallId>,
});
fields!(ChatLine { id: String, room: ChatRoom, author: Player, text: String });
variants!(ChatRoom { Players, Spectators });
variants!(ClientMessage {
    CreateLobby { 0: Terms }, CancelLobby { lobby_id: String }, JoinLobby { lobby_id: String },
    PlayComputer { level: u8, terms: Terms }, QuickPair { clock: Option<TimeControl>, rated: bool },
    CancelPairing, WatchLobbies, UnwatchLobbies, Watch { game_id: String },
    Unwatch { game_id: String }, Move { game_id: String, version: u32, wall: WallId },
    Resign { game_id: String }, Abort { game_id: String }, Claim { game_id: String },
    Rematch { game_id: String }, OfferTakeback { game_id: String, version: u32 },
    AcceptTakeback { game_id: String, version: u32 }, Decline { game_id: String },
    Chat { game_id: String, text: String }, Ping,
});
fields!(Clock { gangster_ms: u64, sheriff_ms: u64, running: Option<Role> });
variants!(Closure { Cancelled, Withdrawn, Expired, Unknown });
fields!(Credentials { name: String, password: String, bot: bool });
fields!(Deletion { password: String });
variants!(Distance { Muted, Blocked });
fields!(Duel {
    id: String, game: u8, rated: bool, score: ByRole<u8>, rating_changes: Option<ByRole<f64>>,
});
variants!(Grade { Easy, Medium, Hard });
fields!(GuestName { name: Option<String> });
fields!(HouseResults { wins: ByRole<u32> });
variants!(HouseSize { Small, Medium, Large });
fields!(Ignored { player: Player, distance: Distance });
fields!(Ignoring { distance: Distance });
fields!(Line { house_id: String, moves: Vec<WallId> });
fields!(Lobby {
    id: String, host: Player, terms: Terms, house_name: Option<String>, created_at: Timestamp,
});
fields!(Mistake { ply: u32, role: Role, wall: WallId, better: Vec<WallId>, exact: bool });
fields!(Moved {
    game_id: String, version: u32, role: Role, wall: WallId, to: String, turn: Option<Role>,
    legal: Vec<WallId>, surrenders: Vec<WallId>, clock: Option<Clock>, took_ms: u64,
});
fields!(Offers { rematch: Option<Role>, takeback: Option<Role> });
fields!(OpenedRecord { house: House, game: Game });
fields!(Page<u8> { items: Vec<u8>, next: Option<String> });
fields!(PasswordChange { password: String, new_password: String });
fields!(Player {
    id: String, name: String, kind: PlayerKind, level: Option<u8>, rating: Option<Rating>,
});
variants!(PlayerKind { Guest, Account, Bot, Computer, Deleted, Unknown });
fields!(PlayerStats { results: ByRole<Tally>, ratings: Vec<RatingPoint> });
fields!(Presence { present: ByRole<bool>, claim_in_ms: Option<u64>, abort_in_ms: Option<u64> });
fields!(Publication { published: bool });
fields!(Puzzle {
    id: String, house_id: String, moves: Vec<WallId>, role: Role, depth: u32, grade: Grade,
    position: Position,
});
fields!(Rating { value: f64, deviation: f64, provisional: bool });
fields!(RatingPoint { at: Timestamp, value: f64 });
fields!(RecordedMove { wall: WallId, took_ms: u64, left_ms: Option<u64>; .. });
fields!(Remark { code: String, message: String, details: Map<String, Value> });
fields!(Report {
    winner: Option<Role>, gangster_share: f64, games: u32, typical_plies: u32, odd_spaces: u32,
    gangster_can_win: bool,
});
fields!(Review { positions: Vec<Analysis>, mistakes: Vec<Mistake> });
variants!(RoleChoice { Gangster, Sheriff, Random });
fields!(Room {
    id: String, name: Option<String>, outline: Vec<[i32; 2]>, holes: Vec<Vec<[i32; 2]>>,
});
variants!(ServerMessage {
    YourGames { game_ids: Vec<String> }, LobbyCreated { lobby_id: String },
    LobbyClosed { lobby_id: String, reason: Closure },
    Lobbies { lobbies: Vec<Lobby>, live: Vec<Game> },
    Seeking { clock: Option<TimeControl>, rated: bool }, ComputerOffered { level: u8 },
    SeekClosed { reason: Closure }, Snapshot { game: Box<Game>, previous_game_id: Option<String> },
    Moved { 0: Moved },
    Ended { game_id: String, result: Outcome, clock: Option<Clock>, duel: Option<Duel> },
    Clock { game_id: String, clock: Clock }, Presence { game_id: String, presence: Presence },
    Watchers { game_id: String, count: u32 }, Offers { game_id: String, offers: Offers },
    Chat { game_id: String, line: ChatLine }, ChatHidden { game_id: String, line_id: String }, Pong,
    Error { problem: Problem, game_id: Option<String> }, Unknown,
});
fields!(Session { player: Player, token: String });
fields!(Tally { won: u32, lost: u32 });
fields!(Terms {
    house_id: Option<String>, fresh_house: Option<HouseSize>, role: RoleChoice,
    clock: Option<TimeControl>, private: bool, duel: bool, rated: bool,
});
fields!(TimeControl { initial_s: u32, increment_s: u32 });
fields!(TokenInfo { id: String, created_at: Timestamp, current: bool });
fields!(Verdict { wall: WallId, winner: Role, exact: bool, plies: Option<u32> });
fields!(Wall { id: WallId, from: [i32; 2], to: [i32; 2], between: [String; 2] });

implement! {
    Analysis, Attempt, AttemptResult, Catalog, ChatLine, ChatRoom, ClientMessage, Clock, Closure,
    Credentials, Deletion, Distance, Duel, Game, Grade, GuestName, House, HouseResults, HouseSize,
    Ignored, Ignoring, Language, Line, Lobby, Mistake, Moved, Offers, OpenedRecord, Outcome,
    Page<u8>, PasswordChange, Player, PlayerKind, PlayerStats, Position, Presence, Problem,
    Publication, Puzzle, Rating, RatingPoint, Reason, Record, RecordError, RecordedMove, Remark,
    Report, Review, RoleChoice, Room, ServerMessage, Session, Tally, Terms, TimeControl, TokenInfo,
    Verdict, Wall
    => Send + Sync + Unpin
}
implement! {
    Analysis, Attempt, AttemptResult, ChatLine, ChatRoom, ClientMessage, Clock, Closure,
    Credentials, Deletion, Distance, Duel, Game, Grade, GuestName, House, HouseResults, HouseSize,
    Ignored, Ignoring, Language, Line, Lobby, Mistake, Moved, Offers, OpenedRecord, Outcome,
    Page<u8>, PasswordChange, Player, PlayerKind, PlayerStats, Position, Presence, Problem,
    Publication, Puzzle, Rating, RatingPoint, Reason, Record, RecordError, RecordedMove, Remark,
    Report, Review, RoleChoice, Room, ServerMessage, Session, Tally, Terms, TimeControl, TokenInfo,
    Verdict, Wall
    => Clone
}
implement! {
    Analysis, Attempt, AttemptResult, ChatLine, ChatRoom, ClientMessage, Clock, Closure, Distance,
    Duel, Game, Grade, GuestName, House, HouseResults, HouseSize, Ignored, Ignoring, Language, Line,
    Lobby, Mistake, Moved, Offers, OpenedRecord, Outcome, Page<u8>, Player, PlayerKind, PlayerStats,
    Position, Presence, Problem, Publication, Puzzle, Rating, RatingPoint, Reason, Record,
    RecordError, RecordedMove, Remark, Report, Review, RoleChoice, Room, ServerMessage, Session,
    Tally, Terms, TimeControl, TokenInfo, Verdict, Wall
    => PartialEq
}
implement! {
    Analysis, Attempt, AttemptResult, ChatLine, ChatRoom, ClientMessage, Clock, Closure, Distance,
    Duel, Game, Grade, GuestName, House, HouseResults, HouseSize, Ignored, Ignoring, Language, Line,
    Lobby, Mistake, Moved, Offers, OpenedRecord, Outcome, Page<u8>, Player, PlayerKind, PlayerStats,
    Position, Presence, Problem, Publication, Puzzle, Rating, RatingPoint, Reason, Record,
    RecordError, RecordedMove, Remark, Report, Review, RoleChoice, Room, ServerMessage, Tally,
    Terms, TimeControl, TokenInfo, Verdict, Wall
    => Debug
}
implement! {
    Analysis, Attempt, AttemptResult, ChatLine, ChatRoom, ClientMessage, Clock, Closure,
    Credentials, Deletion, Distance, Duel, Game, Grade, GuestName, House, HouseResults, HouseSize,
    Ignored, Ignoring, Line, Lobby, Mistake, Moved, Offers, OpenedRecord, Outcome, Page<u8>,
    PasswordChange, Player, PlayerKind, PlayerStats, Position, Presence, Problem, Publication,
    Puzzle, Rating, RatingPoint, Reason, Remark, Report, Review, RoleChoice, Room, ServerMessage,
    Session, Tally, Terms, TimeControl, TokenInfo, Verdict, Wall
    => DeserializeOwned + Serialize + ToSchema
}
implement! {
    ChatRoom, Clock, Closure, Distance, Grade, HouseSize, Language, Offers, Outcome, PlayerKind,
    Presence, Rating, Reason, RecordedMove, RoleChoice, TimeControl
    => Copy
}
implement! {
    ChatRoom, Clock, Closure, Distance, Grade, HouseSize, Language, Offers, Outcome, PlayerKind,
    Presence, Reason, RecordedMove, RoleChoice, TimeControl
    => Eq
}
implement! {
    ChatRoom, Clock, Closure, Distance, Grade, HouseSize, Outcome, PlayerKind, Presence, Reason,
    TimeControl
    => Hash
}
implement!(Deletion, GuestName, Language, Offers, RoleChoice, Tally, Terms => Default);
implement!(Record, RecordError => Display);
implement!(RecordError => Error);
