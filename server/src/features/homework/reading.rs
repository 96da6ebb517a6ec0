//! What each reader is shown of a set.

use std::slice;

use catchme_protocol::{
    Homework, HomeworkId, HomeworkSummary, HomeworkTask, Page, PlayerId, Pupil,
};
use serde_json::{Value, json};

pub(super) use super::sql::sets::WhichSets;
use super::{HomeworkSets, sql, task};
use crate::base::changes::digest;
use crate::base::error::Result;
use crate::base::limits;
use crate::db::Window;

impl HomeworkSets {
    /// A set as `viewer` may see it. Its teachers get the answers and everybody's work. Anybody else
    /// gets no answers, and only their own work.
    pub(super) async fn view(
        &self,
        id: &HomeworkId,
        viewer: Option<&PlayerId>,
    ) -> Result<Homework> {
        self.view_of_pupils(id, viewer, None).await
    }

    pub async fn view_with_digest(
        &self,
        id: &HomeworkId,
        viewer: Option<&PlayerId>,
    ) -> Result<Homework> {
        let set = self.view(id, viewer).await?;
        Ok(Homework { digest: format!("{:x}", digest(&set)), ..set })
    }

    /// Like [`HomeworkSets::view`]. If `only` is given, a teacher gets no other pupils than those.
    pub async fn view_of_pupils(
        &self,
        id: &HomeworkId,
        viewer: Option<&PlayerId>,
        only: Option<&[PlayerId]>,
    ) -> Result<Homework> {
        let summary = self.summary(id, viewer).await?;
        let only =
            if summary.is_teacher { only } else { Some(viewer.map_or(&[][..], slice::from_ref)) };
        let mut pupils = sql::pupils::list(&self.db, &summary, only).await?;
        let tasks = self.view_tasks(id, summary.is_teacher).await?;
        hide_slips_in_withheld_tasks(&mut pupils, &tasks);
        Ok(Homework { summary, tasks, pupils, link: None, digest: String::new() })
    }

    /// A set without its tasks and its pupils. Nobody outside a class can find the class's sets.
    pub(super) async fn summary(
        &self,
        id: &HomeworkId,
        viewer: Option<&PlayerId>,
    ) -> Result<HomeworkSummary> {
        sql::sets::find_summary(&self.db, id, viewer).await
    }

    /// A page of the player's sets, the newest first.
    pub(super) async fn list(
        &self,
        player: &PlayerId,
        which: WhichSets,
        window: Window,
    ) -> Result<Page<HomeworkSummary>> {
        sql::sets::list(&self.db, player, which, window).await
    }

    /// For the download of a player's data: the sets that they have made, and their own work on the
    /// sets that they have started. `None` if there is neither.
    pub(super) async fn export(&self, player: &PlayerId) -> Result<Option<Value>> {
        let made = self.export_sets(player, WhichSets::Made).await?;
        let started = self.export_sets(player, WhichSets::Started).await?;
        if made.is_empty() && started.is_empty() {
            return Ok(None);
        }
        Ok(Some(json!({"made": made, "started": started})))
    }

    async fn export_sets(&self, player: &PlayerId, which: WhichSets) -> Result<Vec<Homework>> {
        let mut sets = Vec::new();
        let mut window = Window::first(limits::LARGEST_PAGE);
        loop {
            let page = self.list(player, which, window).await?;
            for summary in page.items {
                // A colleague's sets and other pupils' work are their data, and not the player's.
                if which == WhichSets::Started || summary.author.id == *player {
                    let own = Some(slice::from_ref(player));
                    sets.push(self.view_of_pupils(&summary.id, Some(player), own).await?);
                }
            }
            match page.next {
                Some(cursor) => window = Window::after(&cursor, window.limit)?,
                None => return Ok(sets),
            }
        }
    }

    /// A withheld task is listed with the reason, in place of its exercise.
    async fn view_tasks(&self, id: &HomeworkId, with_answers: bool) -> Result<Vec<HomeworkTask>> {
        let mut views = Vec::new();
        for (id, task) in sql::tasks::list(&self.db, id).await? {
            let view = match task.position.house(&self.db).await {
                Ok(house) => {
                    let exercise = task.into_exercise(&house, with_answers)?;
                    HomeworkTask { id, exercise: Some(exercise), withheld: None }
                }
                Err(error) if task::is_withheld(&error) => {
                    let reason = error.code.name().to_owned();
                    HomeworkTask { id, exercise: None, withheld: Some(reason) }
                }
                Err(error) => return Err(error),
            };
            views.push(view);
        }
        Ok(views)
    }
}

/// A slip is a move that the engine has called wrong, so it is withheld with its task.
fn hide_slips_in_withheld_tasks(pupils: &mut [Pupil], tasks: &[HomeworkTask]) {
    for pupil in pupils {
        for work in &mut pupil.work {
            let is_shown =
                tasks.iter().any(|task| task.id == work.task_id && task.exercise.is_some());
            if !is_shown {
                work.slips.clear();
            }
        }
    }
}
