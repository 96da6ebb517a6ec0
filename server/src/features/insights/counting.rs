//! Reviewing games in the background, and storing what each review says of both players.
//!
//! The searches are made as [`Client::SERVER`], one at a time in each pool. So they take their turns
//! behind anybody who is waiting for an answer, and use up no player's allowance.

use catchme_protocol::{ByRole, CauseKind, GameId, Mistake, Review, Role};

use super::PlayerInsights;
use super::backlog::Backlog;
use super::sql::{self, Count, Position, Proof, StoredMistake};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::features::games;
use crate::features::reviews::IfUnproved;
use crate::game::scoresheet::Scoresheet;

/// A win that takes more plies than this is too long to be found as a puzzle.
const LONGEST_PUZZLE: u32 = 20;

impl PlayerInsights {
    /// Works through the games that reads have queued. It never ends.
    pub async fn count_queued_games(&self) {
        tokio::join!(
            self.work_through(&self.uncounted, IfUnproved::Leave),
            self.work_through(&self.unproved, IfUnproved::Wait)
        );
    }

    async fn work_through(&self, backlog: &Backlog, if_unproved: IfUnproved) {
        loop {
            // A game that fails stays as it is, and a later read queues it again.
            let _ = self.count(&backlog.next().await, if_unproved).await;
        }
    }

    async fn count(&self, id: &GameId, if_unproved: IfUnproved) -> Result<()> {
        // A read can queue a game that is being counted, and both its players can.
        let is_done = match sql::proof_of(&self.db, id).await? {
            Some(Proof::Due) => if_unproved == IfUnproved::Leave,
            stored => stored.is_some(),
        };
        if is_done {
            return Ok(());
        }
        let sheet = games::find(&self.db, id).await?;
        match self.review_and_store(&sheet, if_unproved).await {
            Ok(()) => drop(self.sealed_games.remove(id)),
            // Only the first refusal is news. Noting each would have the game queued again at once.
            Err(error)
                if error.code == Code::HouseSealed && !self.sealed_games.contains_key(id) =>
            {
                self.sealed_games.insert(id.clone(), ());
            }
            Err(error) => return Err(error),
        }
        let players = Role::BOTH.map(|role| sheet.players[role].id.clone());
        self.db.changes().note(players.map(Subject::InsightsOf));
        Ok(())
    }

    async fn review_and_store(&self, sheet: &Scoresheet, if_unproved: IfUnproved) -> Result<()> {
        let review = loop {
            let review = self.reviews.review_game(&Client::SERVER, &sheet.id, if_unproved).await?;
            if !review.proving || if_unproved == IfUnproved::Leave {
                break review;
            }
        };
        let mut mistakes = Vec::new();
        for mistake in &review.mistakes {
            if mistake.exact && mistake.ply as usize > sheet.opening_plies {
                mistakes.push(StoredMistake {
                    ply: mistake.ply,
                    cause: cause_of(&review, mistake),
                    puzzle: self.puzzle_before(sheet, &review, mistake).await?,
                });
            }
        }
        let count = Count {
            chances: chances(&review, sheet.opening_plies),
            proof: proof(&review),
            mistakes,
        };
        sql::add_count(&self.db, sheet.id.clone(), count).await
    }

    /// The position before a mistake, if its win is short enough and the judge can solve it.
    async fn puzzle_before(
        &self,
        sheet: &Scoresheet,
        review: &Review,
        mistake: &Mistake,
    ) -> Result<Option<Position>> {
        let before = mistake.ply as usize - 1;
        if review.positions[before].plies.is_some_and(|plies| plies > LONGEST_PUZZLE) {
            return Ok(None);
        }
        let moves = sheet.walls()[..before].to_vec();
        match self.puzzles.judge().answer(&Client::SERVER, &sheet.house, &moves).await {
            Ok(answer) => {
                let depth = answer.line.len() as u32;
                Ok((depth <= LONGEST_PUZZLE).then_some(Position { moves, depth }))
            }
            Err(error) if error.code == Code::TooHard => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// Each side's moves after the opening that began in a won position, and whose outcome is proved.
fn chances(review: &Review, opening_plies: usize) -> ByRole<u32> {
    let mut chances = ByRole::from_fn(|_| 0);
    for (ply, ends) in review.positions.windows(2).enumerate().skip(opening_plies) {
        let mover = Role::to_move_after(ply);
        if ends[0].winner == mover && ends[0].exact && ends[1].exact {
            chances[mover] += 1;
        }
    }
    chances
}

fn cause_of(review: &Review, mistake: &Mistake) -> CauseKind {
    let note = review.notes.iter().find(|note| note.ply == mistake.ply);
    note.and_then(|note| note.cause.as_ref()).map_or(CauseKind::WinningReply, |cause| cause.kind)
}

fn proof(review: &Review) -> Proof {
    if review.proving {
        Proof::Due
    } else if Role::BOTH.into_iter().any(|role| review.estimated_moves(role) > 0) {
        Proof::Partial
    } else {
        Proof::Whole
    }
}
