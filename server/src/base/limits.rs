//! Every fixed limit. Each is far above real use, and is stated in `docs/limits.md`.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A longer socket message gets an error.
pub const MESSAGE_BYTES: usize = 4 * 1024;
/// A longer one is not even read: the socket is closed.
pub const FRAME_BYTES: usize = 64 * 1024;
pub const HEADER_BYTES: usize = 64 * 1024;
/// How much of a body that is too large is read before it is refused.
pub const DISCARDED_BYTES: usize = 16 << 20;
pub const JSON_BODY_BYTES: usize = 16 * 1024;
/// A house at its limit, and its moves.
pub const RECORD_BYTES: usize = 384 * 1024;
pub const JSON_DEPTH: usize = 16;
/// What may wait for a socket before it is closed for falling behind.
pub const OUTBOX_BYTES: usize = 512 * 1024;
/// A socket's requests that a gateway holds until they are answered. With more, it stops reading.
pub const UNANSWERED_BYTES: usize = 32 * 1024;
/// While all of a gateway's sockets together have more than the first, each may have only the second.
pub const ALL_UNANSWERED_BYTES: usize = 4 << 20;
pub const FEW_UNANSWERED_BYTES: usize = 2 * 1024;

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
/// What is counted for a row and its index entries, beside its text.
pub const ROW_BYTES: usize = 200;
/// What is counted for a new guest or account, with its token.
pub const PLAYER_BYTES: usize = 1000;
/// What is counted for a game, and for each move that its house has room for.
pub const GAME_BYTES: usize = 700;
pub const MOVE_BYTES: usize = 25;
/// What is counted for a move in a puzzle or in homework.
pub const DEED_BYTES: usize = 40;
/// A guest who has nothing is removed after this long without a visit.
pub const IDLE_GUESTS: Duration = Duration::from_hours(180 * 24);
/// A guest's visit is recorded if the last that was is older than this.
pub const VISIT_PRECISION: Duration = Duration::from_hours(24);

pub const LOBBIES_PER_PLAYER: usize = 20;
pub const HOUSES_PER_PLAYER: usize = 200;
pub const HOUSE_BYTES_PER_PLAYER: usize = 2 << 20;
pub const IGNORED_PER_PLAYER: usize = 500;
pub const FOLLOWED_PER_PLAYER: usize = 500;
/// Subscribing once more ends the oldest.
pub const SUBSCRIPTIONS_PER_PLAYER: usize = 10;
pub const SOCKETS_PER_PLAYER: usize = 64;
/// At one address, the sockets with a token and those without.
pub const SOCKETS_PER_ADDRESS: usize = 1200;
pub const TOKENLESS_SOCKETS_PER_ADDRESS: usize = 1000;
/// Signing in once more signs out the oldest device.
pub const TOKENS_PER_PLAYER: usize = 100;
pub const GAMES_PER_SOCKET: usize = 100;
/// Once an address's sockets watch this many games, only those that watch few may load more.
pub const GAMES_PER_ADDRESS: usize = 3000;
pub const FEW_GAMES: usize = 2;
/// One client's, with those that are being sent. Everybody at an address without a token is one client.
pub const WAITING_DOWNLOADS: usize = 128;
/// Of takebacks during a game, and of rematches after it, for each player.
pub const UNACCEPTED_OFFERS: u8 = 3;
/// From one player to another.
pub const OPEN_CHALLENGES: usize = 3;
/// In a day, from one player to another who does not follow them.
pub const UNTAKEN_CHALLENGES: usize = 5;
/// With this many open, a player takes challenges only from those they follow.
pub const WAITING_CHALLENGES: usize = 100;

pub const TOURNAMENT_NAME_CHARS: usize = 80;
/// Unfinished ones that they have made.
pub const TOURNAMENTS_PER_PLAYER: usize = 20;
pub const ORGANISERS: usize = 20;
pub const SWISS_PLAYERS: usize = 1000;
pub const ROUND_ROBIN_PLAYERS: usize = 16;
pub const ARENA_PLAYERS: usize = 2000;
/// With those who have left again.
pub const ENTRIES: usize = 5000;
pub const SWISS_ROUNDS: RangeInclusive<u32> = 1..=30;
pub const ARENA_MINUTES: RangeInclusive<u32> = 1..=720;
pub const EARLIEST_START: Duration = Duration::from_mins(5);
pub const LATEST_START: Duration = Duration::from_hours(90 * 24);
/// Those that come with a tournament over HTTP.
pub const SHOWN_PAIRINGS: usize = 1000;

pub const HOMEWORK_TITLE_CHARS: usize = 80;
pub const HOMEWORK_PER_PLAYER: usize = 200;
pub const TASKS_PER_HOMEWORK: usize = 50;
pub const PUPILS_PER_HOMEWORK: usize = 300;
/// A pupil's further wrong moves in one task are not kept.
pub const SLIPS_PER_TASK: usize = 20;

pub const REPORT_NOTE_CHARS: usize = 500;
/// One player's that no moderator has closed.
pub const OPEN_REPORTS: usize = 20;
/// How long a closed one is kept.
pub const CLOSED_REPORTS: Duration = Duration::from_hours(90 * 24);
/// The lines of chat that come with a report of abuse, beside the one that it is about.
pub const CONTEXT_LINES: usize = 10;
pub const SILENCE_DAYS: u32 = 30;
pub const INVITATION_LABEL_CHARS: usize = 80;

pub const INITIAL_S: RangeInclusive<u32> = 5..=3 * 60 * 60;
pub const INCREMENT_S: u32 = 180;
/// The most lag that one move is forgiven.
pub const LAG: Duration = Duration::from_millis(500);

pub const DEFAULT_PAGE: usize = 30;
pub const LARGEST_PAGE: usize = 100;
pub const FOUND_PLAYERS: usize = 20;
/// Of games, of rematch offers and of answers, each.
pub const INBOX_ROWS: usize = 100;
