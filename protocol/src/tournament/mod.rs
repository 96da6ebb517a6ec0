//! Tournaments: their terms, their tables and their pairings.

mod requests;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::requests::{
    Correction, EntrantChange, Entry, GroupEntry, JoinCode, NextRound, PaperDuel, Pass,
    PassRequest, Replay, Ruling, TournamentAddress, TournamentChange,
};
use crate::{
    ClassId, GameId, HouseId, HouseSize, Player, PlayerId, Role, TimeControl, TournamentId, WallId,
};

/// How players are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PairingSystem {
    /// A set number of rounds, in which close scores meet.
    #[default]
    Swiss,
    /// Everybody meets everybody.
    RoundRobin,
    /// For a set time, whoever is free is paired again.
    Arena,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

impl PairingSystem {
    /// What ranks players with equal points, in the order in which it is applied.
    pub fn tie_breaks(self) -> &'static [TieBreak] {
        match self {
            PairingSystem::Swiss => &[TieBreak::Buchholz, TieBreak::SonnebornBerger],
            PairingSystem::RoundRobin => &[TieBreak::SonnebornBerger],
            PairingSystem::Arena | PairingSystem::Unknown => &[],
        }
    }
}

/// A figure that ranks players with equal points. Each is a field of [`Standing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    /// The sum of the opponents' points.
    Buchholz,
    /// The sum of each opponent's points, times the points won from them.
    SonnebornBerger,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentStatus {
    /// It has not begun.
    #[default]
    Open,
    /// Its first round has begun.
    Running,
    /// It is over. Only an organiser's correction can still change its table.
    Finished,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// What an organiser chooses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TournamentTerms {
    /// Up to 80 characters.
    pub name: String,
    /// How players are paired.
    pub system: PairingSystem,
    /// The number of rounds of a Swiss. If left out, it follows from the number of players. The
    /// server fills it in, for a round robin too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// How long an arena pairs players: 30 if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u32>,
    /// Null for games without a clock.
    #[serde(default)]
    pub clock: Option<TimeControl>,
    /// The house of every round. Give either this or `fresh_house`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_id: Option<HouseId>,
    /// The size of the house that is generated for each round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fresh_house: Option<HouseSize>,
    /// Whether it and its games are left out of every public list.
    #[serde(default)]
    pub private: bool,
    /// Implies fresh medium houses, and players with accounts. An arena cannot be rated.
    #[serde(default)]
    pub rated: bool,
    /// Whether each round starts some moves in, from one even position that the server deals.
    #[serde(default)]
    pub head_start: bool,
    /// Whether bots may enter.
    #[serde(default)]
    pub bots: bool,
    /// When the tournament starts by itself. Each later round then starts by itself too. If left
    /// out, the organiser starts every round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub starts_at: Option<Timestamp>,
    /// The class that it belongs to. Only that class's teachers and pupils can see it or take part.
    /// Implies `private`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_id: Option<ClassId>,
    /// Whether its duels are played on paper. Its rounds then start no games, and an organiser
    /// enters the results.
    #[serde(default)]
    pub on_paper: bool,
}

/// A tournament without its table, as lists give it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TournamentSummary {
    /// The tournament's id. Anybody who knows it can see the tournament, and enter.
    pub id: TournamentId,
    /// Six digits for `/join`, until it is finished.
    pub code: String,
    /// What its organiser chose.
    #[serde(flatten)]
    pub terms: TournamentTerms,
    /// Who made it. Null for the server's own arenas.
    #[schema(required)]
    pub organiser: Option<Player>,
    /// How far it has come.
    pub status: TournamentStatus,
    /// The latest round, or 0. An arena begins another each time that its house changes.
    pub round: u32,
    /// The number of rows in its table.
    pub players: u32,
    /// Whether the organiser has closed entry.
    pub locked: bool,
    /// Whether a newcomer can enter now.
    pub can_enter: bool,
    /// False once nobody more will be paired: in the last round, or when an arena's time is up.
    #[serde(default)]
    pub pairs_more: bool,
    /// What ranks players with equal points, in the order in which it is applied.
    #[serde(default)]
    pub tie_breaks: Vec<TieBreak>,
    /// Whether its games have a chat.
    pub chat: bool,
    /// Since when an organiser has had all its clocks stopped. An arena's `ends_at` is put off when
    /// they go on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub paused_at: Option<Timestamp>,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When a running arena stops pairing, or when a finished tournament ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub ends_at: Option<Timestamp>,
    /// In the list of one player's tournaments: where they finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
}

