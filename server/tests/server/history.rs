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

/// Fox's games, oldest first: a win over Hare, a private loss to Hare, a private game with Owl in
/// another house, and a public one with Owl as the Gangster.
async fn foxs_games(server: &Server) -> ([Person; 3], [String; 4]) {
    let [fox, hare, owl] = [server.guest().await, server.guest().await, server.guest().await];
    let mut won = Game::between(&fox, &hare, json!({})).await;
    won.play(&CLASSIC).await;
    let mut lost = Game::between(&hare, &fox, json!({"private": true})).await;
    lost.play(&CLASSIC).await;
    let secret = Game::between(&fox, &owl, json!({"private": true, "house_id": "farm"})).await;
    let open = Game::between(&owl, &fox, json!({})).await;
    ([fox, hare, owl], [won.id, lost.id, secret.id, open.id])
}

#[tokio::test]
async fn a_players_games_are_filtered_by_opponent_and_role_among_those_the_viewer_may_see() {
    let server = Server::start().await;
    let ([fox, hare, owl], games) = foxs_games(&server).await;
    let (stranger, against_hare) = (server.stranger(), format!("opponent={}", hare.id));
    for (viewer, query, expected) in [
        (&fox, "", &[3, 2, 1, 0][..]),
        (&hare, "", &[3, 1, 0]),
        (&owl, "", &[3, 2, 0]),
        (&stranger, "", &[3, 0]),
        (&fox, "role=sheriff", &[3, 1]),
        (&hare, "role=gangster", &[0]),
        (&hare, "result=lost", &[1]),
        (&owl, "status=live&house=farm", &[2]),
        (&fox, &against_hare, &[1, 0]),
        (&hare, &against_hare, &[1, 0]),
        (&owl, &against_hare, &[0]),
        (&fox, &format!("{against_hare}&result=won"), &[0]),
        (&fox, &format!("{against_hare}&role=sheriff&house=five-rooms"), &[1]),
        (&fox, &format!("{against_hare}&status=live"), &[]),
        (&fox, &format!("{against_hare}&status=live&result=won"), &[]),
    ] {
        let (mut found, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let path = format!("/games?player={}&{query}&limit=1&after={cursor}", fox.id);
            let page = viewer.get(&path).await.ok();
            found.extend(ids(&page["items"]));
            after = page["next"].as_str().map(str::to_owned);
        }
        assert_eq!(found, Vec::from_iter(expected.iter().map(|&it| &*games[it])), "{query}");
    }
    for query in [&against_hare, "role=sheriff", "player=x&role=thief"] {
        stranger.get(&format!("/games?{query}")).await.refused(400, "bad_request");
    }
}

#[tokio::test]
async fn a_players_houses_and_opponents_give_no_private_game_away() {
    let server = Server::start().await;
    let ([fox, hare, owl], _) = foxs_games(&server).await;
    let mole = server.guest().await;
    Game::between(&fox, &mole, json!({"private": true})).await;
    let list = async |viewer: &Person, what| {
        viewer.get(&format!("/players/{}/{what}", fox.id)).await.ok()["items"].take()
    };
    assert_eq!(ids(&list(&fox, "opponents").await), [&*mole.id, &owl.id, &hare.id]);
    assert_eq!(ids(&list(&hare, "opponents").await), [&*owl.id, &hare.id]);
    assert_eq!(ids(&list(&owl, "houses").await), ["five-rooms", "farm"]);
    assert_eq!(list(&hare, "houses").await, json!([{"id": "five-rooms", "name": "Five rooms"}]));
    fox.get("/players/nobody/houses").await.refused(404, "player_not_found");
}
