//! Backups, and restoring them.

mod losses;
mod restoring;
mod rotation;
mod upgrades;

use std::fs;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use crate::support::*;

const FIRST_RELEASE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.1.0/catchme.sqlite");

/// What is in `folder`, in order of name. Nothing, if there is no such folder.
fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn word(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Renames a backup as if it had been made that many hours ago.
fn age(backup: &Path, hours: i64) -> PathBuf {
    let then = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(hours);
    let stamp = then.strftime("%Y%m%dT%H%M%S%.3fZ").to_string();
    let name = backup.file_name().unwrap().to_str().unwrap();
    let aged = backup.with_file_name(
        name.replace(name.split(['-']).nth(2).unwrap().trim_end_matches(".db"), &stamp),
    );
    fs::rename(backup, &aged).unwrap();
    aged
}

/// Overwrites the second half of a database, and leaves its header and its schema.
fn damage(path: &Path) {
    let file = fs::File::options().write(true).open(path).unwrap();
    let half = file.metadata().unwrap().len() / 2;
    file.write_all_at(&vec![0xAA; half as usize], half).unwrap();
}

impl Server {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn backups(&self) -> Vec<PathBuf> {
        files(&self.path("backups"))
    }

    /// Runs `backup` with these words, and returns the file that it names.
    async fn back_up(&self, words: &[&str]) -> PathBuf {
        let said = self.operate(&[&["backup"], words].concat()).await.unwrap();
        said.strip_prefix("Backed up to ").unwrap().strip_suffix('.').unwrap().into()
    }

    async fn restore(&self, backup: &Path) -> Result<String, String> {
        self.operate(&["restore", word(backup)]).await
    }

    /// Runs `sql`, and has closed the database by the time it returns.
    async fn change(&self, sql: &str) {
        sqlx::Connection::close(self.sql(sql).await).await.unwrap();
    }
}

/// A killed server whose game has six moves, and a backup from when it had two.
async fn played() -> (Server, String, PathBuf) {
    let mut server = Server::process().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&CLASSIC[..2]).await;
    let backup = server.back_up(&[]).await;
    game.play(&CLASSIC[2..6]).await;
    server.stop().await;
    assert!(server.path("catchme.db-wal").metadata().unwrap().len() > 0);
    (server, game.id, backup)
}

/// Starts the server for long enough to count the game's moves.
async fn moves(server: &mut Server, game_id: &str) -> usize {
    server.spawn(&[]).await;
    let game = server.get(&format!("/games/{game_id}")).await;
    server.stop().await;
    game["moves"].as_array().unwrap().len()
}

/// What the server says beside its log, whose lines begin with the date.
async fn refusal_to_start(server: &Server) -> String {
    let db = format!("--db={}", word(&server.db()));
    let log = Machine::try_start(&["--listen=127.0.0.1:0", &db]).await.err().expect("a refusal");
    log.lines().find(|line| !line.starts_with(char::is_numeric)).unwrap().to_owned()
}

/// Root gives the folder to another user first. Anybody else is the server's user already.
#[tokio::test]
async fn whatever_a_command_leaves_belongs_to_the_servers_user() {
    let mut server = Server::process().await;
    server.stop().await;
    let folder = server.folder.path().to_owned();
    if rustix::process::geteuid().is_root() {
        for path in files(&folder).iter().chain([&folder]) {
            std::os::unix::fs::chown(path, Some(4321), Some(4322)).unwrap();
        }
    }
    let owner = |path: &Path| path.metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let check = || {
        let mut left = files(&folder);
        while let Some(path) = left.pop() {
            assert_eq!(owner(&path), owner(&folder), "{path:?}");
            assert!(
                path.ends_with("log") || path.metadata().unwrap().mode() & 0o77 == 0,
                "{path:?}"
            );
            left.extend(files(&path));
        }
    };
    server.operate(&["list-arenas"]).await.unwrap();
    server.back_up(&["--backup-dir", word(&server.path("far/down"))]).await;
    let backup = server.back_up(&[word(&server.path("copy.db"))]).await;
    check();
    server.restore(&backup).await.unwrap();
    check();
    for lost in files(&folder).iter().filter(|path| word(path).contains("catchme.db")) {
        fs::remove_file(lost).unwrap();
    }
    server.restore(&backup).await.unwrap();
    check();
    assert!(server.db().exists());
    fs::remove_file(server.db()).unwrap();
    server.operate(&["new-site"]).await.unwrap();
    check();
}
