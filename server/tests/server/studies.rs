//! Studies: saving them, their limits, and what becomes of them with their authors and houses.

mod readers;

use std::io::{Cursor, read_to_string};

use futures_util::future::join_all;

use crate::support::*;

/// A study, and its author.
pub struct Saved {
    pub id: String,
    pub path: String,
    author: Person,
}

impl Saved {
    /// A study of the classic game, with one comment.
    pub async fn by(author: &Person, comment: &str) -> Saved {
        let positions = json!([{"moves": CLASSIC}, {"moves": [1, 4], "comment": comment}]);
        Saved::with(author, "five-rooms", positions).await
    }

    async fn with(author: &Person, house_id: &str, positions: Value) -> Saved {
        let id = text(&try_to_save(author, house_id, positions).await.ok()["id"]);
        Saved { path: format!("/studies/{id}"), id, author: author.clone() }
    }

    async fn view(&self) -> Value {
        self.author.get(&self.path).await.ok()
    }

    async fn put(&self, version: u64, positions: Value) -> Answer {
        let change = json!({"version": version, "title": "Lesson", "positions": positions});
        self.author.call("PUT", &self.path, change).await
    }

    async fn delete(&self) -> Answer {
        self.author.call("DELETE", &self.path, json!({})).await
    }
}

async fn try_to_save(author: &Person, house_id: &str, positions: Value) -> Answer {
    let new = json!({"title": "Lesson", "house_id": house_id, "positions": positions});
    author.post("/studies", new).await
}

fn commented(comment: &str) -> Value {
    json!([{"moves": [1], "comment": comment}])
}

async fn own_ids(author: &Person) -> Vec<String> {
    ids(&author.get("/me/studies").await.ok()["items"])
}

/// That many different lines of `five-rooms`, the shortest first.
fn lines(count: usize) -> Vec<Vec<catchme_rules::WallId>> {
    let house = catchme_houses::get("five-rooms").unwrap();
    let mut lines = vec![Vec::new()];
    let mut extended = 0;
    while lines.len() < count {
        let line = lines[extended].clone();
        let walls = catchme_rules::Position::after(house, &line).unwrap().legal(house);
        lines.extend(walls.into_iter().map(|wall| [&line[..], &[wall]].concat()));
        extended += 1;
    }
    lines.truncate(count);
    lines
}

/// Positions that each have a comment of 4,000 bytes.
fn long_comments(count: usize) -> Value {
    let comment = "я".repeat(2000);
    lines(count).iter().map(|moves| json!({"moves": moves, "comment": comment})).collect()
}

#[tokio::test]
async fn a_study_is_read_by_anybody_changed_by_its_author_and_outlasts_a_kill() {
    let mut server = Server::process().await;
    let (author, other) = (server.guest().await, server.guest().await);
    let marks = json!([
        {"at": "A", "to": 8, "colour": "red"},
        {"at": "outside", "colour": "green"},
        {"at": 13, "to": "E", "colour": "blue"},
    ]);
    let positions = json!([
        {"moves": CLASSIC},
        {"moves": [2]},
        {"moves": [1, 4], "comment": "<b>Ловушка</b>\n\n  👩‍🏫 ", "marks": marks},
    ]);
    let study = Saved::with(&author, "five-rooms", positions.clone()).await;
    let first = server.get(&study.path).await;
    assert_eq!((&first["positions"], &first["version"]), (&positions, &json!(1)));
    assert_eq!(first["author"]["id"], author.id);
    assert_eq!(author.call("PUT", &study.path, first.clone()).await.ok(), first);

    other.call("PUT", &study.path, first.clone()).await.refused(403, "not_your_study");
    other.call("DELETE", &study.path, json!({})).await.refused(403, "not_your_study");
    server.stranger().post("/studies", first.clone()).await.refused(401, "token_required");
    let copy = other.post("/studies", first).await.ok();

    let second = study.put(1, commented("Second")).await.ok();
    assert_eq!(second["version"], 2);
    let stale = study.put(1, commented("From another tab")).await.refused(409, "stale_study");
    assert_eq!(stale["details"]["version"], 2);
    server.stop().await;
    server.spawn(&[]).await;
    assert_eq!(study.view().await, second);

    study.delete().await.ok();
    study.delete().await.refused(404, "study_not_found");
    study.put(2, json!([])).await.refused(404, "study_not_found");
    assert_eq!(server.get(&format!("/studies/{}", text(&copy["id"]))).await, copy);
    assert_eq!(server.count("SELECT count(*) FROM study_positions").await, 1);
}

