//! Deleting a class with all its data, and clearing up after somebody who has left one.
//!
//! One transaction removes the class and shuts its pupils out. All else is too much for one, so it is left
//! to an order, and stays hidden meanwhile.

use catchme_protocol::{ClassId, PlayerId};

use super::sql::games::Progress;
use super::{Classes, sql};
use crate::base::changes::Subject;
use crate::base::error::Result;
use crate::delivery::CloseReason;
use crate::features::orders::Order;

impl Classes {
    pub(super) async fn delete(&self, id: &ClassId, teacher: &PlayerId) -> Result<()> {
        self.write_as_teacher(id, teacher, sql::dissolve).await?;
        self.orders.obey_all().await;
        // Unless a backup is being made, no copy of the pupils' names is left by the time of the answer.
        self.db.empty_log().await
    }

    /// For the order that follows somebody's leaving, however that came about.
    pub async fn finish_leaving(&self, id: &ClassId, leaver: &PlayerId) -> Result<()> {
        self.homework.forget_pupil(id, leaver).await?;
        // Their pages connect again, and are then refused the class's games and tournaments.
        self.hub.sign_out(leaver, None, CloseReason::RIGHTS_CHANGED);
        self.db.changes().note([Subject::Class(id.clone())]);
        Ok(())
    }

    /// For a deletion's order. `pupils` are those who had no account.
    pub async fn finish_deletion(&self, id: &ClassId, pupils: Vec<PlayerId>) -> Result<()> {
        self.db.changes().note([Subject::Class(id.clone())]);
        for pupil in &pupils {
            self.accounts.announce_sign_out(pupil, None).await;
        }
        // The tournaments go first, so that they start no more games.
        self.tournaments.delete_class(id).await?;
        self.homework.delete_class(id).await?;
        for pupil in pupils {
            if let Some(order) =
                sql::pupils::erase(&self.db, self.player_data.clone(), pupil).await?
            {
                self.orders.obey_now(order).await;
            }
        }
        self.delete_games(id, 0).await
    }

    /// Deletes the class's games after that `seq`. A year's games take many seconds, so after some hundreds
    /// the rest is left to another order, and neither the teacher nor other orders wait for it.
    pub async fn delete_games(&self, id: &ClassId, mut after_seq: i64) -> Result<()> {
        const WRITES_IN_ONE_CALL: usize = 25;
        for _ in 0..WRITES_IN_ONE_CALL {
            match sql::games::delete_some(&self.db, id.clone(), after_seq).await? {
                Progress::Reached(seq) => after_seq = seq,
                Progress::WaitsAfter(seq) => {
                    after_seq = seq;
                    break;
                }
                Progress::Done => {
                    self.db.note_erasure();
                    return Ok(());
                }
            }
        }
        self.orders
            .leave_for_later(Order::DeleteClassGames { class_id: id.clone(), after_seq })
            .await
    }
}
