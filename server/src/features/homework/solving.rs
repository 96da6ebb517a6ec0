//! What a pupil does: starting a set, and moving in its tasks. An author can try their own tasks
//! too, and nothing is kept of that.

use catchme_protocol::{HomeworkId, Judgement, PlayerId, Slip, WallId};

use super::sql::pupils::Progress;
use super::task::{Task, TaskId};
use super::{HomeworkSets, sql};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::features::puzzles;

/// A task, and who is working on it.
struct Assignment {
    set_id: HomeworkId,
    task_id: TaskId,
    task: Task,
    /// `None` if it is the set's author.
    pupil: Option<PlayerId>,
}

impl HomeworkSets {
    /// Makes the player a pupil of the set, or changes their name in it. From now on, the set's
    /// author sees their work under that name.
    pub(super) async fn start(
        &self,
        client: &Client,
        id: &HomeworkId,
        player: PlayerId,
        name: &str,
    ) -> Result<()> {
        let name = Name::new(name)?.text;
        self.rates.actions.check(&player)?;
        self.rates.disk.spend(client, limits::ROW_BYTES + name.len())?;
        sql::pupils::add_or_rename(&self.db, id.clone(), player.clone(), name).await?;
        self.db.changes().note([Subject::Pupil(id.clone(), player)]);
        Ok(())
    }

    /// Judges the last of `moves`. A wrong move or a win is kept for the set's author.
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

    /// Shows the whole solution. Unless the pupil has already won, the author sees that they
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

    /// Refuses anybody who is neither the set's author nor one of its pupils.
    async fn find_assignment(
        &self,
        client: &Client,
        id: &HomeworkId,
        task_id: TaskId,
    ) -> Result<Assignment> {
        let player = client.player.as_ref().ok_or(Code::TokenRequired)?;
        let pupil = if self.summary(id).await?.author.id == *player {
            None
        } else if sql::pupils::find(&self.db, id, player).await?.is_some() {
            Some(player.clone())
        } else {
            return Err(Code::HomeworkNotStarted.into());
        };
        let mut tasks = sql::tasks::list(&self.db, id).await?;
        let task = tasks.remove(&task_id).ok_or(Code::TaskNotFound)?;
        Ok(Assignment { set_id: id.clone(), task_id, task, pupil })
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
        sql::pupils::add_progress(&self.db, pupil.clone(), assignment.task_id, progress).await?;
        self.db.changes().note([Subject::Pupil(assignment.set_id.clone(), pupil)]);
        Ok(())
    }
}