#[tokio::test]
async fn of_many_changes_to_one_version_exactly_one_is_taken() {
    let server = Server::start().await;
    let study = Saved::by(&server.guest().await, "First").await;
    let answers = join_all((0..12).map(|tab| study.put(1, commented(&format!("Tab {tab}"))))).await;
    let (mut taken, refused): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|answer| answer.status == 200);
    assert_eq!(taken.len(), 1);
    for answer in refused {
        answer.refused(409, "stale_study");
    }
    assert_eq!(study.view().await, taken.remove(0).ok());
}

#[tokio::test]
async fn positions_are_cleaned_and_keep_their_order() {
    let server = Server::start().await;
    let typed = json!([
        {"moves": [2], "comment": "One\r\n\u{1b}[2J\u{202e}two\tthree", "marks": [{"at": 1, "to": 1}]},
        {"moves": [1], "comment": " \n "},
        {"moves": [2], "comment": "Again", "marks": [{"at": 1}]},
    ]);
    let study = Saved::with(&server.guest().await, "five-rooms", typed).await;
    let cleaned = json!([
        {"moves": [2], "comment": "One\n[2Jtwo three\nAgain", "marks": [{"at": 1, "colour": "green"}]},
        {"moves": [1]},
    ]);
    assert_eq!(study.view().await["positions"], cleaned);
}

#[tokio::test]
async fn a_refusal_names_its_cause_and_changes_nothing() {
    let server = Server::start().await;
    let author = server.guest().await;
    let study = Saved::by(&author, "Kept").await;
    let before = study.view().await;

    let illegal = study.put(1, json!([{"moves": [1]}, {"moves": [1, 1]}])).await;
    let details = json!({"position": 2, "ply": 2, "wall": 1, "why": "used"});
    assert_eq!(illegal.refused(422, "illegal_move")["details"], details);

    let arrow = |index: usize| json!({"at": index / 16 + 1, "to": index % 16 + 1});
    let bare = |lines: &[Vec<_>]| lines.iter().map(|moves| json!({"moves": moves})).collect();
    // Lines that part early have few moves in common.
    let house = catchme_houses::get("five-rooms").unwrap();
    let mut long_lines = lines(1000);
    for line in &mut long_lines {
        while let Some(&wall) =
            catchme_rules::Position::after(house, line).unwrap().legal(house).last()
        {
            line.push(wall);
        }
    }
    for (why, positions) in [
        ("room", json!([{"moves": [], "marks": [{"at": "Z"}]}])),
        ("wall", json!([{"moves": [], "marks": [{"at": "A", "to": 17}]}])),
        ("comment", commented(&"я".repeat(2001))),
        ("marks", json!([{"moves": [], "marks": Vec::from_iter((0..41).map(arrow))}])),
        ("positions", bare(&lines(1001))),
        ("moves", bare(&long_lines)),
        ("size", long_comments(66)),
    ] {
        let refusal = study.put(1, positions).await.refused(422, "bad_study");
        assert_eq!(refusal["details"]["why"], why);
    }
    for title in [" ".to_owned(), "x".repeat(81)] {
        let change = json!({"version": 1, "title": title, "positions": []});
        author.call("PUT", &study.path, change).await.refused(422, "bad_study");
    }
    study.put(1, long_comments(300)).await.refused(413, "too_large");
    try_to_save(&author, "nowhere", json!([])).await.refused(404, "house_not_found");
    assert_eq!(study.view().await, before);

    study.put(1, bare(&lines(1000))).await.ok();
    assert_eq!(study.put(2, long_comments(64)).await.ok()["positions"], long_comments(64));
}

