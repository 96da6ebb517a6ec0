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
    /// Notes on moves, in the order of play. A move has one note at most, and the opening's moves
    /// have none.
    pub notes: Vec<Note>,
    /// One list for each of `positions`. Where the mover is proved to be lost, the list has each
    /// wall that he can cross without being caught. Otherwise it is empty.
    pub tries: Vec<Vec<Try>>,
    /// How each player did.
    pub summary: ByRole<Summary>,
}

impl Review {
    /// In a house of up to this many walls, every review ends up proved throughout.
    pub const PROVED_WALLS: usize = 54;

    /// Whether no position and no wall has a verdict that is only an estimate.
    pub fn is_exact(&self) -> bool {
        self.positions.iter().all(|at| at.exact && at.moves.iter().all(|verdict| verdict.exact))
    }

    /// How many of `role`'s moves after the opening lead from or to a position that is only
    /// estimated. If any do, the `winning` and `mistakes` of that player's summary are estimates
    /// too.
    pub fn estimated_moves(&self, role: Role) -> usize {
        // The summary counts the moves after the opening, which are the player's last.
        let all_moves = self.positions.windows(2).enumerate().rev();
        let own_moves = all_moves.filter(|&(ply, _)| Role::to_move_after(ply) == role);
        let after_opening = own_moves.take(self.summary[role].moves as usize);
        after_opening.filter(|(_, ends)| !ends[0].exact || !ends[1].exact).count()
    }

    /// Gives each `mistake` and `gave_up` that has no cause the opponent's winning reply and its
    /// line. This needs no search, so it also completes the reviews that earlier releases stored.
    pub fn add_winning_replies(&mut self) {
        for note in &mut self.notes {
            let needs_one = matches!(note.mark, Mark::Mistake | Mark::GaveUp);
            let Some(after) = self.positions.get(note.ply as usize).filter(|_| needs_one) else {
                continue;
            };
            // Only by walking into the Sheriff can a player's own move end the game in a loss.
            let is_over = after.moves.is_empty();
            note.cause.get_or_insert_with(|| Cause {
                kind: if is_over { CauseKind::Caught } else { CauseKind::WinningReply },
                loser: note.role,
                line: after.line.clone(),
                spaces: Vec::new(),
                estimate: !after.exact,
            });
        }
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

/// A remark on one move that was notably good or bad.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Note {
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub role: Role,
    /// What kind of move it was.
    pub mark: Mark,
    /// After a bad move: each wall that would have been better.
    pub better: Vec<WallId>,
    /// Why the loser loses after it. A `mistake` and a `gave_up` always have one, and an
    /// `only_move` has one if there is a short reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

/// A kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// It threw a win away.
    Mistake,
    /// The move went to the only space that kept the win, although another move was no obvious
    /// blunder.
    OnlyMove,
    /// In a lost position, the move set a trap: the opponent's right replies all lead to one space,
    /// and a wrong reply is no obvious blunder.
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

/// A move that could be tried in a lost position, and how hard it makes the opponent's task. Each
/// wall counts as one reply, but for walls that walk the Gangster into the Sheriff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Try {
    /// The wall.
    pub wall: WallId,
    /// How many replies the opponent has.
    pub replies: u32,
    /// How many of those replies keep the opponent's win.
    pub keeping: u32,
    /// Whether the move is a trap: the replies that keep the win all lead to one space, and some
    /// other reply is no obvious blunder.
    pub trap: bool,
}

/// Why a position is lost, in terms that can be seen on the board. After the moves in `line`, in
/// which the loser has no choice, he is in the trouble that `kind` names. Where no such short
/// reason holds, the kind is `winning_reply`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cause {
    /// The trouble that the loser ends up in.
    pub kind: CauseKind,
    /// The player who loses.
    pub loser: Role,
    /// Both players' moves, from after the noted move until the trouble shows.
    pub line: Vec<WallId>,
    /// The spaces to look at: room ids, or `outside`.
    pub spaces: Vec<String>,
    /// True if the loss is not proved. Only a `winning_reply` can be an estimate.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimate: bool,
}

/// What is wrong with the loser's position. The cause's `spaces` holds the loser's own space,
/// unless the kind says otherwise.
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
    /// The loser can reach only `spaces`. The other player cannot come there, and the loser runs
    /// out of walls first.
    CutOff,
    /// The loser has several forced moves in a row, and then nothing better than a dead end.
    Forced,
    /// No short reason holds. `line` starts with the opponent's winning reply, and goes on with
    /// good play by both, in which the loser does have choices. `spaces` is empty.
    WinningReply,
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
