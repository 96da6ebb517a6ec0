//! The operator's recurring arenas. The next one is made as soon as the last is over.

use jiff::Timestamp;

use super::terms::new_header;
use super::{Tournaments, sql};
use crate::base::error::Result;

impl Tournaments {
    pub async fn make_scheduled_arenas(&self) -> Result<()> {
        let db = &self.parts.db;
        for schedule in sql::schedules::schedules_without_arena(db).await? {
            let mut terms = schedule.terms.clone();
            terms.starts_at = Some(schedule.start_after(Timestamp::now())?.timestamp());
            sql::edits::add_tournament(&db, new_header(terms, None), Some(schedule.seq)).await?;
        }
        Ok(())
    }
}
