//! The site's name and modes, which the database keeps.

use std::fs;
use std::process::Stdio;

use catchme_server::{Config, Mode};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::support::*;

const MODES: [&str; 5] = ["members-only", "children", "no-chat", "no-registration", "no-push"];
const TEXTS: [&str; 3] = ["--site-name=Owls", "--contact=owls@example.org", "--welcome=Hoot"];

/// What a start of the program has printed, and what its door shows to a stranger.
struct Seen {
    printed: String,
    page: String,
    is_open: bool,
}

impl Seen {
    fn modes(&self) -> Vec<&str> {
        MODES.into_iter().filter(|mode| self.printed.contains(&format!("--{mode}=false"))).collect()
    }

    fn has_texts(&self) -> bool {
        ["Owls", "owls@example.org", "Hoot"].iter().all(|text| self.page.contains(text))
    }
}

/// Starts the program on the stopped server's database, looks at it, and kills it.
async fn start_once(server: &Server, flags: &[&str], variables: &[(&str, &str)]) -> Seen {
    let mut program = command();
    program.args(["--listen=127.0.0.1:0", "--house-stock=0", "--backup-every=0", "--db"]);
    program.arg(server.db()).args(flags).envs(variables.iter().copied());
    let mut process = program.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let first = lines.next_line().await.unwrap().expect("it did not start");
    let stranger = Person::of(first.strip_prefix("listening on http://").unwrap());
    let page = stranger.fetch("/", &[]).await.text;
    let is_open = stranger.get("/games").await.status == 200;
    process.kill().await.unwrap();
    let mut printed = String::new();
    while let Some(line) = lines.next_line().await.unwrap() {
        printed += &line;
    }
    Seen { printed, page, is_open }
}

async fn closed_site() -> Server {
    let (server, flags) = (Server::stopped(), MODES.map(|mode| format!("--{mode}")));
    let flags: Vec<_> = flags.iter().map(String::as_str).chain(TEXTS).collect();
    start_once(&server, &flags, &[]).await;
    server
}

async fn back_up(server: &Server) -> String {
    let backup = server.folder.path().join("copy.db").display().to_string();
    server.operate(&["backup", &backup]).await.unwrap();
    backup
}

#[tokio::test]
async fn a_site_that_is_restored_elsewhere_and_started_without_flags_is_as_it_was() {
    let (original, mut restored) = (closed_site().await, Server::stopped());
    restored.operate(&["restore", &back_up(&original).await]).await.unwrap();
    let seen = start_once(&restored, &[], &[]).await;
    assert!(!seen.is_open && seen.has_texts());
    assert_eq!(seen.modes(), MODES);

    restored.spawn(&["--members-only=false"]).await;
    let account = json!({"name": "Fox", "password": PASSWORD});
    restored.stranger().post("/accounts", account).await.refused(403, "registration_closed");
    assert!(restored.get("/push").await["key"].is_null());
    let mut game = Game::start(&restored, json!({})).await;
    let chat = json!({"type": "chat", "game_id": game.id, "text": "Where do you live?"});
    assert_eq!(game.gangster.refusal(chat.clone()).await, "chat_closed");
    restored.stop().await;
    restored.spawn(&["--no-chat=false"]).await;
    game.reconnect().await;
    assert_eq!(game.gangster.refusal(chat).await, "phrases_only");
}

#[tokio::test]
async fn only_an_explicit_false_ends_a_mode_and_that_is_remembered_too() {
    let server = closed_site().await;
    let names = MODES.map(|mode| format!("CATCHME_{}", mode.to_uppercase().replace('-', "_")));
    let all = |value| names.each_ref().map(|name| (name.as_str(), value));
    let seen = start_once(&server, &[], &all("")).await;
    assert!(!seen.is_open && seen.modes() == MODES);
    let refusal = server.operate(&["--members-only=perhaps"]).await.unwrap_err();
    assert!(refusal.contains("it must be true or false"), "{refusal}");
    server.operate(&["--members-only=false", "list-arenas"]).await.unwrap();

    let seen = start_once(&server, &["--children=false"], &[]).await;
    assert!(!seen.is_open && !seen.modes().contains(&"children"));
    assert_eq!(start_once(&server, &["--children"], &all("false")).await.modes(), ["children"]);
    let seen = start_once(&server, &[], &[]).await;
    assert!(seen.is_open && seen.has_texts() && seen.modes() == ["children"]);
    assert_eq!(start_once(&server, &[], &all("true")).await.modes(), MODES);
}

#[tokio::test]
async fn a_text_is_replaced_or_removed_alone() {
    let server = closed_site().await;
    start_once(&server, &["--welcome="], &[("CATCHME_SITE_NAME", "Larks")]).await;
    let page = start_once(&server, &[], &[]).await.page;
    assert!(page.contains("Larks") && page.contains("owls@example.org"));
    assert!(!page.contains("Owls") && !page.contains("Hoot"));
}

#[tokio::test]
async fn a_backup_from_before_the_site_was_closed_does_not_open_it() {
    let open = Server::stopped();
    assert!(start_once(&open, &[], &[]).await.is_open);
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.2.0/catchme.sqlite");
    for backup in [&back_up(&open).await, released] {
        for is_lost in [false, true] {
            let server = closed_site().await;
            if is_lost {
                fs::write(server.db(), "").unwrap();
            }
            server.operate(&["restore", backup]).await.unwrap();
            let seen = start_once(&server, &[], &[]).await;
            assert!(!seen.is_open && seen.has_texts() && seen.modes() == MODES, "{backup}");

            // The modes are in the database again, and so in its next backup.
            fs::remove_file(server.folder.path().join("catchme.db.site")).unwrap();
            assert_eq!(start_once(&server, &[], &[]).await.modes(), MODES);
        }
    }
}

#[tokio::test]
async fn a_library_that_says_nothing_keeps_a_mode_and_can_lift_it() {
    let mut server = Server::with(|config| config.members_only = true).await;
    for lifted in [vec![], vec![Mode::Children], vec![Mode::MembersOnly]] {
        server.stop().await;
        let mut config = Config::new(server.db());
        let status = if lifted == [Mode::MembersOnly] { 200 } else { 403 };
        (config.lifted, config.house_stock, config.backups.every) = (lifted, 0, None);
        server.run_here(config).await;
        assert_eq!(server.stranger().get("/games").await.status, status);
    }
}
