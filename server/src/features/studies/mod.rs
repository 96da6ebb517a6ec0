//! Studies: saved trees of moves in one house, with comments and marks.
//!
//! Whoever has a study's link can read it, and only its author can change it. A change names the
//! version that it was made to, so two tabs never overwrite each other.
//!
//! | A study | Is read by |
//! |---|---|
//! | That a pupil made | The pupil's class, and moderators once it has been reported |
//! | That is hidden, or whose author is banned | Its author and moderators |
//!
//! Other features read one with [`find_study`], which needs only the database and keeps to that table.

mod routes;
mod sql;
mod stored_marks;

use std::collections::HashSet;
use std::sync::Arc;

use catchme_protocol::{
    NewStudy, Page, PlayerId, STUDY_TITLE_CHARS, Study, StudyChange, StudyId, StudyPosition,
    StudySummary, clean_positions,
};
use catchme_rules::House;
use serde_json::json;

pub use self::routes::routes;
use self::sql::changes::Content;
pub use self::sql::changes::set_hidden;
pub use self::sql::player_data::player_tables;
pub use self::sql::{check_exists, check_same_class, find_study, find_summary};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::rates::Rates;
use crate::base::{limits, names};
use crate::db::{Db, Window};
use crate::features::{houses, moderation_log};

/// All the studies on the site. It keeps nothing in memory.
pub struct Studies {
    db: Arc<Db>,
    rates: Arc<Rates>,
}

impl Studies {
    pub fn new(db: Arc<Db>, rates: Arc<Rates>) -> Studies {
        Studies { db, rates }
    }

    /// See [`find_study`].
    pub async fn find(&self, viewer: Option<&PlayerId>, id: &StudyId) -> Result<Study> {
        find_study(&self.db, viewer, id).await
    }

    async fn list(&self, author: &PlayerId, window: Window) -> Result<Page<StudySummary>> {
        sql::list_summaries(&self.db, author, window).await
    }

    async fn create(&self, client: &Client, author: PlayerId, new: NewStudy) -> Result<Study> {
        self.rates.study_saves.check(client)?;
        let house = houses::find_house(&self.db, &new.house_id).await?;
        let (title, positions) = clean(&house.plan, &new.title, new.positions)?;
        self.check_may_write(&author, &[], &positions).await?;

        let content = Content::new(&house.plan, title, &positions);
        let bytes = content.bytes() + 2 * limits::ROW_BYTES;
        self.rates.disk_for_studies.check(client, bytes)?;
        let id = sql::changes::add(&self.db, author.clone(), new.house_id, content).await?;
        self.rates.disk_for_studies.charge(client, bytes);
        self.find(Some(&author), &id).await
    }

    /// Returns the study as this change left it, even if another change has followed since.
    async fn change(
        &self,
        client: &Client,
        author: PlayerId,
        id: StudyId,
        change: StudyChange,
    ) -> Result<Study> {
        self.rates.study_saves.check(client)?;
        let old = self.find(Some(&author), &id).await?;
        if old.author.id != author {
            return Err(Code::NotYourStudy.into());
        }
        check_changeable(old.hidden, old.version, change.version)?;
        let house = houses::find_house(&self.db, &old.house_id).await?;
        let (title, positions) = clean(&house.plan, &change.title, change.positions)?;
        if title == old.title && positions == old.positions {
            return Ok(old);
        }
        self.check_may_write(&author, &old.positions, &positions).await?;

        // A study is saved again and again while its author types, so only its growth is charged.
        // Somebody whose allowance is spent can still make a study smaller.
        let content = Content::new(&house.plan, title.clone(), &positions);
        let old_bytes = Content::new(&house.plan, old.title, &old.positions).bytes();
        let growth = content.bytes().saturating_sub(old_bytes);
        if growth > 0 {
            self.rates.disk_for_studies.check(client, growth)?;
        }
        let changed_at = sql::changes::replace(&self.db, author, id, old.version, content).await?;
        self.rates.disk_for_studies.charge(client, growth);
        Ok(Study { title, positions, version: old.version + 1, changed_at, ..old })
    }

    async fn delete(&self, author: PlayerId, id: StudyId) -> Result<()> {
        // Somebody who may not read the study is told that there is none.
        find_summary(&self.db, Some(&author), &id).await?;
        sql::changes::delete(&self.db, author, id).await
    }

    /// Refuses new comments from a silenced player. They can still move, mark and remove comments.
    async fn check_may_write(
        &self,
        author: &PlayerId,
        old: &[StudyPosition],
        new: &[StudyPosition],
    ) -> Result<()> {
        let old_comments: HashSet<_> = old.iter().filter_map(|it| it.comment.as_ref()).collect();
        let mut comments = new.iter().filter_map(|position| position.comment.as_ref());
        if comments.any(|comment| !old_comments.contains(comment)) {
            moderation_log::check_unsilenced(&self.db, author).await?;
        }
        Ok(())
    }
}

/// The title and the positions, as readers get them.
fn clean(
    plan: &House,
    title: &str,
    positions: Vec<StudyPosition>,
) -> Result<(String, Vec<StudyPosition>)> {
    let title = names::clean(title, STUDY_TITLE_CHARS)
        .map_err(|_| Code::BadStudy.with(json!({"why": "title", "limit": STUDY_TITLE_CHARS})))?;
    Ok((title, clean_positions(plan, positions)?))
}

/// Refuses a change to a hidden study, and one that was made to another version than the stored one.
fn check_changeable(is_hidden: bool, stored_version: u32, changed_version: u32) -> Result<()> {
    if is_hidden {
        return Err(Code::StudyHidden.into());
    }
    if changed_version != stored_version {
        return Err(Code::StaleStudy.with(json!({"version": stored_version})));
    }
    Ok(())
}
