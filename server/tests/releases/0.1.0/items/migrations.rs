//! `catchme-migrations`.

use catchme_migrations::SQLITE;
use sqlx::migrate::Migrator;

const _: fn() -> &'static Migrator = || &SQLITE;