/// A tournament, with one page of its table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tournament {
    /// All that lists say of it.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// The server's time when this was sent, for clients whose own clock may be wrong.
    #[schema(value_type = String, format = DateTime)]
    pub now: Timestamp,
    /// When the next round begins by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub next_round_at: Option<Timestamp>,
    /// Whether the organiser could start the next round now.
    pub can_start: bool,
    /// How many pairings have no result yet.
    pub playing: u32,
    /// How many pairings have one.
    pub played: u32,
    /// Rises whenever a result that had been given changes, or a duel is added or taken back. A
    /// client that keeps earlier pairings must then read them again.
    #[serde(default)]
    pub revision: u32,
    /// Up to 100 players who are away from a game that waits for them, whichever page they are on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Player>,
    /// How many rows of the table come before this page.
    pub offset: u32,
    /// The best first. Before the start, in order of entry.
    pub standings: Vec<Standing>,
    /// Oldest first. Over HTTP, the latest 1,000. On a socket, the latest of each player on this page.
    pub pairings: Vec<Pairing>,
    /// Over HTTP, for organisers: those who were removed before they had played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Player>,
}

/// Whether a player is being paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntrantState {
    /// The player is being paired.
    #[default]
    Active,
    /// They have paused, or did not show up. They can resume.
    Paused,
    /// The organiser has paused them, and alone can resume them.
    Held,
    /// They have left, and can come back while entry is open.
    Withdrawn,
    /// The organiser has removed them, and alone can bring them back.
    Removed,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// One row of a table. Only pairings with a result count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    /// From 1. Players who are level share one.
    pub rank: u32,
    /// The player, under the name that they have in this tournament.
    pub player: Player,
    /// One for each game won.
    pub points: u32,
    /// The sum of the opponents' points.
    pub buchholz: u32,
    /// The sum of each opponent's points, times the points won from them.
    pub sonneborn_berger: u32,
    /// How many opponents they have met. Nobody meets in a forfeited duel.
    pub duels: u32,
    /// Whether they are being paired.
    pub state: EntrantState,
    /// Whether the player is banned from the site. Their results stay.
    #[serde(default)]
    pub banned: bool,
}

impl Standing {
    /// The row's figure for that tie-break.
    pub fn tie_break(&self, tie_break: TieBreak) -> u32 {
        match tie_break {
            TieBreak::Buchholz => self.buchholz,
            TieBreak::SonnebornBerger => self.sonneborn_berger,
            TieBreak::Unknown => 0,
        }
    }
}

/// How a pairing got its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// By its games.
    Played,
    /// By games on paper, whose result an organiser has entered.
    OnPaper,
    /// It was not played, because a player or both did not come, or had left.
    Forfeit,
    /// An organiser has set the result, or has awarded one of its games.
    Ruling,
    /// It was stopped before its end. In a Swiss, each player scores as much as for a bye.
    CalledOff,
    /// The player had no opponent.
    Bye,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// A duel between two entrants, or one entrant's bye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pairing {
    /// The pairing's number. Pairings count from 1 through the whole tournament, not in each round.
    pub number: u32,
    /// Its round.
    pub round: u32,
    /// The first game's Gangster comes first. A bye has one player.
    pub player_ids: Vec<PlayerId>,
    /// The same players, under their names in this tournament.
    pub players: Vec<Player>,
    /// The round's house.
    pub house_id: HouseId,
    /// On paper, the head start to draw on the boards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<WallId>,
    /// The games that have started. A duel that was forfeited has one or none.
    pub game_ids: Vec<GameId>,
    /// Each player's points. Null until the duel is over.
    #[schema(required)]
    pub points: Option<Vec<u32>>,
    /// How it got its `points`, once it has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decided: Option<Decision>,
    /// Whether its round counts for nothing, having been stopped before any duel was finished. Its
    /// `points` are then zeros.
    #[serde(default)]
    pub void: bool,
    /// The players who are away from its game, which waits for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<PlayerId>,
    /// The players whose other timed games must end before this duel starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting_for: Vec<PlayerId>,
}

/// One player's part in a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Entrant {
    /// The tournament.
    pub tournament: TournamentSummary,
    /// The player. Null if a socket without a token asked for its own player.
    #[schema(required)]
    pub player_id: Option<PlayerId>,
    /// Whether this player may run it.
    pub organiser: bool,
    /// The player's row of the table. Null if they have never entered. Somebody who left before
    /// playing has a row with rank 0.
    #[schema(required)]
    pub standing: Option<Standing>,
    /// The player's latest pairing, if they have had one.
    #[schema(required)]
    pub pairing: Option<Pairing>,
}

/// A finished tournament's most instructive mistakes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Questions {
    /// The best first, among the games that have been reviewed.
    pub items: Vec<Question>,
    /// How many games are still to be reviewed. Each request reviews some more.
    pub games_left: u32,
}

/// A position in which somebody threw a proved win away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    /// A game in which it arose.
    pub game_id: GameId,
    /// That game's house.
    pub house_id: HouseId,
    /// The moves that lead to it.
    pub moves: Vec<WallId>,
    /// Who is to move and win.
    pub role: Role,
    /// The wall that was crossed in that game.
    pub played: WallId,
    /// Every wall that wins.
    pub winning: Vec<WallId>,
    /// A line that keeps the win, with both sides' moves.
    pub line: Vec<WallId>,
    /// In how many of the reviewed games a mistake was made here.
    pub times: u32,
}
