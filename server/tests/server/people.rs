//! Searching for players, following them, bots, and the score between two.

use crate::support::*;

fn names(page: &Value) -> Vec<String> {
    page["items"].as_array().unwrap().iter().map(|it| text(&it["player"]["name"])).collect()
}

async fn found(viewer: &Person, query: &str) -> Vec<String> {
    let query: String = url::form_urlencoded::byte_serialize(query.as_bytes()).collect();
    names(&viewer.get(&format!("/players?q={query}")).await.ok())
}

async fn guest(server: &Server, name: &str) -> Person {
    server.stranger().sign("/guests", json!({"name": name})).await
}

#[tokio::test]
async fn a_search_finds_names_as_people_type_them_and_the_best_fit_first() {
    let server = Server::start().await;
    for name in ["Joanna", "Anna Maria", "Ann", "Пётр Ёлкин", "100% Zoë"] {
        guest(&server, name).await;
    }
    server.account("Annette").await;
    let anybody = server.stranger();
    assert_eq!(found(&anybody, " ANN").await, ["Ann", "Annette", "Anna Maria", "Joanna"]);
    assert_eq!(found(&anybody, "елкин").await, ["Пётр Ёлкин"]);
    assert_eq!(found(&anybody, "zoe").await, ["100% Zoë"]);
    assert_eq!(found(&anybody, "%").await, ["100% Zoë"]);
    for nobody in ["", " ", "_", "Computer"] {
        assert_eq!(found(&anybody, nobody).await, [""; 0], "{nobody:?}");
    }
}

#[tokio::test]
async fn a_search_leaves_out_the_hidden_the_blocking_the_banned_and_old_names() {
    let server = Server::start().await;
    let me = server.guest().await;
    let mut all = Vec::new();
    for number in 0..6 {
        all.push(guest(&server, &format!("Kim {number}")).await);
    }
    all[0].call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    all[1].ignore(&me, "blocked").await;
    server.operate(&["ban", &all[2].id]).await.unwrap();
    all[3].call("DELETE", "/me", json!({})).await.ok();
    all[4].call("PATCH", "/me", json!({"name": "Lee"})).await.ok();
    assert_eq!(
        (found(&me, "kim").await, found(&me, "lee").await),
        (vec!["Kim 5".into()], vec!["Lee".into()])
    );

    let changed =
        all[0].call("PATCH", "/me/settings", json!({"challenges": "followed"})).await.ok();
    assert_eq!(changed, json!({"challenges": "followed", "hidden": true}));
}

#[tokio::test]
async fn those_one_follows_show_as_playing_or_online_unless_they_hide() {
    let server = Server::start().await;
    let me = server.guest().await;
    let mut all = Vec::new();
    for name in ["Away", "Hidden", "Idle", "Private", "Public", "Watcher"] {
        all.push(guest(&server, name).await);
        me.follow(&all[all.len() - 1]).await;
    }
    me.follow(&all[0]).await;
    all[1].call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    let _idle = all[2].connect().await;
    let _private = Game::between(&all[3], &server.guest().await, json!({"private": true})).await;
    let public = Game::between(&all[4], &all[1], json!({})).await;
    let mut watcher = all[5].connect().await;
    watcher.watch(&public.id).await;

    let page = me.get("/me/following").await.ok();
    let shown =
        |it: &Value| json!([it["player"]["name"], it["online"], it["playing"], it["game_id"]]);
    assert_eq!(
        page["items"].as_array().unwrap().iter().map(shown).collect::<Value>(),
        json!([
            ["Private", true, true, null],
            ["Public", true, true, public.id],
            ["Idle", true, false, null],
            ["Watcher", true, false, null],
            ["Away", false, false, null],
            ["Hidden", false, false, null],
        ])
    );

    all[2].ignore(&me, "blocked").await;
    let contact = me.get(&format!("/players/{}/contact", all[2].id)).await.ok();
    assert_eq!((&contact["online"], &contact["challengeable"]), (&json!(false), &json!(false)));
    all[0].call("DELETE", "/me", json!({})).await.ok();
    me.call("DELETE", &format!("/me/following/{}", all[2].id), json!({})).await.ok();
    assert_eq!(
        names(&me.get("/me/following").await.ok()),
        ["Private", "Public", "Watcher", "Hidden"]
    );
    me.call("PUT", &format!("/me/following/{}", me.id), json!({}))
        .await
        .refused(400, "bad_request");
    me.call("PUT", "/me/following/nobody", json!({})).await.refused(404, "player_not_found");
}

#[tokio::test]
async fn the_score_counts_private_games_only_for_the_two_who_played_them() {
    let server = Server::start().await;
    let (one, other) = (server.guest().await, server.guest().await);
    Game::between(&one, &other, json!({})).await.play(&CLASSIC).await;
    Game::between(&other, &one, json!({})).await.play(&SURRENDER).await;
    Game::between(&one, &other, json!({"private": true})).await.play(&SURRENDER).await;
    Game::between(&one, &server.guest().await, json!({})).await.play(&CLASSIC).await;
    let mut aborted = Game::between(&one, &other, json!({})).await;
    aborted.gangster.ask(aborted.message("abort"), "ended").await;

    let path = |a: &Person, b: &Person| format!("/players/{}/score/{}", a.id, b.id);
    assert_eq!(other.get(&path(&one, &other)).await.ok(), json!({"won": 2, "lost": 1}));
    assert_eq!(other.get(&path(&other, &one)).await.ok(), json!({"won": 1, "lost": 2}));
    assert_eq!(server.get(&path(&one, &other)).await, json!({"won": 2, "lost": 0}));
}

#[tokio::test]
async fn bots_are_listed_while_online_and_ranked_apart_from_people() {
    let server = Server::start().await;
    let account = json!({"name": "Beep", "password": PASSWORD, "bot": true});
    let (bot, person) =
        (server.stranger().sign("/accounts", account).await, server.account("Ada").await);
    assert_eq!(names(&server.get("/bots").await), [""; 0]);
    let mut game =
        Game::between(&person, &bot, json!({"rated": true, "opponent_id": bot.id})).await;
    assert_eq!(names(&server.get("/bots").await), ["Beep"]);
    game.both_move().await;
    game.gangster.send(game.message("resign")).await;
    game.swap().await;
    game.gangster.ask(game.message("resign"), "ended").await;

    assert_eq!(ids(&server.get("/leaderboard/bots").await["items"]), [bot.id]);
    assert_eq!(ids(&server.get("/leaderboard").await["items"]), [person.id]);
    drop(game);
    eventually(async || names(&server.get("/bots").await).is_empty()).await;
}
