//! The operator's recurring arenas. The next one is made as soon as the last is over.

use jiff::Timestamp;

use super::terms::new_header;
use super::{Tournaments, sql};
use crate::base::error::Result;

impl Tournaments {
    pub async fn keep_schedules(&self) -> Result<()> {
        let db = &self.parts.db;
        for (schedule, _) in
            sql::schedules::schedules(&db).await?.into_iter().filter(|(_, is_made)| !is_made)
        {
            let mut terms = schedule.terms.clone();
            terms.starts_at = Some(schedule.start_after(Timestamp::now())?.timestamp());
            sql::edits::add_tournament(&db, new_header(terms, None), Some(schedule.seq)).await?;
        }
        Ok(())
    }
}
