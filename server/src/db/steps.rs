//! Changing many rows without holding up the moves that wait for the same thread.

use std::time::{Duration, Instant};

use rusqlite::Params;

use super::Db;
use crate::base::error::Result;

/// One write takes no further step after this long.
const TIME_PER_WRITE: Duration = Duration::from_millis(3);

impl Db {
    /// Runs `statement` again and again, until it changes no row. Each run should change only a few.
    ///
    /// Other writes come in between, and a crash can leave a part undone. So the caller must be one that
    /// is repeated after a crash, such as an order.
    pub async fn write_in_steps<P>(&self, statement: &'static str, params: P) -> Result<()>
    where
        P: Params + Clone + Send + 'static,
    {
        loop {
            let params = params.clone();
            let is_done = self.write(move |tx| {
                let began = Instant::now();
                while tx.run(statement, params.clone())? > 0 {
                    if began.elapsed() > TIME_PER_WRITE {
                        return Ok(false);
                    }
                }
                Ok(true)
            });
            if is_done.await? {
                return Ok(());
            }
        }
    }
}
