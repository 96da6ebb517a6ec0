//! Making backups, on request and on a schedule.

use std::process::Stdio;

use super::*;

#[tokio::test]
async fn the_newest_are_kept_and_nothing_else_in_the_folder_is_touched() {
    let (server, neighbour) = (Server::process().await, Server::process().await);
    assert_eq!(server.count("SELECT count(backed_up_at) FROM server").await, 0);
    let first = server.back_up(&[]).await;
    assert_eq!(server.count("SELECT count(backed_up_at) FROM server").await, 1);
    let shared = server.path("backups");
    let mut expected = vec![
        neighbour.back_up(&["--backup-dir", word(&shared)]).await,
        server.back_up(&[word(&shared.join("catchme-monday.db"))]).await,
        first.with_extension("saved.db"),
    ];
    fs::copy(&first, &expected[2]).unwrap();
    // What a backup leaves if it is killed.
    let prefix = word(&first).rsplit_once('-').unwrap().0;
    fs::write(format!("{prefix}-next.partial"), "half").unwrap();

    server.back_up(&["--backup-keep", "2"]).await;
    assert!(first.exists());
    for _ in 0..2 {
        expected.push(server.back_up(&["--backup-keep", "2"]).await);
    }
    expected.sort();
    assert_eq!(server.backups(), expected);
    assert!(server.operate(&["backup", "--backup-keep", "0"]).await.is_err());
}

#[tokio::test]
async fn backups_at_the_same_time_take_turns() {
    let server = Server::process().await;
    let made = futures_util::future::join_all((0..4).map(|_| server.back_up(&[]))).await;
    assert_eq!(server.backups().len(), 4);
    for backup in made {
        Server::stopped().restore(&backup).await.unwrap();
    }
}

#[tokio::test]
async fn those_from_a_clock_that_was_ahead_do_not_crowd_out_new_ones() {
    let server = Server::process().await;
    age(&server.back_up(&[]).await, -1000);
    let keep = ["--backup-keep", "2"];
    let made = [server.back_up(&keep).await, server.back_up(&keep).await];
    assert_eq!(server.backups(), made);
}

#[tokio::test]
async fn a_copy_that_fails_its_check_gets_no_name_and_deletes_nothing() {
    let server = Server::process().await;
    let good = server.back_up(&[]).await;
    // The index no longer matches its rows, which only the check notices.
    let spoil = "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2); CREATE INDEX i ON t (a);
        PRAGMA writable_schema = ON;
        UPDATE sqlite_schema SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i';
        UPDATE server SET backed_up_at = NULL";
    server.change(spoil).await;
    let named = server.path("backups/named.db");
    for words in [["backup", "--backup-keep=1"], ["backup", word(&named)]] {
        let refusal = server.operate(&words).await.unwrap_err();
        assert!(refusal.contains("the copy is damaged"), "{refusal}");
    }
    assert_eq!(server.backups(), [good]);
    assert_eq!(server.count("SELECT count(backed_up_at) FROM server").await, 0);
}

#[tokio::test]
async fn a_backup_that_would_fill_the_disk_is_not_begun() {
    let mut server = Server::process().await;
    let good = server.back_up(&[]).await;
    server.stop().await;
    server.change("PRAGMA wal_checkpoint(TRUNCATE)").await;
    // A sparse file as large as the disk, with a header that counts its pages.
    let file = fs::File::options().read(true).write(true).open(server.db()).unwrap();
    let mut page_bytes = [0; 2];
    file.read_exact_at(&mut page_bytes, 16).unwrap();
    let page_bytes = u64::from(u16::from_be_bytes(page_bytes));
    let pages = (fs4::total_space(server.db()).unwrap() / page_bytes).min(0xF000_0000);
    file.set_len(pages * page_bytes).unwrap();
    file.write_all_at(&(pages as u32).to_be_bytes(), 28).unwrap();
    let refusal = server.operate(&["backup", "--backup-keep=1"]).await.unwrap_err();
    assert!(refusal.contains("MB free") && refusal.contains("room for games"), "{refusal}");
    assert_eq!(server.backups(), [good]);
}

