//! These make up batches by hand, which no client can.

use tempfile::TempDir;

use super::*;

fn writer() -> (Writer, TempDir) {
    let folder = TempDir::new().unwrap();
    let open = || Connection::open(folder.path().join("catchme.db")).unwrap();
    // As in a server, migrations have a connection of their own. Renaming a table opens the temporary
    // database, which would then be locked during the writer's first checkpoint.
    let migrating = open();
    for migration in catchme_migrations::SQLITE.iter() {
        migrating.execute_batch(migration.sql.as_str()).unwrap();
    }
    drop(migrating);
    let db = open();
    db.execute_batch("CREATE TABLE notes (n INTEGER CHECK (n > 0))").unwrap();
    (Writer::new(db, Arc::default()), folder)
}

/// Commits one batch, in which each write stores a list of numbers. Returns their refusals.
async fn commit(writer: &Writer, lists: &[&'static [i64]]) -> Vec<Option<Code>> {
    let mut writes = Vec::new();
    let mut results = Vec::new();
    for &list in lists {
        let store = move |tx: &Tx| {
            for &n in list {
                assert_ne!(n, 13, "on purpose");
                tx.run("INSERT INTO notes VALUES (?)", [n])?;
            }
            Ok(())
        };
        let (Task::Write(write), pending) = task(move |tx| tx.alone(store)) else { unreachable!() };
        writes.push(write);
        results.push(pending);
    }
    writer.commit(writes);
    let results = futures_util::future::join_all(results).await;
    results.into_iter().map(|result| result.err().map(|error| error.code)).collect()
}

fn select(writer: &Writer, sql: &str) -> Vec<(i64,)> {
    Tx { db: &writer.db, now: 0 }.rows(sql, ()).unwrap()
}

#[tokio::test]
async fn a_bad_write_is_undone_whole_and_fails_no_other_in_its_batch() {
    let (writer, _folder) = writer();
    assert_eq!(
        commit(&writer, &[&[1], &[2, 0], &[3, 13], &[4]]).await,
        [None, Some(Code::StorageUnavailable), Some(Code::Internal), None]
    );
    assert_eq!(select(&writer, "SELECT n FROM notes"), [(1,), (4,)]);
    assert!(!writer.failing.load(Ordering::Relaxed));
}

#[tokio::test]
async fn a_bad_statement_is_undone_whole_without_a_savepoint() {
    let (writer, _folder) = writer();
    let statements = ["INSERT INTO notes VALUES (1), (0)", "INSERT INTO notes VALUES (2)"];
    let (writes, results): (_, Vec<_>) = statements
        .into_iter()
        .map(|sql| match task(move |tx| tx.attempt(|tx| Ok(tx.run(sql, ())?))) {
            (Task::Write(write), pending) => (write, pending),
            _ => unreachable!(),
        })
        .unzip();
    writer.commit(writes);
    let results = futures_util::future::join_all(results).await;
    assert!(results[0].is_err() && results[1].is_ok());
    assert_eq!(select(&writer, "SELECT n FROM notes"), [(2,)]);
}

#[tokio::test]
async fn the_commit_that_ends_an_outage_also_records_it() {
    let (writer, _folder) = writer();
    writer
        .db
        .execute_batch("INSERT INTO uptimes VALUES (1, 5, 5, 7); PRAGMA query_only = 1")
        .unwrap();
    assert_eq!(commit(&writer, &[&[1], &[2]]).await, [Some(Code::StorageUnavailable); 2]);
    assert!(writer.failing.load(Ordering::Relaxed));

    writer.db.execute_batch("PRAGMA query_only = 0").unwrap();
    assert_eq!(commit(&writer, &[&[3]]).await, [None]);
    assert!(!writer.failing.load(Ordering::Relaxed));
    assert_eq!(select(&writer, "SELECT down_since FROM uptimes"), [(5,), (7,)]);
}

#[test]
fn the_log_starts_again_instead_of_growing() {
    let (Writer { db, .. }, folder) = writer();
    let settings = "PRAGMA page_size = 512; VACUUM; PRAGMA journal_mode = WAL;
        PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = OFF";
    db.execute_batch(settings).unwrap();
    let mut checkpoints = Checkpoints::new(&folder.path().join("catchme.db")).unwrap();
    let log_pages = || db.query_row("PRAGMA wal_checkpoint(NOOP)", (), |row| row.get(1)).unwrap();
    let (mut before, mut written): (i64, i64) = (0, 0);
    while log_pages() >= before {
        assert!(written < 10_000, "the log is still growing");
        before = log_pages();
        db.execute_batch("INSERT INTO notes VALUES (zeroblob(100000))").unwrap();
        checkpoints.tend(&db).unwrap();
        written += 1;
    }
    checkpoints.wait();
    assert!(before >= 48_000 && emptying::cut_log(&db).unwrap());
    assert_eq!(folder.path().join("catchme.db-wal").metadata().unwrap().len(), 0);
}
