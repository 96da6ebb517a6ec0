//! Lists of games, and records.

use catchme_protocol::Record;

use crate::support::*;

#[tokio::test]
async fn history_is_paged_newest_first_and_filtered() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let player = game.gangster.person.id.clone();
    let mut played = Vec::new();
    for moves in [&CLASSIC[..], &SURRENDER, &CLASSIC] {
        played.push(game.id.clone());
        game.play(moves).await;
        game.rematch().await;
    }
    let elsewhere = Game::start(&server, json!({"house_id": "first-lesson"})).await;
    let all = [played[0].as_str(), &played[1], &played[2], &game.id, &elsewhere.id];

    for (query, expected) in [
        (String::new(), &[4, 3, 2, 1, 0][..]),
        ("status=live".into(), &[4, 3]),
        ("status=finished&house=five-rooms".into(), &[2, 1, 0]),
        ("house=first-lesson".into(), &[4]),
        ("result=gangster".into(), &[2, 0]),
        ("result=caught".into(), &[1]),
        (format!("player={player}"), &[3, 2, 1, 0]),
        (format!("player={player}&result=won"), &[2, 1, 0]),
        (format!("player={player}&result=lost"), &[]),
        (format!("player={player}&status=live"), &[3]),
        (format!("player={player}&house=five-rooms"), &[3, 2, 1, 0]),
        (format!("player={player}&house=five-rooms&result=caught"), &[1]),
        (format!("player={player}&house=first-lesson"), &[]),
        (format!("player={player}&house=five-rooms&result=sheriff"), &[1]),
        ("player=%27%20OR%201%3D1--".into(), &[]),
    ] {
        let (mut found, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let page = server.get(&format!("/games?{query}&limit=2&after={cursor}")).await;
            found.extend(ids(&page["items"]));
            after = page["next"].as_str().map(str::to_owned);
        }
        assert_eq!(found, expected.iter().map(|&index| all[index]).collect::<Vec<_>>(), "{query}");
    }
    for query in ["status=soon", "result=won", "after=x", "limit=many"] {
        server.stranger().get(&format!("/games?{query}")).await.refused(400, "bad_request");
    }
    let results = server.get(&format!("/players/{player}/stats")).await["results"].take();
    assert_eq!(
        results,
        json!({"gangster": {"won": 2, "lost": 0}, "sheriff": {"won": 1, "lost": 0}})
    );
    assert_eq!(
        server.get("/houses/five-rooms/results").await["wins"],
        json!({"gangster": 2, "sheriff": 1})
    );
}

#[tokio::test]
async fn a_private_game_is_listed_only_for_its_own_players() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({"private": true})).await;
    let own = format!("/games?player={}", game.gangster.person.id);
    assert_eq!(ids(&game.gangster.person.get(&own).await.ok()["items"]), [game.id.as_str()]);
    for path in [own.as_str(), "/games", "/games?status=live", "/games?house=five-rooms"] {
        assert_eq!(server.guest().await.get(path).await.ok()["items"], json!([]), "{path}");
    }
    assert_eq!(server.spectator(&game.id).await.1["private"], true);
}

#[tokio::test]
async fn a_record_holds_its_house_and_is_checked_when_opened() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&CLASSIC).await;
    let exported = server.stranger().get(&format!("/games/{}/record", game.id)).await;
    assert_eq!(
        exported.header("content-disposition"),
        format!("attachment; filename=\"catchme-{}.txt\"", game.id)
    );
    let record = Record::read(&exported.bytes).unwrap();
    assert_eq!((record.house.walls().len(), record.moves.len()), (16, 11));

    let opened = server.stranger().upload("/records", exported.bytes).await.ok();
    assert_eq!(
        (&opened["house"]["id"], &opened["game"]["moves"]),
        (&json!("five-rooms"), &json!(CLASSIC))
    );
    let forged = exported.text.replace("Gangster wins, escaped", "Sheriff wins, caught");
    server.stranger().upload("/records", forged).await.refused(422, "bad_record");
}
