//! The database migrations of `catchme-server`. A released one is never edited.

/// Every SQLite migration, in order.
pub static SQLITE: sqlx::migrate::Migrator = sqlx_macros::migrate!("./sqlite");
