//! The `restore` command.

use super::*;

fn replaced(server: &Server) -> Vec<PathBuf> {
    let is_replaced =
        |path: &PathBuf| word(path).contains(".replaced-") && word(path).ends_with('Z');
    files(server.folder.path()).into_iter().filter(is_replaced).collect()
}

#[tokio::test]
async fn a_restore_is_undone_by_restoring_what_it_replaced() {
    let (mut server, game, backup) = played().await;
    let before = fs::read(&backup).unwrap();
    let said = server.restore(&backup).await.unwrap();
    let kept = replaced(&server).remove(0);
    assert!(said.contains(word(&kept)), "{said}");
    assert!(!server.path("catchme.db-wal").exists() && !server.path("catchme.db-shm").exists());
    assert_eq!(moves(&mut server, &game).await, 2);
    assert!(fs::read(&backup).unwrap() == before && server.backups() == [backup]);

    server.restore(&kept).await.unwrap();
    assert_eq!(moves(&mut server, &game).await, 6);
}

#[tokio::test]
async fn each_mistake_is_refused_and_changes_nothing() {
    let (mut server, game, backup) = played().await;
    let variant = async |sql: &str| {
        let other = Server::stopped();
        fs::copy(&backup, other.db()).unwrap();
        other.change(sql).await;
        other
    };
    let newer =
        variant("INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, 1, x'00', 0)").await;
    let foreign = variant("DROP TABLE _sqlx_migrations").await;
    let lookalike = variant("UPDATE _sqlx_migrations SET checksum = x'00'").await;
    let damaged = variant("").await;
    damage(&damaged.db());
    let running = Server::process().await;
    let bytes = fs::read(&backup).unwrap();
    fs::write(server.path("short.db"), &bytes[..bytes.len() - 4096]).unwrap();
    fs::write(server.path("empty.db"), "").unwrap();
    fs::write(server.path("copy.db.partial"), &bytes).unwrap();
    fs::hard_link(server.db(), server.path("linked.db")).unwrap();

    for (file, reason) in [
        (server.path("missing.db"), "there is no such file"),
        (server.path("backups"), "it is not a file"),
        (server.path("empty.db"), "not a database of catchme-server"),
        (server.path("log"), "not a database of catchme-server"),
        (server.path("catchme.db-wal"), "not a database of catchme-server"),
        (foreign.db(), "not a database of catchme-server"),
        (lookalike.db(), "not a database of catchme-server"),
        (newer.db(), "newer version"),
        (damaged.db(), "it is damaged"),
        (server.path("short.db"), "it is damaged"),
        (server.path("copy.db.partial"), "never finished"),
        (server.db(), "the database itself"),
        (server.path("linked.db"), "the database itself"),
        (running.db(), "another server is running on it"),
    ] {
        let refusal = server.restore(&file).await.unwrap_err();
        assert!(refusal.contains(reason) && refusal.lines().count() == 1, "{file:?}: {refusal}");
    }
    assert!(running.restore(&backup).await.unwrap_err().contains("Stop it first"));
    let shell = server.sql("SELECT * FROM server").await;
    assert!(server.restore(&backup).await.unwrap_err().contains("another program has"));
    sqlx::Connection::close(shell).await.unwrap();

    assert!(files(server.folder.path()).iter().all(|it| !word(it).contains("catchme.db.re")));
    assert_eq!(moves(&mut server, &game).await, 6);
}

#[tokio::test]
async fn it_replaces_a_database_that_is_damaged_emptied_or_gone_and_keeps_its_log() {
    let harms: [fn(&Path); 4] = [
        damage,
        |db| fs::write(db, "These are somebody's notes. ".repeat(99)).unwrap(),
        |db| fs::write(db, "").unwrap(),
        |db| fs::remove_file(db).unwrap(),
    ];
    for harm in harms {
        let (mut server, game, backup) = played().await;
        harm(&server.db());
        let log = fs::read(server.path("catchme.db-wal")).unwrap();
        server.restore(&backup).await.unwrap();
        let logs: Vec<_> = files(server.folder.path())
            .into_iter()
            .filter(|it| word(it).ends_with("-wal"))
            .collect();
        assert!(logs.len() == 1 && word(&logs[0]).contains(".replaced-"), "{logs:?}");
        assert!(fs::read(&logs[0]).unwrap() == log);
        assert_eq!(moves(&mut server, &game).await, 2);
    }
}

#[tokio::test]
async fn a_database_behind_a_link_is_replaced_where_it_is() {
    let (mut server, game, backup) = played().await;
    let linked = Server::stopped();
    std::os::unix::fs::symlink(server.db(), linked.db()).unwrap();
    linked.restore(&backup).await.unwrap();
    assert!(linked.db().is_symlink());
    assert_eq!(moves(&mut server, &game).await, 2);
}

#[tokio::test]
async fn a_crash_before_the_copy_is_checked_changes_nothing() {
    let (mut server, game, backup) = played().await;
    let partial = server.path("catchme.db.restore-partial");
    fs::write(&partial, "half").unwrap();
    assert_eq!(moves(&mut server, &game).await, 6);
    assert!(!partial.exists());
    fs::write(&partial, "half").unwrap();
    server.restore(&backup).await.unwrap();
    assert_eq!(moves(&mut server, &game).await, 2);
}

/// The files are laid out as a crash after each rename would leave them.
#[tokio::test]
async fn after_a_later_crash_the_next_start_or_restore_finishes_it() {
    for (moved, tries_again) in [(0, false), (1, false), (2, false), (1, true)] {
        let (mut server, game, backup) = played().await;
        let ready = server.path("catchme.db.restore-ready");
        fs::copy(&backup, &ready).unwrap();
        fs::File::open(&ready).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let kept = server.path("catchme.db.replaced-19700101T000000.000Z");
        for part in &["", "-wal"][..moved] {
            let from = server.path(&format!("catchme.db{part}"));
            fs::rename(from, format!("{}{part}", word(&kept))).unwrap();
        }
        assert!(server.operate(&["backup"]).await.unwrap_err().contains("start this server"));
        if tries_again {
            assert!(server.restore(&backup).await.unwrap().contains(word(&kept)));
        }
        assert_eq!(moves(&mut server, &game).await, 2);
        server.restore(&kept).await.unwrap();
        assert_eq!(moves(&mut server, &game).await, 6);
    }
}
