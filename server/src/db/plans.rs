//! SQLite's plans for queries.

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use sqlx::SqliteConnection;

/// Has SQLite plan each statement once, whatever its parameters are.
///
/// Otherwise it compiles a statement with `LIMIT ?` again at every use, which often costs more than
/// running it. In return, a query must spell out the condition of a partial index that it needs.
pub fn keep_plans(db: &Connection) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(())
}

/// [`keep_plans`] for a connection of sqlx's, which has no such setting.
#[allow(unsafe_code)]
pub async fn keep_readers_plans(reader: &mut SqliteConnection) -> sqlx::Result<()> {
    let mut locked = reader.lock_handle().await?;
    // SAFETY: The handle is open, and sqlx's thread leaves it alone while it is locked. The borrowing
    // `Connection` is dropped before the lock, and does not close the handle.
    let borrowed = unsafe { Connection::from_handle(locked.as_raw_handle().as_ptr()) };
    borrowed
        .and_then(|db| keep_plans(&db))
        .map_err(|error| sqlx::Error::Configuration(error.into()))
}

#[cfg(test)]
impl super::Db {
    /// A new database, which lasts as long as its folder.
    pub async fn temporary() -> (super::Db, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let config = crate::base::config::Config::new(folder.path().join("catchme.db"));
        let backups = super::Backups::new(&config.db, &config.backups);
        let (db, _) = Self::open(&config.db, super::Access::Server, &backups).await.unwrap();
        (db, folder)
    }

    /// How SQLite would run the query, with a step on each line.
    pub async fn plan(&self, query: &str) -> String {
        let explain = sqlx::AssertSqlSafe(format!("EXPLAIN QUERY PLAN {query}"));
        let steps: Vec<(i64, i64, i64, String)> =
            sqlx::query_as(explain).fetch_all(&self.reader).await.unwrap();
        steps.into_iter().map(|(.., step)| step + "\n").collect()
    }
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus;

    use super::*;

    #[test]
    fn a_statement_with_a_limit_is_compiled_only_once() {
        let db = Connection::open_in_memory().unwrap();
        let times_compiled_again = || {
            let mut statement = db.prepare("SELECT name FROM sqlite_schema LIMIT ?").unwrap();
            for _ in 0..3 {
                statement.exists([30]).unwrap();
                // Each cache of statements does this.
                statement.clear_bindings();
            }
            statement.get_status(StatementStatus::RePrepare)
        };
        assert_eq!(times_compiled_again(), 3);
        keep_plans(&db).unwrap();
        assert_eq!(times_compiled_again(), 0);
    }
}
