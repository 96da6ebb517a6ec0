//! When one of the operator's recurring arenas takes place.

use catchme_protocol::TournamentTerms;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use crate::base::error::{Error, Result};

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The number by which the operator names it. The database gives it.
    pub seq: i64,
    pub terms: TournamentTerms,
    pub first_start: ZonedDateTime,
    pub every_days: u8,
}

impl Schedule {
    /// The first start after `now`. It keeps its time of day through changes of summer time.
    pub fn start_after(&self, now: Timestamp) -> Result<ZonedDateTime> {
        let mut days: i32 = 0;
        loop {
            let start = self.first_start.checked_add(days.days()).map_err(Error::internal)?;
            if start.timestamp() > now {
                return Ok(start);
            }
            days += i32::from(self.every_days);
        }
    }
}
