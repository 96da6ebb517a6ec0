//! Who reaches the moderators' tools.

use super::*;

#[tokio::test]
async fn no_route_or_page_is_open_to_a_stranger_a_guest_an_account_or_a_former_moderator() {
    let server = Server::start().await;
    let (owl, former) = (moderator(&server, "Owl").await, moderator(&server, "Mole").await);
    let (guest, account) = (server.guest().await, server.account("Fox").await);
    former.get("/moderation/status").await.ok();
    server.operate(&["remove-moderator", "mole"]).await.unwrap();
    let act = owl.act("silence", &guest.id, json!({"minutes": 5})).await;
    let logged = owl.log().await;

    let mut routes = routes(&owl, &text(&act["id"])).await;
    routes.retain(|(_, path)| path.starts_with("/moderation"));
    assert_eq!(routes.len(), 10);
    let body = json!({"kind": "ban", "target_id": guest.id, "label": "Class"});
    for (method, path) in &routes {
        server.stranger().call(method, path, body.clone()).await.refused(401, "token_required");
        for person in [&guest, &account, &former] {
            person.call(method, path, body.clone()).await.refused(403, "not_moderator");
        }
    }
    for person in [&server.stranger(), &guest, &account, &former] {
        assert_eq!(person.fetch("/moderation", &[]).await.status, 403);
    }
    assert_eq!(owl.fetch("/moderation", &[]).await.status, 200);
    assert_eq!(owl.log().await, logged);
}

#[tokio::test]
async fn only_the_operator_names_moderators_or_acts_against_one() {
    let server = Server::start().await;
    let (owl, mole) = (moderator(&server, "Owl").await, moderator(&server, "Mole").await);
    for kind in ["ban", "rename", "silence", "reset_password", "remove_moderator"] {
        owl.try_act(kind, &mole.id, json!({"minutes": 1})).await.refused(403, "protected");
    }
    let fox = server.account("Fox").await;
    owl.try_act("add_moderator", &fox.id, json!({})).await.refused(403, "protected");
    owl.try_act("ban", "computer-1", json!({})).await.refused(403, "protected");

    server.operate(&["ban", "Mole"]).await.unwrap();
    mole.get("/moderation/status").await.refused(403, "banned");
    owl.undo(&owl.list("acts").await[0]).await.refused(403, "protected");

    let refusal = async |words: &[&str]| server.operate(words).await.unwrap_err();
    assert!(refusal(&["add-moderator", "Hare"]).await.contains("--create"));
    assert!(refusal(&["add-moderator", "Fox", "--create"]).await.contains("belongs to an"));
    assert!(refusal(&["add-moderator", &server.guest().await.id]).await.contains("an account"));
    server.operate(&["add-moderator", "fox"]).await.unwrap();
    let listed = server.operate(&["list-moderators"]).await.unwrap();
    let names: Vec<_> = listed.lines().map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!(names, ["NAME", "Fox", "Mole", "Owl"]);
}

#[tokio::test]
async fn the_status_counts_people_games_the_disk_and_the_last_backup() {
    let server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let mut over = Game::start(&server, json!({})).await;
    over.play(&SURRENDER).await;
    let live = Game::start(&server, json!({})).await;
    owl.report("name", &live.sheriff.person.id, "").await.ok();

    let status = owl.get("/moderation/status").await.ok();
    let counts = ["online", "games", "live_games", "players", "open_reports"].map(|it| &status[it]);
    assert_eq!(json!(counts), json!([4, 2, 1, 5, 1]));
    let bytes = |name: &str| status[name].as_u64().unwrap();
    assert!(bytes("database_bytes") > 50_000 && bytes("disk_free_bytes") <= bytes("disk_bytes"));
    assert_eq!(status["backed_up_at"], Value::Null);

    let before = jiff::Timestamp::now() - ms(1);
    server.operate(&["backup"]).await.unwrap();
    let status = owl.get("/moderation/status").await.ok();
    assert!(text(&status["backed_up_at"]).parse::<jiff::Timestamp>().unwrap() >= before);
}
