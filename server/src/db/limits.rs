//! Keeping a player within a limit on how many of something they may have.

use rusqlite::Params;

use super::{Tx, Written};
use crate::base::error::Error;

impl Tx<'_> {
    /// Call this before adding a row. It refuses with `too_many` if the query `count` finds `limit` rows
    /// already. `what` tells the client which limit that is.
    pub fn check_below_limit(
        &self,
        count: &str,
        params: impl Params,
        what: &str,
        limit: usize,
    ) -> Written<()> {
        let (rows,): (u32,) = self.row(count, params)?.unwrap_or_default();
        if rows as usize >= limit {
            return Err(Error::too_many(what, limit).into());
        }
        Ok(())
    }
}
