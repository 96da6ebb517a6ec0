//! Every fixed limit. Each is far above real use, and is stated in `docs/limits.md`.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A longer socket message gets an error.
pub const MESSAGE_BYTES: usize = 4 * 1024;
/// A socket message that is longer than this is not even read: the socket is closed.
pub const FRAME_BYTES: usize = 64 * 1024;
pub const HEADER_BYTES: usize = 64 * 1024;
/// How much of a body that is too large is read before it is refused.
pub const DISCARDED_BYTES: usize = 16 << 20;
pub const JSON_BODY_BYTES: usize = 16 * 1024;
/// The size of a game's record. It has room for a large house with a full study's moves and comments.
pub const RECORD_BYTES: usize = 640 * 1024;
pub const JSON_DEPTH: usize = 16;
/// What may wait for a socket before it is closed for falling behind.
pub const OUTBOX_BYTES: usize = 512 * 1024;
/// How much of one socket's requests a gateway holds until they are answered. Beyond that, it stops
/// reading the socket.
pub const UNANSWERED_BYTES: usize = 32 * 1024;
/// While a gateway holds more than this for all its sockets, each may have only
/// [`FEW_UNANSWERED_BYTES`].
pub const ALL_UNANSWERED_BYTES: usize = 4 << 20;
pub const FEW_UNANSWERED_BYTES: usize = 2 * 1024;

/// The length of the address to which a browser's alerts are pushed.
pub const ENDPOINT_BYTES: usize = 2048;
pub const NAME_CHARS: usize = 32;
pub const PASSWORD_CHARS: RangeInclusive<usize> = 8..=200;
pub const CHAT_CHARS: usize = 300;
/// The lines of each of a game's two chats that a snapshot carries, and a match keeps in memory.
pub const CHAT_LINES: usize = 100;
/// A game's lines that may be waiting to be stored.
pub const UNSTORED_LINES: usize = 1000;
/// A longer review is worked out again when it is needed, instead of being stored.
pub const STORED_REVIEW_BYTES: usize = 64 * 1024;
/// What the disk allowance is charged for a row and its index entries, beside the row's text.
pub const ROW_BYTES: usize = 200;
/// What the disk allowance is charged for a new guest or account, with its token.
pub const PLAYER_BYTES: usize = 1000;
/// What the disk allowance is charged for a game, without its moves.
pub const GAME_BYTES: usize = 700;
/// What a game is charged for each move that its house has room for.
pub const MOVE_BYTES: usize = 25;
/// What the disk allowance is charged for a move in a puzzle or in homework.
pub const PUZZLE_MOVE_BYTES: usize = 40;
/// A guest who has stored nothing is removed after this long without a visit.
pub const IDLE_GUESTS: Duration = Duration::from_hours(180 * 24);
/// A guest's visit is recorded only if their last recorded visit is older than this.
pub const VISIT_PRECISION: Duration = Duration::from_hours(24);

pub const LOBBIES_PER_PLAYER: usize = 20;
pub const HOUSES_PER_PLAYER: usize = 200;
pub const HOUSE_BYTES_PER_PLAYER: usize = 2 << 20;
pub const IGNORED_PER_PLAYER: usize = 500;
pub const FOLLOWED_PER_PLAYER: usize = 500;
/// The browsers that get one player's alerts. When one more subscribes, the oldest subscription
/// ends.
pub const SUBSCRIPTIONS_PER_PLAYER: usize = 10;
pub const SOCKETS_PER_PLAYER: usize = 64;
/// The sockets with a token at one address. Those without a token are counted apart.
pub const SOCKETS_PER_ADDRESS: usize = 1200;
pub const TOKENLESS_SOCKETS_PER_ADDRESS: usize = 1000;
/// A player who signs in on one device more is signed out on their oldest.
pub const TOKENS_PER_PLAYER: usize = 100;
pub const GAMES_PER_SOCKET: usize = 100;
/// The answers of the API that one socket may watch.
pub const PATHS_PER_SOCKET: usize = 8;
/// A larger answer is not sent on a socket. Its client is told to read it over HTTP.
pub const UPDATE_BYTES: usize = 192 * 1024;
/// The contacts or pupils in one update. Any others that have changed follow a tick later.
pub const UPDATE_ROWS: usize = 40;
/// After its updates, a socket gets no more for a tick for each this many bytes.
pub const UPDATE_BYTES_PER_TICK: usize = 64 * 1024;
/// Once an address's sockets watch this many games, only a socket that watches fewer than
/// [`FEW_GAMES`] may bring another game into memory.
pub const GAMES_PER_ADDRESS: usize = 3000;
pub const FEW_GAMES: usize = 2;
/// One client's downloads that are waiting or being sent. Everybody at an address who has no token
/// counts as one client.
pub const WAITING_DOWNLOADS: usize = 128;
/// How many takebacks a player may offer in vain during a game, and how many rematches after it.
pub const UNACCEPTED_OFFERS: u8 = 3;
/// The challenges that one player may have open to another.
pub const OPEN_CHALLENGES: usize = 3;
/// The challenges that one player may send in vain, in a day, to another who does not follow them.
pub const UNTAKEN_CHALLENGES: usize = 5;
/// A player who has this many challenges waiting gets more only from those whom they follow.
pub const WAITING_CHALLENGES: usize = 100;