#[tokio::test]
async fn the_list_has_ones_own_the_last_changed_first_up_to_the_limit() {
    let server = Server::start().await;
    let author = server.guest().await;
    let oldest = Saved::by(&author, "Old").await;
    join_all((0..199).map(|_| Saved::by(&author, "Newer"))).await;
    let refusal = try_to_save(&author, "five-rooms", json!([])).await.refused(409, "too_many");
    assert_eq!(refusal["details"], json!({"what": "studies", "limit": 200}));
    assert!(own_ids(&server.guest().await).await.is_empty());

    oldest.put(1, commented("Changed")).await.ok();
    let first = author.get("/me/studies?limit=100").await.ok();
    let top = &first["items"][0];
    assert_eq!(top["id"], oldest.id);
    assert_eq!((&top["moves"], &top["comment_count"]), (&json!([1]), &json!(1)));
    let rest = format!("/me/studies?limit=100&after={}", text(&first["next"]));
    let second = author.get(&rest).await.ok();
    let all: std::collections::HashSet<_> =
        ids(&first["items"]).into_iter().chain(ids(&second["items"])).collect();
    assert_eq!((all.len(), &second["next"]), (200, &Value::Null));
}

#[tokio::test]
async fn only_growth_counts_against_the_allowance() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let author = server.guest().await;
    let study = Saved::with(&author, "five-rooms", long_comments(64)).await;
    // These saves are over 3 MiB together, and so are those that are refused.
    let mut positions = long_comments(64);
    for version in 1..=14 {
        positions[0]["comment"] = json!(format!("Draft {version}"));
        study.put(version, positions.clone()).await.ok();
        study.put(version, long_comments(64)).await.refused(409, "stale_study");
    }
    for _ in 0..11 {
        Saved::with(&author, "five-rooms", long_comments(64)).await;
    }
    try_to_save(&author, "five-rooms", long_comments(64)).await.refused(429, "allowance_spent");
    study.put(15, commented("Smaller")).await.ok();
    study.put(16, long_comments(64)).await.refused(429, "allowance_spent");
    Saved::by(&server.guest().await, "A neighbour can still save").await;
}

#[tokio::test]
async fn a_class_behind_one_address_can_all_type_at_once() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let type_a_comment = async |_| {
        let study = Saved::by(&server.guest().await, "Start").await;
        for version in 1..=20 {
            study.put(version, commented(&"word ".repeat(version as usize))).await.ok();
        }
    };
    join_all((0..30).map(type_a_comment)).await;
}

#[tokio::test]
async fn a_study_keeps_its_house_and_its_marks_when_the_houses_author_leaves() {
    let server = Server::start().await;
    let (builder, author) = (server.guest().await, server.guest().await);
    let file = json!({"name": "Gable", "rooms": [
        {"id": "Zanzibar", "outline": [[0, 2], [2, 0], [4, 2]]},
        {"id": "1", "outline": [[0, 2], [4, 2], [4, 5], [0, 5]]},
    ]});
    let house = text(&builder.upload("/houses", file.to_string()).await.ok()["id"]);
    let arrow =
        |from, to| json!([{"moves": [1], "marks": [{"at": from, "to": to, "colour": "red"}]}]);
    let study = Saved::with(&author, &house, arrow("Zanzibar", "1")).await;

    server.operate(&["hide-house", &house]).await.unwrap();
    try_to_save(&author, &house, json!([])).await.refused(404, "house_not_found");
    server.operate(&["hide-house", &house, "--undo"]).await.unwrap();
    builder.call("DELETE", "/me", json!({})).await.ok();
    // The rooms are now called by their places in the file.
    let seen = study.view().await;
    assert_eq!(seen["positions"], arrow("1", "2"));
    assert_eq!(study.put(1, arrow("2", "1")).await.ok()["version"], 2);
    server.guest().await.post("/studies", seen).await.ok();
}

