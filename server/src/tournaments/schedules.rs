//! The operator's recurring arenas. The next one is made as soon as the last is over.

use jiff::Timestamp;

use super::Tournaments;
use super::terms::new_header;
use crate::base::error::Result;

impl Tournaments {
    pub async fn keep_schedules(&self) -> Result<()> {
        let store = &self.parts.store;
        for (schedule, _) in store.schedules().await?.into_iter().filter(|(_, is_made)| !is_made) {
            let mut terms = schedule.terms.clone();
            terms.starts_at = Some(schedule.start_after(Timestamp::now())?.timestamp());
            store.add_tournament(new_header(terms, None), Some(schedule.seq)).await?;
        }
        Ok(())
    }
}