pub const TOURNAMENT_NAME_CHARS: usize = 80;
/// The unfinished tournaments that one player has made outside classes.
pub const TOURNAMENTS_PER_PLAYER: usize = 20;
/// A class's unfinished tournaments.
pub const TOURNAMENTS_PER_CLASS: usize = 50;
pub const ORGANISERS: usize = 20;
pub const SWISS_PLAYERS: usize = 1000;
pub const ROUND_ROBIN_PLAYERS: usize = 16;
pub const ARENA_PLAYERS: usize = 2000;
/// Everybody who has entered one tournament, including those who have left again.
pub const ENTRIES: usize = 5000;
/// No duel can be added to a tournament on paper that has this many pairings, counting those that
/// were taken back.
pub const PAPER_PAIRINGS: usize = 2000;
pub const SWISS_ROUNDS: RangeInclusive<u32> = 1..=30;
pub const ARENA_MINUTES: RangeInclusive<u32> = 1..=720;
/// How far in the past a new tournament's start may be, since the organiser's clock may be wrong.
pub const EARLIEST_START: Duration = Duration::from_mins(5);
/// How far ahead a tournament may start.
pub const LATEST_START: Duration = Duration::from_hours(90 * 24);
/// The pairings that come with a tournament over HTTP. The rest have a list of their own.
pub const SHOWN_PAIRINGS: usize = 1000;

pub const HOMEWORK_TITLE_CHARS: usize = 80;
pub const HOMEWORK_NOTE_CHARS: usize = 500;
pub const HOMEWORK_PER_PLAYER: usize = 200;
/// A class's sets do not count towards their authors' limits.
pub const HOMEWORK_PER_CLASS: usize = 300;
pub const TASKS_PER_HOMEWORK: usize = 50;
pub const PUPILS_PER_HOMEWORK: usize = 300;
/// How many of a pupil's wrong moves in one task are kept.
pub const SLIPS_PER_TASK: usize = 20;

/// The limits on what one study holds are in the protocol's crate, since records keep to them too.
pub const STUDIES_PER_PLAYER: usize = 200;
/// The body that saves a study. It has room for the largest study, even with its letters escaped.
pub const STUDY_BODY_BYTES: usize = 1 << 20;

pub const CLASS_NAME_CHARS: usize = 80;
pub const CLASSES_PER_TEACHER: usize = 50;
pub const PUPILS_PER_CLASS: usize = 100;
pub const TEACHERS_PER_CLASS: usize = 10;
/// The guests that one class lists, and whose earlier work it can count.
pub const EARLIER_GUESTS: usize = 500;
/// The size of a pasted list of names.
pub const NAME_LIST_BYTES: usize = 64 * 1024;
/// How long a class's code lets pupils in, once a teacher has opened the class.
pub const LESSON: Duration = Duration::from_mins(90);

pub const REPORT_NOTE_CHARS: usize = 500;
/// One player's reports that no moderator has closed yet.
pub const OPEN_REPORTS: usize = 20;
/// How long a closed report is kept.
pub const CLOSED_REPORTS: Duration = Duration::from_hours(90 * 24);
/// The lines of chat that come with a report of abuse, beside the one that it is about.
pub const CONTEXT_LINES: usize = 10;
/// How much of a study's title and comments a report of it keeps.
pub const QUOTED_STUDY_CHARS: usize = 2000;
pub const SILENCE_DAYS: u32 = 30;
pub const INVITATION_LABEL_CHARS: usize = 80;

/// The time on each player's clock at the start of a game.
pub const INITIAL_S: RangeInclusive<u32> = 5..=3 * 60 * 60;
pub const INCREMENT_S: u32 = 180;
/// The most network delay that is taken off the time of one move.
pub const LAG: Duration = Duration::from_millis(500);

pub const DEFAULT_PAGE: usize = 30;
pub const LARGEST_PAGE: usize = 100;
pub const FOUND_PLAYERS: usize = 20;
/// An inbox lists up to this many games, as many offers of a rematch, and as many answers.
pub const INBOX_ROWS: usize = 100;
