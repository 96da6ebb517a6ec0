//! Which lists a tournament, its games and its names appear in.

use super::*;

#[tokio::test]
async fn only_a_public_tournament_and_its_games_are_listed() {
    for private in [true, false] {
        let server = Server::start().await;
        let mut event = Event::with(&server, 3, json!({"private": private, "rounds": 1})).await;
        let pupil = server.guest().await;
        event.add(pupil.clone(), "Marusya").await;
        let pairings = event.next_round().await;
        event.play(&pairings[0], 2).await;
        for path in [
            "/tournaments".to_owned(),
            "/tournaments?status=current".to_owned(),
            format!("/tournaments?player={}", pupil.id),
            "/games?status=live".to_owned(),
            "/games?status=finished".to_owned(),
            format!("/games?player={}", pupil.id),
        ] {
            assert_eq!(server.get(&path).await["items"] == json!([]), private, "{path}");
        }
        // The name is for the tournament alone.
        for path in ["/players?q=Marusya".to_owned(), format!("/players/{}", pupil.id)] {
            assert!(!server.get(&path).await.to_string().contains("Marusya"), "{path}");
        }
        event.play(&pairings[1], 2).await;
        event.once(|it| it["status"] == "finished").await;
        for (person, has_rank) in [(&pupil, true), (&event.organiser, false)] {
            let own = person.get(&format!("/tournaments?player={}", person.id)).await.ok();
            assert_eq!(ids(&own["items"]), [event.id.as_str()]);
            assert_eq!(own["items"][0]["rank"].is_number(), has_rank);
        }
    }
}

#[tokio::test]
async fn deleting_a_player_removes_the_names_that_they_gave() {
    for is_in_memory in [true, false] {
        let mut server = Server::start().await;
        let mut event = Event::with(&server, 1, json!({"name": "Marusya invites"})).await;
        event.add(event.organiser.clone(), "Marusya").await;
        let game_id = text(&event.play_round().await[0]["game_ids"][0]);
        event.once(|it| it["status"] == "finished").await;
        if !is_in_memory {
            server.restart().await;
        }
        let last_saved = async || server.count("SELECT touched_at FROM tournaments").await;
        let before = last_saved().await;
        event.organiser.call("DELETE", "/me", json!({})).await.ok();
        // An organiser can have thousands of finished tournaments, which must not all be loaded.
        assert!(is_in_memory || last_saved().await == before);
        for path in [event.path(""), event.path("/standings.csv"), format!("/games/{game_id}")] {
            let answer = server.stranger().get(&path).await;
            assert!(answer.status == 200 && !answer.text.contains("Marusya"), "{}", answer.text);
        }
        assert!(server.get(&event.path("")).await.to_string().contains(r#""name":"A""#));
        assert!(!server.has_on_disk("Marusya").await);
    }
}
