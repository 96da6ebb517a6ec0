//! Pupils are seen only in their class, whatever the site's mode.

use super::*;
use crate::moderation::moderator;
use crate::studies::Saved;
use crate::updates::Page;

/// Every route that reads is asked about every id of the class's, so a route that is added later is checked too.
#[tokio::test]
async fn no_route_page_or_socket_shows_a_stranger_anything_of_a_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Zebulon", "Quirinus"]).await;
    let (teacher, [puzzle]) = (&class.teacher, Known::easy(&server).await);
    let pupil = &class.pupils[0];
    let tournament = organise(teacher, Some(&class.id)).await;
    let (_, finished) = hold_duel(teacher, &tournament, &class.pupils).await;
    let (set, task) = set_homework(teacher, Some(&class.id), &puzzle).await;
    puzzle.win_at(pupil, &task).await;
    let mut live = Game::between(teacher, pupil, json!({})).await;
    let own_lobby = live.sheriff.host(json!({})).await;
    let challenge = live.gangster.challenge(pupil, json!({})).await;
    let last = |path: &str| path.rsplit('/').next().unwrap().to_owned();
    let (tournament, set) = (last(&tournament), last(&set));
    let study = Saved::by(pupil, "Circle").await.id;
    let hidden = [
        &class.id,
        &pupil.id,
        &tournament,
        &set,
        &finished,
        &live.id,
        &own_lobby,
        &challenge,
        &study,
    ];

    let mut paths = Vec::new();
    for (route, methods) in server.get("/openapi.json").await["paths"].as_object().unwrap() {
        if methods.get("get").is_some() && route != "/ws" {
            paths.push(format!("/api/v1{route}"));
        }
    }
    let pages = "/embed/games/{id} /games/{id} /games/{id}/picture.png /lobbies/{id} /lobbies/{id}/picture.png /lobbies/{id}/qr.svg \
        /players/{id} /tournaments/{id} /tournaments/{id}/display /tournaments/{id}/qr.svg /homework/{id} \
        /homework/{id}/sheet /homework/{id}/solve /classes/{id} /classes/{id}/lesson /classes/{id}/table \
        /studies/{id} /studies/{id}/picture.png /studies \
        /classes/{id}/cards /classes/{id}/qr.svg /classes/{id}/pupils/{player} / /community /tv /people /teach /learn";
    paths.extend(pages.split(' ').map(str::to_owned));
    for player in [&pupil.id, &teacher.id] {
        paths
            .extend(["games", "tournaments"].map(|list| format!("/api/v1/{list}?player={player}")));
        paths.push(format!("/api/v1/houses?author={player}"));
    }
    paths.push(format!("/api/v1/games?player={}&opponent={}", teacher.id, pupil.id));
    paths.push(format!("/api/v1/tournaments?class={}", class.id));
    paths.extend(["players", "moderation/players"].map(|list| format!("/api/v1/{list}?q=bulon")));
    paths.extend(["players", "moderation/players"].map(|list| format!("/api/v1/{list}?q=Zebulon")));

    let rival = Classroom::of(&server, server.account("Rival").await, &["Vera"]).await;
    let strangers = [server.stranger(), rival.pupils[0].clone(), moderator(&server, "Owl").await];
    for stranger in &strangers {
        for path in &paths {
            let has_id = path.contains("{id}");
            let ids = if has_id { &hidden[..] } else { &hidden[..1] };
            // A moderator who has a pupil's id from a report can look them up.
            for id in ids.iter().filter(|_| !path.contains("/moderation/players/")) {
                let address = path
                    .replace("{id}", id)
                    .replace("{player}", &pupil.id)
                    .replace("{other}", &teacher.id);
                let answer = stranger.fetch(&address, &[]).await;
                assert!(!has_id || answer.status >= 400, "{address}: {}", answer.status);
                for secret in ["Zebulon", "Quirinus", "Circle"] {
                    assert!(!answer.text.contains(secret), "{address} shows {secret}");
                }
            }
        }
        let mut socket = stranger.connect().await;
        for game_id in [&finished, &live.id] {
            assert_eq!(
                socket.refusal(json!({"type": "watch", "game_id": game_id})).await,
                "game_not_found"
            );
        }
        for kind in ["watch_tournament", "watch_entrant"] {
            let watch = json!({"type": kind, "tournament_id": tournament, "player_id": pupil.id});
            assert_eq!(socket.refusal(watch).await, "tournament_not_found");
        }
        let watched = [
            format!("/games/{}", live.id),
            format!("/lobbies/{own_lobby}"),
            format!("/players/{}/contact", pupil.id),
            format!("/homework/{set}"),
            class.path(""),
        ];
        let page = Page::open(stranger, &watched.each_ref().map(String::as_str)).await;
        for path in &watched {
            assert!(page.copies.0[path]["code"].is_string(), "{path}: {}", page.copies.0[path]);
        }
    }
    // An id that is spelled another way is the same id.
    let encoded: String = pupil.id.bytes().map(|byte| format!("%{byte:x}")).collect();
    server.stranger().get(&format!("/players/{encoded}")).await.refused(404, "player_not_found");

    let classmate = &class.pupils[1];
    assert_eq!(
        classmate.connect().await.watch(&live.id).await["players"]["sheriff"]["name"],
        "Zebulon"
    );
    assert!(classmate.fetch(&format!("/players/{}", pupil.id), &[]).await.text.contains("Zebulon"));
}

