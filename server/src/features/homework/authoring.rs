//! What a teacher does: making a set, and changing it.

use catchme_protocol::{
    HomeworkChange, HomeworkId, HomeworkSummary, NewHomework, Player, PlayerId, PlayerKind,
    TaskSource,
};

use super::details::{DetailsChange, check_due, clean_note, clean_title};
use super::sources::Setter;
use super::sql::sets::NewSet;
use super::task::TaskId;
use super::{HomeworkSets, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::features::class_members::{self, ClassRole};

/// About what a set or a task takes on disk. It is charged to the client's allowance.
const STORED_BYTES: usize = 500;

impl HomeworkSets {
    /// Makes a set with all the tasks that `new` names, or makes nothing.
    pub(super) async fn create(
        &self,
        client: &Client,
        author: &Player,
        new: NewHomework,
    ) -> Result<HomeworkId> {
        if author.kind == PlayerKind::Pupil {
            return Err(Code::AskTeacher.into());
        }
        let setter = Setter { teacher: &author.id, class: new.class_id.as_ref() };
        self.check_teaches(setter).await?;
        let title = clean_title(&new.title)?;
        let note = clean_note(new.note)?;
        let due_at = check_due(new.due_at)?;
        let sources: Vec<_> = new.task.into_iter().chain(new.tasks).collect();
        if sources.len() > limits::TASKS_PER_HOMEWORK {
            return Err(Error::too_many("tasks", limits::TASKS_PER_HOMEWORK));
        }
        self.rates.actions.check(&author.id)?;

        let mut tasks = Vec::new();
        for source in sources {
            // The request itself has counted for the first task.
            if !tasks.is_empty() {
                self.rates.engine.check(client)?;
            }
            tasks.push(self.make_task(client, setter, source).await?);
        }
        let note_bytes = note.as_ref().map_or(0, String::len);
        self.rates.disk.spend(client, STORED_BYTES * (1 + tasks.len()) + note_bytes)?;

        let class = new.class_id;
        let author = author.id.clone();
        let set = NewSet { author, class: class.clone(), title, note, due_at, tasks };
        let id = sql::sets::add(&self.db, set).await?;
        self.note_change(&id, class);
        Ok(id)
    }

    pub(super) async fn change(
        &self,
        client: &Client,
        id: &HomeworkId,
        teacher: PlayerId,
        change: HomeworkChange,
    ) -> Result<()> {
        let change = DetailsChange::new(change)?;
        self.rates.actions.check(&teacher)?;
        if let Some(Some(note)) = &change.note {
            self.rates.disk.spend(client, note.len())?;
        }
        let class = sql::sets::change(&self.db, id.clone(), teacher, change).await?;
        self.note_change(id, class);
        Ok(())
    }

    /// Deletes the set, with everybody's work on it.
    pub(super) async fn delete(&self, id: &HomeworkId, teacher: PlayerId) -> Result<()> {
        let class = sql::sets::delete(&self.db, id.clone(), teacher).await?;
        self.note_change(id, class);
        Ok(())
    }

    pub(super) async fn add_task(
        &self,
        client: &Client,
        id: &HomeworkId,
        teacher: PlayerId,
        source: TaskSource,
    ) -> Result<()> {
        let class = self.summary_for_teacher(id, &teacher).await?.class_id;
        let setter = Setter { teacher: &teacher, class: class.as_ref() };
        let task = self.make_task(client, setter, source).await?;
        self.rates.disk.spend(client, STORED_BYTES)?;
        sql::tasks::add(&self.db, id.clone(), teacher, task).await?;
        self.note_change(id, class);
        Ok(())
    }

    /// Removes a task from the set, with everybody's work on that task.
    pub(super) async fn remove_task(
        &self,
        id: &HomeworkId,
        teacher: PlayerId,
        task_id: TaskId,
    ) -> Result<()> {
        let class = sql::tasks::remove(&self.db, id.clone(), teacher, task_id).await?;
        self.note_change(id, class);
        Ok(())
    }

    /// Removes all of a pupil's work on the set. A pupil of its class can then do it afresh, and
    /// anybody else has to start it again.
    pub(super) async fn remove_pupil(
        &self,
        id: &HomeworkId,
        teacher: PlayerId,
        pupil: PlayerId,
    ) -> Result<()> {
        let class = sql::pupils::remove(&self.db, id.clone(), teacher, pupil.clone()).await?;
        self.note_work(id, class, pupil);
        Ok(())
    }

    /// Refuses anybody but the set's teachers.
    pub(super) async fn summary_for_teacher(
        &self,
        id: &HomeworkId,
        player: &PlayerId,
    ) -> Result<HomeworkSummary> {
        let summary = self.summary(id, Some(player)).await?;
        if !summary.is_teacher {
            return Err(sql::sets::not_its_teacher(summary.class_id.as_ref()));
        }
        Ok(summary)
    }

    /// Refuses a setter who names a class that they do not teach.
    pub(super) async fn check_teaches(&self, setter: Setter<'_>) -> Result<()> {
        let Some(class) = setter.class else { return Ok(()) };
        match class_members::role_in(&self.db, class, setter.teacher).await? {
            Some(ClassRole::Teacher) => Ok(()),
            Some(ClassRole::Pupil) => Err(Code::NotTeacher.into()),
            None => Err(Code::ClassNotFound.into()),
        }
    }
}