#[tokio::test]
async fn a_place_that_cannot_be_written_is_named() {
    let server = Server::process().await;
    let (missing, log) = (server.path("missing/copy.db"), server.path("log"));
    let refusal = server.operate(&["backup", word(&missing)]).await.unwrap_err();
    assert_eq!(
        refusal,
        format!("Cannot back up to {}: its folder does not exist.", word(&missing))
    );
    let refusal = server.operate(&["backup", "--backup-dir", word(&log)]).await.unwrap_err();
    assert_eq!(refusal, format!("Cannot back up to {}: it is not a folder.", word(&log)));
}

#[tokio::test]
async fn the_schedule_goes_by_the_age_of_the_last_backup() {
    let mut server = Server::stopped();
    let mut restart_until = async |line: &str, times: usize| {
        server.stop().await;
        server.spawn(&["--backup-every", "6"]).await;
        eventually(async || server.log().matches(line).count() == times).await;
        assert_eq!(server.count("SELECT count(backed_up_at) FROM server").await, 1);
        server.backups()
    };
    let recent = age(&restart_until("wrote a backup", 1).await[0], 5);
    assert_eq!(restart_until("no backup is due", 1).await, [recent.as_path()]);
    age(&recent, 7);
    assert_eq!(restart_until("wrote a backup", 2).await.len(), 2);
}

#[tokio::test]
async fn a_scheduled_backup_that_fails_is_logged_and_games_go_on() {
    let mut server = Server::stopped();
    fs::write(server.path("backups"), "in the way").unwrap();
    server.spawn(&["--backup-every", "1"]).await;
    eventually(async || server.log().contains("it is not a folder")).await;
    assert_eq!(Game::start(&server, json!({})).await.play(&CLASSIC).await["version"], 11);
}

#[tokio::test]
async fn the_plain_program_backs_up_daily_and_says_where_its_data_is() {
    let server = Server::stopped();
    let folder = server.folder.path().canonicalize().unwrap();
    let run_until = async |line: &str| {
        let mut plain = command();
        plain.current_dir(&folder).args(["--listen=127.0.0.1:0", "--house-stock=0"]);
        plain.env("RUST_LOG", "debug").stdout(Stdio::piped());
        plain.stderr(fs::File::create(server.path("log")).unwrap());
        let mut process = plain.spawn().unwrap();
        eventually(async || server.log().contains(line)).await;
        process.start_kill().unwrap();
        String::from_utf8(process.wait_with_output().await.unwrap().stdout).unwrap()
    };
    let printed = run_until("wrote a backup").await;
    let (first, rest) = printed.split_once('\n').unwrap();
    assert!(first.starts_with("listening on http://127.0.0.1:"), "{first}");
    let folder = word(&folder);
    let places = format!(
        "The database is {folder}/catchme.db\nBackups are made every 24 hours, in {folder}/backups\n"
    );
    assert_eq!(rest, places);

    let recent = age(&server.backups()[0], 23);
    run_until("no backup is due").await;
    age(&recent, 25);
    run_until("wrote a backup").await;
    assert_eq!(server.backups().len(), 2);
}

#[tokio::test]
async fn a_deleted_player_is_in_no_backup_after_fourteen_days() {
    let mut server = Server::process().await;
    let leaver = server.account("Quagga").await;
    server.back_up(&[]).await;
    leaver.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    let has_name =
        |backup: &PathBuf| fs::read(backup).unwrap().windows(6).any(|it| it == b"Quagga");
    server.stop().await;
    for day in 1..=14 {
        assert!(server.backups().iter().any(has_name));
        for (older, backup) in server.backups().iter().rev().enumerate() {
            age(backup, 24 * (older as i64 + 1));
        }
        let mut config = catchme_server::Config::new(server.db());
        config.house_stock = 0;
        server.change("UPDATE server SET backed_up_at = NULL").await;
        server.run_here(config).await;
        eventually(async || server.count("SELECT count(backed_up_at) FROM server").await == 1)
            .await;
        server.stop().await;
        assert_eq!(server.backups().len(), (day + 1).min(14));
    }
    assert!(!server.backups().iter().any(has_name));
}