#[tokio::test]
async fn a_teacher_who_is_removed_stops_seeing_the_games_that_they_had_open() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let colleague = server.account("Colleague").await;
    class.share_with(&colleague).await;
    let game = Game::between(&class.pupils[0], &class.pupils[1], json!({})).await;
    let mut socket = colleague.connect().await;
    socket.watch(&game.id).await;
    delete(&class.teacher, &class.path(&format!("/teachers/{}", colleague.id))).await.ok();
    assert_eq!(socket.close_code().await, 1013);
    let watch = json!({"type": "watch", "game_id": game.id});
    assert_eq!(colleague.connect().await.refusal(watch).await, "game_not_found");
}

#[tokio::test]
async fn a_pupil_plays_only_classmates_and_the_computer() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { panic!() };
    let stranger = server.account("Stranger").await;
    let (mut pupil, mut outsider) = (ann.connect().await, stranger.connect().await);

    assert_eq!(outsider.challenge_refusal(ann, json!({})).await["code"], "player_not_found");
    assert_eq!(pupil.challenge_refusal(&stranger, json!({})).await["code"], "outside_class");
    let contact = async |of: &Person| ann.get(&format!("/players/{}/contact", of.id)).await.ok();
    assert_eq!(contact(&stranger).await["challengeable"], false);
    assert_eq!(contact(bob).await["challengeable"], true);

    let public = outsider.host(json!({})).await;
    assert_eq!(pupil.join_refusal(&public).await, "outside_class");
    let own = pupil.host(json!({})).await;
    assert_eq!(ids(&server.get("/lobbies").await["items"]), [public]);
    assert_eq!(outsider.join_refusal(&own).await, "outside_class");
    assert_eq!(class.teacher.connect().await.join(&own).await["private"], true);

    // The stranger has waited longest, and would be paired first.
    let seek = json!({"type": "quick_pair", "clock": minutes(3)});
    for socket in [&mut outsider, &mut pupil] {
        socket.ask(seek.clone(), "seeking").await;
    }
    let paired = bob.connect().await.ask(seek, "snapshot").await;
    assert!(paired["game"]["players"].to_string().contains(&ann.id));
}

#[tokio::test]
async fn a_class_chats_in_phrases_and_a_pupil_says_nothing_outside_it() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let mut game = Game::between(&class.pupils[0], &class.teacher, json!({})).await;
    let chat = |id: &str, words: &str| json!({"type": "chat", "game_id": id, "text": words});
    for socket in [&mut game.gangster, &mut game.sheriff] {
        assert_eq!(socket.refusal(chat(&game.id, "my number is 555")).await, "phrases_only");
    }
    game.gangster.say(&game.id, "Good luck!").await;

    let public = Game::start(&server, json!({})).await;
    game.gangster.watch(&public.id).await;
    assert_eq!(game.gangster.refusal(chat(&public.id, "Good luck!")).await, "outside_class");
}

#[tokio::test]
async fn a_pupils_house_shows_no_author_outside_the_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let ann = &class.pupils[0];
    let path = format!("/houses/{}", text(&ann.upload("/houses", "AB\nCD\n").await.ok()["id"]));
    ann.call("PATCH", &path, json!({"published": true})).await.refused(403, "outside_class");
    assert_eq!(class.teacher.get(&path).await.ok()["author"]["name"], "Ann");
    assert!(server.get(&path).await["author"].is_null());
}
