//! A database that has been lost never comes up as a new site.

use super::*;

type Harm = fn(&Path);

fn cut(db: &Path, bytes: u64) {
    fs::File::options().write(true).open(db).unwrap().set_len(bytes).unwrap();
}

/// The database's file and its log.
fn contents(server: &Server) -> [Option<Vec<u8>>; 2] {
    ["catchme.db", "catchme.db-wal"].map(|name| fs::read(server.path(name)).ok())
}

/// The server and the operator's commands all refuse, and change nothing. Returns the server's words.
async fn all_refuse(server: &Server) -> String {
    let before = contents(server);
    let refusal = refusal_to_start(server).await;
    assert!(refusal.contains("`restore FILE`") && refusal.contains("`new-site`"), "{refusal}");
    for words in [&["backup"][..], &["add-moderator", "Fox", "--create"]] {
        assert_eq!(server.operate(words).await.unwrap_err(), refusal);
    }
    assert!(contents(server) == before, "{refusal}");
    refusal
}

#[tokio::test]
async fn each_kind_of_loss_is_refused_untouched_until_the_named_backup_is_restored() {
    let harms: [(Harm, &str); 6] = [
        (|db| cut(db, 0), "is empty"),
        (|db| fs::remove_file(db).unwrap(), "is missing"),
        (|db| cut(db, 1), "is damaged"),
        (|db| cut(db, 1024), "is damaged"),
        (|db| cut(db, db.metadata().unwrap().len() / 2), "is damaged"),
        (|db| fs::write(db, vec![0; db.metadata().unwrap().len() as usize]).unwrap(), "is damaged"),
    ];
    for (harm, state) in harms {
        for has_log in [true, false] {
            let (mut server, game, backup) = played().await;
            if !has_log {
                server.change("PRAGMA wal_checkpoint(TRUNCATE)").await;
            }
            harm(&server.db());
            let refusal = all_refuse(&server).await;
            assert!(refusal.contains(state) && refusal.contains(word(&backup)), "{refusal}");
            server.restore(&backup).await.unwrap();
            assert_eq!(moves(&mut server, &game).await, 2);
        }
    }
}

#[tokio::test]
async fn a_loss_is_noticed_without_backups_too() {
    let mut server = Server::process().await;
    server.guest().await;
    server.stop().await;
    fs::remove_file(server.db()).unwrap();
    assert!(all_refuse(&server).await.contains("There is no backup in"));

    fs::remove_file(server.path("catchme.db-wal")).unwrap();
    fs::write(server.db(), "").unwrap();
    assert!(all_refuse(&server).await.contains("is empty"));
    server.change("CREATE TABLE notes (text)").await;
    assert!(all_refuse(&server).await.contains("holds no site"));
}

#[tokio::test]
async fn a_new_site_is_begun_on_purpose_and_nothing_is_deleted() {
    let (mut server, game, backup) = played().await;
    assert!(server.operate(&["new-site"]).await.unwrap_err().contains("it holds a site"));
    cut(&server.db(), 0);
    let log = fs::read(server.path("catchme.db-wal")).unwrap();
    server.operate(&["new-site"]).await.unwrap();
    server.spawn(&[]).await;
    server.stranger().get(&format!("/games/{game}")).await.refused(404, "game_not_found");
    assert!(server.operate(&["new-site"]).await.unwrap_err().contains("already running"));
    let is_kept_log =
        |it: &PathBuf| word(it).contains(".replaced-") && fs::read(it).unwrap() == log;
    assert!(files(server.folder.path()).iter().any(is_kept_log) && backup.exists());
}

#[tokio::test]
async fn an_empty_file_where_no_site_has_been_becomes_a_new_one() {
    let (neighbour, mut server) = (Server::process().await, Server::stopped());
    // Neither another database's backup nor what a first start leaves on a full disk is a sign of one.
    let backup = neighbour.back_up(&[]).await;
    let name = backup.file_name().unwrap().to_str().unwrap().replace("catchme", "catchme-school");
    fs::create_dir(server.path("backups")).unwrap();
    fs::rename(&backup, server.path("backups").join(name)).unwrap();
    for name in ["catchme.db", "catchme.db-wal", "catchme.db.lock"] {
        fs::write(server.path(name), "").unwrap();
    }
    server.spawn(&[]).await;
    server.guest().await;
}
