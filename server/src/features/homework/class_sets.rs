//! What a class's own pages and chores need of its homework. The caller checks who is asking.

use catchme_protocol::{ClassId, HomeworkId, PlayerId};
use serde::Deserialize;

use super::task::TaskId;
use super::{HomeworkSets, sql};
use crate::base::changes::Subject;
use crate::base::error::Result;

/// How far one player is with one set.
#[derive(Clone, Debug, Deserialize)]
pub struct SetResult {
    pub set_id: HomeworkId,
    pub player_id: PlayerId,
    /// The tasks that they have won without looking at the solution, on time or late.
    pub solved: Vec<TaskId>,
    /// How many tasks they have either solved or been shown.
    pub finished: u32,
}

impl HomeworkSets {
    /// One result for each player who has started one of these sets, in any order. If `players` is
    /// given, only they are looked up.
    pub async fn results_in(
        &self,
        sets: &[HomeworkId],
        players: Option<&[PlayerId]>,
    ) -> Result<Vec<SetResult>> {
        sql::class_sets::results(&self.db, sets, players).await
    }

    /// Deletes the class's sets with all work on them. After a crash, call it again.
    pub async fn delete_class(&self, class: &ClassId) -> Result<()> {
        sql::class_sets::delete(&self.db, class).await?;
        self.db.changes().note([Subject::Class(class.clone())]);
        Ok(())
    }

    /// Deletes the work of a player who has left the class. After a crash, call it again.
    pub async fn forget_pupil(&self, class: &ClassId, player: &PlayerId) -> Result<()> {
        sql::class_sets::delete_work(&self.db, class, player).await
    }
}
