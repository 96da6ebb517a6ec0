//! A site for members only.

use super::*;

async fn for_members() -> (Server, Person, Value) {
    let server = Server::with(|config| config.members_only = true).await;
    let owl = moderator(&server, "Owl").await;
    let invitation = owl.post("/moderation/invitations", json!({"label": "Class 5"})).await.ok();
    (server, owl, invitation)
}

async fn newcomer(server: &Server, invitation: &Value, name: &str) -> Person {
    server.stranger().sign("/members", json!({"code": invitation["code"], "name": name})).await
}

#[tokio::test]
async fn without_an_invitation_no_route_page_or_picture_shows_anything() {
    let mut server = Server::start().await;
    let (earlier, owl) = (server.account("Quokka").await, moderator(&server, "Owl").await);
    let house = text(&earlier.upload("/houses", "# Wombat\nAABBCC\nDDDEEE").await.ok()["id"]);
    let mut game = Game::between(&earlier, &owl, json!({"house_id": house})).await;
    let lobby = game.gangster.host(json!({"private": true})).await;
    let terms =
        json!({"name": "Numbat", "system": "swiss", "clock": null, "house_id": "five-rooms"});
    let event = text(&earlier.post("/tournaments", terms).await.ok()["id"]);
    let mut config = server.stop().await.unwrap();
    config.members_only = true;
    server.run_here(config).await;

    let ways = [
        "POST /members",
        "POST /sessions",
        "POST /class-codes",
        "POST /recoveries",
        "GET /me",
        "DELETE /me",
        "DELETE /sessions",
    ];
    let routes = routes(&owl, &game.id).await;
    let closed =
        routes.iter().filter(|(method, path)| !ways.contains(&&*format!("{method} {path}")));
    assert_eq!(closed.clone().count(), routes.len() - ways.len());
    let pages = [
        "/".to_owned(),
        "/community".to_owned(),
        format!("/players/{}", earlier.id),
        format!("/games/{}", game.id),
        format!("/games/{}/picture.png", game.id),
        format!("/houses/{house}"),
        format!("/houses/{house}/picture.png"),
        format!("/lobbies/{lobby}"),
        format!("/lobbies/{lobby}/picture.png"),
        format!("/lobbies/{lobby}/qr.svg"),
        format!("/tournaments/{event}/wall"),
        format!("/tournaments/{event}/qr.svg"),
    ];
    for outsider in [&server.stranger(), &earlier] {
        for (method, path) in closed.clone() {
            outsider.call(method, path, json!({})).await.refused(403, "members_only");
        }
        assert_eq!(outsider.try_connect(&[]).await.err(), Some(403));
        for page in &pages {
            let answer = outsider.fetch(page, &[]).await;
            let own_name = outsider.token.is_some();
            let leaks = ["Wombat", "Numbat", "Owl"].iter().any(|it| answer.text.contains(it))
                || !own_name && answer.text.contains("Quokka");
            assert_eq!((answer.status, leaks), (403, false), "{page}");
        }
        for page in ["/privacy", "/healthz"] {
            assert_eq!(outsider.fetch(page, &[]).await.status, 200, "{page}");
        }
    }
    for page in &pages {
        let answer = owl.fetch(page, &[]).await;
        assert_eq!(
            (answer.status, answer.header("cache-control").contains("public")),
            (200, false),
            "{page}"
        );
    }
    earlier.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
}

#[tokio::test]
async fn revoking_an_invitation_shuts_out_those_who_came_by_it_and_loses_no_game() {
    let (server, owl, old) = for_members().await;
    let (fox, hare) = (newcomer(&server, &old, "Fox").await, newcomer(&server, &old, "Hare").await);
    let mut game = Game::between(&fox, &hare, json!({})).await;
    game.play(&CLASSIC[..2]).await;
    let link = server
        .operate(&["invite", "Class 6", "--public-url", "https://example.org/c/"])
        .await
        .unwrap();
    let new = json!({"code": link.strip_prefix("https://example.org/c/invite/").unwrap()});
    assert_eq!(hare.post("/members", new.clone()).await.ok()["token"], Value::Null);
    assert_eq!(column(&json!(owl.list("invitations").await), "/members"), json!([1, 1]));

    let revoking = owl.act("revoke_invitation", &text(&old["id"]), json!({})).await;
    assert_eq!(game.gangster.close_code().await, 4401);
    fox.get("/games").await.refused(403, "members_only");
    game.sheriff.say(&game.id, "still here").await;
    // The name is an account's, which an outsider must not learn.
    for code in [&old["code"], &json!("guess")] {
        let request = json!({"code": code, "name": "Owl"});
        server.stranger().post("/members", request.clone()).await.refused(404, "bad_invitation");
        fox.post("/members", request).await.refused(404, "bad_invitation");
    }
    assert_eq!(owl.list("invitations").await[1]["revoked_by"], revoking["id"]);
    assert!(!owl.get("/moderation/acts").await.text.contains(&text(&old["code"])));

    owl.undo(&revoking).await.ok();
    game.reconnect().await;
    assert_eq!(game.play(&CLASSIC[2..]).await["version"], 11);
}

#[tokio::test]
async fn a_member_stays_one_on_registering_and_on_another_device() {
    let (server, owl, invitation) = for_members().await;
    let credentials = json!({"name": "Fox", "password": PASSWORD});
    newcomer(&server, &invitation, "Fox").await.post("/accounts", credentials).await.ok();
    let fox = sign_in(&server, "Fox", PASSWORD).await;
    fox.get("/games").await.ok();

    owl.act("revoke_invitation", &text(&invitation["id"]), json!({})).await;
    sign_in(&server, "Fox", PASSWORD).await.get("/games").await.refused(403, "members_only");
    let next = owl.post("/moderation/invitations", json!({"label": "Class 6"})).await.ok();
    fox.post("/members", json!({"code": next["code"]})).await.ok();
    fox.get("/games").await.ok();
    assert_eq!(owl.list("players?q=fox").await[0]["invitation"], "Class 6");
}

#[tokio::test]
async fn a_former_moderator_without_an_invitation_is_shut_out() {
    let (server, owl, _) = for_members().await;
    let mut socket = owl.connect().await;
    server.operate(&["remove-moderator", "Owl"]).await.unwrap();
    assert_eq!(socket.close_code().await, 4401);
    owl.get("/games").await.refused(403, "members_only");
}
