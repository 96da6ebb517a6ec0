//! Who can join a game, and who can watch it.

use crate::support::*;

/// `private`, `private_game`, and whether the game is then private.
const CHOICES: [(bool, Option<bool>, bool); 6] = [
    (false, None, false),
    (false, Some(false), false),
    (false, Some(true), true),
    (true, None, true),
    (true, Some(false), false),
    (true, Some(true), true),
];

fn terms(private: bool, private_game: Option<bool>) -> Value {
    match private_game {
        Some(private_game) => json!({"private": private, "private_game": private_game}),
        None => json!({"private": private}),
    }
}

async fn is_listed(server: &Server, list: &str, id: &str) -> bool {
    ids(&server.get(list).await["items"]).iter().any(|listed| listed == id)
}

#[tokio::test]
async fn a_lobby_and_its_game_are_each_listed_or_not() {
    let server = Server::start().await;
    let (mut host, mut guest) =
        (server.guest().await.connect().await, server.guest().await.connect().await);
    for (private, private_game, expected) in CHOICES {
        let id = host.host(terms(private, private_game)).await;
        assert_eq!(is_listed(&server, "/lobbies", &id).await, !private);
        assert_eq!(server.get(&format!("/lobbies/{id}")).await["private_game"], expected);
        assert_eq!(host.person.get("/me/lobbies").await.ok()["items"][0]["private_game"], expected);
        if !private {
            let mut onlooker = server.stranger().connect().await;
            let lists = onlooker.ask(json!({"type": "watch_lobbies"}), "lobbies").await;
            assert_eq!(lists["lobbies"][0]["private_game"], expected);
        }
        assert_eq!(guest.join(&id).await["private"] == true, expected);
        assert_eq!(is_listed(&server, "/games", &id).await, !expected);
    }
}

#[tokio::test]
async fn a_game_against_the_computer_is_listed_or_not() {
    let server = Server::start().await;
    let mut player = server.guest().await.connect().await;
    for (private, private_game, expected) in CHOICES {
        let mut request = Connection::proposal("play_computer", terms(private, private_game));
        request["level"] = json!(1);
        let id = text(&player.ask(request, "snapshot").await["game"]["id"]);
        assert_eq!(is_listed(&server, "/games", &id).await, !expected);
    }
    let unclear = Connection::proposal("create_lobby", json!({"private_game": "yes"}));
    assert_eq!(player.refusal(unclear).await, "bad_message");
}

#[tokio::test]
async fn an_invitation_keeps_the_choice_over_a_restart() {
    let mut server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    let watchable = host.host(terms(true, Some(false))).await;
    let unlisted = host.host(terms(true, None)).await;
    server.restart().await;
    let mut guest = server.guest().await.connect().await;
    guest.join(&watchable).await;
    guest.join(&unlisted).await;
    assert_eq!(ids(&server.get("/games").await["items"]), [watchable]);
}

#[tokio::test]
async fn the_choice_holds_for_a_duel_and_its_rematch() {
    let server = Server::start().await;
    for private_game in [false, true] {
        let terms = json!({"duel": true, "private": !private_game, "private_game": private_game});
        let mut game = Game::start(&server, terms).await;
        game.play(&SURRENDER).await;
        game.swap().await;
        assert_eq!(is_listed(&server, "/games", &game.id).await, !private_game);
        game.play(&SURRENDER).await;
        game.rematch().await;
        assert_eq!(is_listed(&server, "/games", &game.id).await, !private_game);
    }
}

#[tokio::test]
async fn the_schema_has_each_message_once_with_its_types() {
    let server = Server::start().await;
    let types = server.get("/socket.schema.json").await["$defs"].take();
    for (side, kind, holds) in [
        ("ClientMessage", "create_lobby", "Terms"),
        ("ClientMessage", "play_computer", "Terms"),
        ("ServerMessage", "lobbies", "Game"),
    ] {
        let forms = types[side]["oneOf"].as_array().unwrap().iter().map(Value::to_string);
        let forms: Vec<_> = forms.filter(|it| it.contains(&format!("[\"{kind}\"]"))).collect();
        assert!(forms.len() == 1 && forms[0].contains(holds), "{forms:?}");
    }
}
