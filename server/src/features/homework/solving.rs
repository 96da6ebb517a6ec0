//! Doing homework. An author can try their own, and nothing is kept of that.

use catchme_protocol::{Judgement, PlayerId, Slip, WallId};

use super::sql::NewTask;
use super::sql::pupils::Deed;
use super::{HomeworkSets, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::features::puzzles::shown;

/// A task that somebody may work on.
struct Assignment {
    id: i64,
    task: NewTask,
    /// `None` for its author.
    pupil: Option<PlayerId>,
}

impl HomeworkSets {
    /// From now on the set's author sees this player's work, under `name`.
    pub async fn start(
        &self,
        client: &Client,
        id: &str,
        player: PlayerId,
        name: &str,
    ) -> Result<()> {
        let name = Name::new(name)?.text;
        self.rates.games.check(&player)?;
        self.rates.disk.spend(client, limits::ROW_BYTES + name.len())?;
        sql::pupils::add_pupil(&self.db, id.to_owned(), player, name).await
    }

    /// Judges the last of `moves`, and keeps a wrong move or a win.
    pub async fn play(
        &self,
        client: &Client,
        id: &str,
        task_id: i64,
        moves: &[WallId],
    ) -> Result<Judgement> {
        let assignment = self.assignment(client, id, task_id).await?;
        let task = &assignment.task;
        let house = self.open_house(&task.house_id, task.is_puzzle).await?;
        let judgement = self.puzzles.judge.judge(client, &house, &task.moves, moves).await?;
        // It may have been sealed during the search.
        self.open_house(&task.house_id, task.is_puzzle).await?;
        if judgement.is_won() {
            self.note(client, &assignment, Deed::Won).await?;
        } else if let Some(slip) = Slip::ending(moves).filter(|_| !judgement.correct) {
            self.note(client, &assignment, Deed::Slipped(slip)).await?;
        }
        Ok(judgement)
    }

    /// The whole solution. Unless the pupil has already won, the author sees that they looked.
    pub async fn reveal(&self, client: &Client, id: &str, task_id: i64) -> Result<Judgement> {
        let assignment = self.assignment(client, id, task_id).await?;
        let task = &assignment.task;
        let house = self.open_house(&task.house_id, task.is_puzzle).await?;
        self.note(client, &assignment, Deed::Looked).await?;
        shown(&house, &task.moves, task.answer.line.clone())
    }

    async fn assignment(&self, client: &Client, id: &str, task_id: i64) -> Result<Assignment> {
        let player = client.player.clone().ok_or(Code::TokenRequired)?;
        let is_author = sql::homework(&self.db, id, None).await?.author.id == *player;
        if !is_author && sql::pupils::pupils(&self.db, id, Some(&player)).await?.is_empty() {
            return Err(Code::HomeworkNotStarted.into());
        }
        let found =
            sql::homework_tasks(&self.db, id).await?.into_iter().find(|it| it.id == task_id);
        let task = found.ok_or(Code::TaskNotFound)?.task;
        Ok(Assignment { id: task_id, task, pupil: (!is_author).then_some(player) })
    }

    async fn note(&self, client: &Client, assignment: &Assignment, deed: Deed) -> Result<()> {
        let Some(pupil) = assignment.pupil.clone() else { return Ok(()) };
        // A pupil who has started a set can always finish it.
        self.rates.disk.charge(client, limits::DEED_BYTES);
        sql::pupils::add_deed(&self.db, pupil, assignment.id, deed).await
    }
}