#[tokio::test]
async fn studies_follow_a_guest_into_an_account_its_download_and_its_end() {
    let server = Server::start().await;
    let (first_guest, second_guest) = (server.guest().await, server.guest().await);
    let first = Saved::by(&first_guest, "Xylophone").await;
    let second = Saved::by(&second_guest, "Xylophone").await;
    let mut credentials = json!({"name": "Fox", "password": PASSWORD});
    first_guest.post("/accounts", credentials.clone()).await.ok();
    credentials["bring_guest"] = json!(true);
    let fox = second_guest.sign("/sessions", credentials).await;
    assert_eq!(own_ids(&fox).await, [second.id.as_str(), &first.id]);
    assert_eq!(server.get(&second.path).await["author"]["name"], "Fox");

    server.operate(&["hide-study", &first.id]).await.unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(fox.get("/me/games.zip").await.bytes)).unwrap();
    for study in [&first, &second] {
        let file = read_to_string(zip.by_name(&format!("studies/{}.json", study.id)).unwrap());
        let file: Value = file.unwrap().parse().unwrap();
        assert_eq!(file["positions"][1]["comment"], "Xylophone");
        fox.upload("/houses/check", text(&file["house_file"])).await.ok();
        let record = read_to_string(zip.by_name(&format!("studies/{}.txt", study.id)).unwrap());
        let opened = fox.upload("/records", record.unwrap()).await.ok();
        assert_eq!(opened["title"], file["title"]);
        assert!(opened["positions"].to_string().contains("Xylophone"));
    }

    let report = json!({"subject": "study", "id": second.id});
    server.guest().await.post("/reports", report).await.ok();
    fox.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    server.stranger().get(&second.path).await.refused(404, "study_not_found");
    eventually(async || !server.has_on_disk("Xylophone").await).await;
    assert_eq!(server.count("SELECT count(*) FROM studies").await, 0);
}

#[tokio::test]
async fn a_study_keeps_an_idle_guest() {
    let mut server = Server::start().await;
    let (idle, study) = (server.guest().await, Saved::by(&server.guest().await, "Mine").await);
    server.sql("UPDATE guest_visits SET seen_at = seen_at - 200 * 86400000").await;
    server.restart().await;
    eventually(async || server.count("SELECT count(*) FROM guest_visits").await == 0).await;
    idle.get("/me").await.refused(401, "bad_token");
    assert_eq!(own_ids(&study.author).await, [study.id]);
}

/// This is what the browser does with a record whose house the server lacks.
#[tokio::test]
async fn a_foreign_house_is_stored_once_and_unlisted_for_anybody_in_any_mode() {
    const FILE: &str = "# Elsewhere\nAABBCC\nDDDEEE";
    let server = Server::with(|config| {
        (config.children, config.members_only, config.rate_limits) = (true, true, true);
    })
    .await;
    let teacher = crate::moderation::moderator(&server, "Owl").await;
    let invitation = teacher.post("/moderation/invitations", json!({"label": "All"})).await.ok();
    let guest = server.stranger().sign("/members", json!({"code": invitation["code"]})).await;
    let class = Classroom::of(&server, teacher, &["Ann"]).await;
    for reader in [&guest, &class.pupils[0], &class.teacher] {
        let source = text(&reader.upload("/houses/check", FILE).await.ok()["source"]);
        let house = text(&reader.upload("/houses", source).await.ok()["id"]);
        assert_eq!(reader.upload("/houses", FILE).await.ok()["id"], house);
        Saved::with(reader, &house, json!([{"moves": CLASSIC}])).await;
        let game = json!({"type": "play_computer", "level": 1, "house_id": house});
        reader.connect().await.ask(game, "snapshot").await;
        assert!(ids(&guest.get("/houses?builtin=false").await.ok()["items"]).is_empty());
        let own = reader.get(&format!("/houses?author={}", reader.id)).await.ok();
        assert_eq!(ids(&own["items"]), [house]);
    }
}
