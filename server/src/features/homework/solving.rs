//! What a pupil does: starting a set, and moving in its tasks. A teacher can try the tasks
//! too, and nothing is kept of that.

use std::slice;

use catchme_protocol::{ClassId, HomeworkId, HomeworkSummary, Judgement, PlayerId, Slip, WallId};

use super::sql::pupils::Progress;
use super::task::{Task, TaskId};
use super::{HomeworkSets, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::features::{class_members, puzzles};

/// A task, and who is working on it.
struct Assignment {
    set_id: HomeworkId,
    class: Option<ClassId>,
    task_id: TaskId,
    task: Task,
    /// `None` if it is one of the set's teachers.
    pupil: Option<PlayerId>,
}

impl HomeworkSets {
    /// Makes the player a pupil of the set, or changes their name in it. From now on, the set's
    /// author sees their work under that name. A class's set needs no start, so there it does nothing.
    pub(super) async fn start(
        &self,
        client: &Client,
        id: &HomeworkId,
        player: PlayerId,
        name: &str,
    ) -> Result<()> {
        if self.summary(id, Some(&player)).await?.class_id.is_some() {
            return Ok(());
        }
        let name = Name::new(name)?;
        self.rates.actions.check(&player)?;
        self.rates.disk.spend(client, limits::ROW_BYTES + name.text.len())?;
        sql::pupils::add_or_rename(&self.db, id.clone(), player.clone(), name).await?;
        self.note_work(id, None, player);
        Ok(())
    }

    /// Judges the last of `moves`. A wrong move or a win is kept for the set's teachers.
    pub(super) async fn play(
        &self,
        client: &Client,
        id: &HomeworkId,
        task_id: TaskId,
        moves: &[WallId],
    ) -> Result<Judgement> {
        let assignment = self.find_assignment(client, id, task_id).await?;
        let start = &assignment.task.position;
        let house = start.house(&self.db).await?;
        let judgement = self.puzzles.judge().judge(client, &house, &start.moves, moves).await?;
        start.check_not_withheld(&self.db).await?;
        if judgement.is_won() {
            self.keep_progress(client, &assignment, Progress::Won).await?;
        } else if !judgement.correct
            && let Some(slip) = Slip::ending(moves)
        {
            self.keep_progress(client, &assignment, Progress::Slipped(slip)).await?;
        }
        Ok(judgement)
    }

    /// Shows the whole solution. Unless the pupil has already won, the teachers see that they
    /// looked.
    pub(super) async fn reveal(
        &self,
        client: &Client,
        id: &HomeworkId,
        task_id: TaskId,
    ) -> Result<Judgement> {
        let assignment = self.find_assignment(client, id, task_id).await?;
        let house = assignment.task.position.house(&self.db).await?;
        self.keep_progress(client, &assignment, Progress::SawSolution).await?;
        let Task { position, answer } = assignment.task;
        puzzles::show_solution(&house, &position.moves, answer.line)
    }

    /// Refuses anybody who is neither a teacher nor a pupil of the set.
    async fn find_assignment(
        &self,
        client: &Client,
        id: &HomeworkId,
        task_id: TaskId,
    ) -> Result<Assignment> {
        let player = client.player.as_ref().ok_or(Code::TokenRequired)?;
        let set = self.summary(id, Some(player)).await?;
        let pupil = if set.is_teacher {
            None
        } else {
            self.check_pupil(&set, player).await?;
            Some(player.clone())
        };
        let mut tasks = sql::tasks::list(&self.db, id).await?;
        let task = tasks.remove(&task_id).ok_or(Code::TaskNotFound)?;
        Ok(Assignment { set_id: id.clone(), class: set.class_id, task_id, task, pupil })
    }

    /// `set` must have been found as this player, who is then in its class if it has one.
    async fn check_pupil(&self, set: &HomeworkSummary, player: &PlayerId) -> Result<()> {
        if set.class_id.is_some() {
            return Ok(());
        }
        if !class_members::may_see_player(&self.db, Some(&set.author.id), player).await? {
            return Err(Code::OutsideClass.into());
        }
        if sql::pupils::list(&self.db, set, Some(slice::from_ref(player))).await?.is_empty() {
            return Err(Code::HomeworkNotStarted.into());
        }
        Ok(())
    }

    async fn keep_progress(
        &self,
        client: &Client,
        assignment: &Assignment,
        progress: Progress,
    ) -> Result<()> {
        let Some(pupil) = assignment.pupil.clone() else { return Ok(()) };
        // Unlike `spend`, `charge` never refuses. A pupil who has started a set can always finish
        // it.
        self.rates.disk.charge(client, limits::PUZZLE_MOVE_BYTES);
        let Assignment { set_id, class, task_id, .. } = assignment;
        sql::pupils::add_progress(&self.db, set_id.clone(), pupil.clone(), *task_id, progress)
            .await?;
        self.note_work(set_id, class.clone(), pupil);
        Ok(())
    }
}
