//! The backup that comes before a migration.

use super::*;

const SCHEMA: &str = "SELECT max(version) FROM _sqlx_migrations";

fn first_release() -> Server {
    let server = Server::stopped();
    fs::write(server.db(), fs::read(FIRST_RELEASE).unwrap()).unwrap();
    server
}

#[tokio::test]
async fn an_old_database_is_backed_up_once_and_that_backup_restores() {
    let mut server = first_release();
    server.spawn(&[]).await;
    assert_eq!(server.count("SELECT count(backed_up_at) FROM server").await, 1);
    server.restart().await;
    let [backup] = &server.backups()[..] else { panic!("{:?}", server.backups()) };
    assert!(word(backup).ends_with("-before-upgrade-from-1.db"));
    server.back_up(&["--backup-keep=1"]).await;
    assert!(backup.exists());

    let mut other = Server::stopped();
    assert!(other.restore(backup).await.unwrap().contains("from an older version"));
    other.spawn(&[]).await;
    for sql in [SCHEMA, "SELECT count(*) FROM moves"] {
        assert_eq!(other.count(sql).await, server.count(sql).await);
    }
}

#[tokio::test]
async fn a_new_database_needs_no_backup_and_one_to_be_rebuilt_does() {
    let mut server = Server::process().await;
    server.restart().await;
    assert!(!server.path("backups").exists());
    server.change("PRAGMA user_version = 0").await;
    server.restart().await;
    assert_eq!(server.backups().len(), 1);
}

#[tokio::test]
async fn without_a_backup_nothing_is_migrated() {
    let mut server = first_release();
    fs::write(server.path("backups"), "in the way").unwrap();
    let refusal = refusal_to_start(&server).await;
    assert!(
        refusal.contains("it is not a folder") && refusal.contains("--backup-dir"),
        "{refusal}"
    );
    assert_eq!(server.count(SCHEMA).await, 1);
    let elsewhere = server.path("elsewhere");
    server.spawn(&["--backup-dir", word(&elsewhere)]).await;
    assert_eq!(files(&elsewhere).len(), 1);
}

#[tokio::test]
async fn an_upgrade_that_fails_at_every_start_keeps_one_backup_of_each_state() {
    let server = first_release();
    // The second migration succeeds, and the third finds this in its way.
    server.change("CREATE TABLE subscriptions (x)").await;
    for _ in 0..4 {
        assert!(refusal_to_start(&server).await.contains("already exists"));
    }
    let backups = server.backups();
    let schemas: Vec<_> = backups.iter().map(|it| word(it).rsplit('-').next().unwrap()).collect();
    assert_eq!(schemas, ["1.db", "2.db"]);
}

#[tokio::test]
async fn it_goes_after_thirty_days_even_without_a_schedule() {
    let mut server = first_release();
    server.spawn(&[]).await;
    let young = age(&server.backups()[0], 29 * 24);
    let regular = age(&server.back_up(&[]).await, 100 * 24);
    age(&young, 31 * 24);
    server.restart().await;
    eventually(async || server.backups() == [regular.as_path()]).await;
}
