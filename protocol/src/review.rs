//! The review of a finished game: who was winning, and what each player can learn from it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Analysis, ByRole, Role, WallId};

/// A whole game, analysed, with notes on both players' moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Review {
    /// The start, and the position after each move.
    pub positions: Vec<Analysis>,
    /// The moves that threw a win away.
    pub mistakes: Vec<Mistake>,
    /// True while a fuller review is being worked out. Ask again with `wait=true`.
    pub proving: bool,
    /// In the order of play: one for a move at most, and none in the opening.
    pub notes: Vec<Note>,
    /// One list for each position. Where the mover is proved to be lost, it has his safe walls.
    pub tries: Vec<Vec<Try>>,
    /// How each player did.
    pub summary: ByRole<Summary>,
}

impl Review {
    /// In a house of up to this many walls, every review ends up proved throughout.
    pub const PROVED_WALLS: usize = 40;

    /// How many of the moves in `role`'s summary lead from or to a position that is only estimated.
    /// Unless it is none, the summary's `winning` and `mistakes` are estimates too.
    pub fn estimated_moves(&self, role: Role) -> usize {
        let moves = self.positions.windows(2).enumerate().rev();
        let own = moves.filter(|&(ply, _)| Role::to_move_after(ply) == role);
        let after_opening = own.take(self.summary[role].moves as usize);
        after_opening.filter(|(_, ends)| ends.iter().any(|position| !position.exact)).count()
    }
}

/// A move that threw a win away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Mistake {
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub role: Role,
    /// The wall they crossed.
    pub wall: WallId,
    /// The line that would have kept the win, starting in its place.
    pub better: Vec<WallId>,
    /// False if this rests on an estimate.
    pub exact: bool,
}

/// A move that is worth a word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Note {
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub role: Role,
    /// What kind of move it was.
    pub mark: Mark,
    /// After a bad move: the walls, each of which was better.
    pub better: Vec<WallId>,
    /// Why the loser loses after it, if there is a short reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

/// A kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// It threw a win away.
    Mistake,
    /// It went to the only space that kept the win, though another looked as good.
    OnlyMove,
    /// In a lost position, it set a trap.
    Trap,
    /// In a lost position, it left the opponent the smallest share of right replies.
    BestTry,
    /// In a lost position, it passed up a trap.
    MissedTrap,
    /// In a lost position, it lost much sooner than it had to.
    GaveUp,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// A move in a lost position. Replies are counted in walls, and leave out walking into the Sheriff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Try {
    /// The wall.
    pub wall: WallId,
    /// How many replies the opponent has.
    pub replies: u32,
    /// How many of them keep the win.
    pub keeping: u32,
    /// Whether those all lead to one space, and another is no obvious blunder.
    pub trap: bool,
}

/// A plain fact that holds at the end of a short line, in which the loser has no choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cause {
    /// The fact.
    pub kind: CauseKind,
    /// Whom it is about.
    pub loser: Role,
    /// Both players' moves, from after the noted one up to the fact.
    pub line: Vec<WallId>,
    /// The spaces to look at: room ids, or `outside`.
    pub spaces: Vec<String>,
}

/// What is wrong with the loser's position. Unless it says otherwise, `spaces` has his own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CauseKind {
    /// The Gangster has walked into the Sheriff.
    Caught,
    /// He has no safe wall.
    NoWayOut,
    /// His safe walls all lead to one space.
    OneWayOut,
    /// His safe walls all lead to spaces with no other wall, which are in `spaces`.
    DeadEnds,
    /// He can reach only `spaces`, where the other player cannot come, and runs out first.
    CutOff,
    /// The line has several moves of his, all forced, and leaves him nothing but a dead end at best.
    Forced,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// Counts of one player's moves, after the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Summary {
    /// All of them.
    pub moves: u32,
    /// Those made in a won position.
    pub winning: u32,
    /// Those marked `mistake`.
    pub mistakes: u32,
    /// Those marked `only_move`.
    pub only_moves: u32,
    /// Those marked `trap`.
    pub traps: u32,
    /// The traps that the opponent fell into.
    pub traps_sprung: u32,
    /// Those marked `best_try`.
    pub best_tries: u32,
    /// Those marked `missed_trap`.
    pub missed_traps: u32,
    /// Those marked `gave_up`.
    pub gave_up: u32,
}
