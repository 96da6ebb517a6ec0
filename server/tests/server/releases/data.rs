//! A released database opens whole, and play goes on.

use super::*;

/// Checks that all of `then` is in `now`, but for what time and company change.
fn assert_within(then: &Value, now: &Value, place: &str) {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    match (then, now) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, member) in old {
                let place = format!("{place}/{name}");
                let is_live = old.get("result") == Some(&Value::Null);
                match name.as_str() {
                    "presence" | "watchers" | "now" | "deadline" | "expires_at" | "days" => {}
                    // Later releases bring more puzzles.
                    "total" if place.ends_with("/me/puzzles/total") => {
                        assert!(number(&now[name]) >= number(member), "{place}")
                    }
                    "clock" if is_live => assert_eq!(member.is_null(), now[name].is_null()),
                    // A rating grows less certain while its player is idle.
                    "deviation" => assert!(number(&now[name]) > number(member) - 1e-6, "{place}"),
                    "provisional" => assert!(now[name] == *member || now[name] == true, "{place}"),
                    _ => {
                        let found = new.get(name).unwrap_or_else(|| panic!("{place} has gone"));
                        assert_within(member, found, &place);
                    }
                }
            }
        }
        // An inbox may also call its player to a tournament's game in which the opponent is to move.
        (Value::Array(old), Value::Array(new))
            if place.ends_with("/me/inbox/items") && new.len() > old.len() =>
        {
            let was_listed =
                |item: &Value| old.iter().any(|known| known["game_id"] == item["game_id"]);
            let (kept, added): (Vec<_>, Vec<_>) = new.iter().cloned().partition(was_listed);
            assert!(added.iter().all(|item| item["kind"] == "started"), "{place}: {added:?}");
            assert_eq!(kept.len(), old.len(), "{place}");
            assert_within(then, &Value::Array(kept), place);
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_within(old, new, &format!("{place}/{index}"));
            }
        }
        // A record may gain lines.
        (Value::String(old), Value::String(new)) if place.ends_with("/record") => {
            let mut lines = new.lines();
            assert!(old.lines().all(|line| lines.any(|kept| kept == line)), "{place}:\n{new}");
        }
        // A table may gain columns, and lose that of a tie-break which its system does not use.
        (Value::String(old), Value::String(new)) if place.ends_with("/standings.csv") => {
            let (old, new) = (columns(old), columns(new));
            let lost: Vec<_> = old.iter().filter(|column| !new.contains(column)).collect();
            let is_unused = |column: &&Vec<&str>| {
                column[0] == "Buchholz" && new.iter().all(|kept| kept[0] != "Buchholz")
            };
            assert!(lost.iter().all(is_unused), "{place}: {lost:?}");
        }
        _ if then.is_f64() => {
            assert!((number(then) - number(now)).abs() < 1e-6, "{place}: {then} is now {now}")
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

/// The columns of a file in which no cell has a comma, each from its heading down.
fn columns(file: &str) -> Vec<Vec<&str>> {
    let rows: Vec<Vec<_>> = file.lines().map(|line| line.split(',').collect()).collect();
    (0..rows[0].len()).map(|index| rows.iter().map(|row| row[index]).collect()).collect()
}

#[tokio::test]
async fn every_answer_of_a_release_is_within_todays() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        for line in release.text("answers.jsonl").lines() {
            let asked: Value = serde_json::from_str(line).unwrap();
            let person =
                asked["as"].as_str().map_or(site.server.stranger(), |name| site.person(name));
            let (subject, answer) = if let Some(path) = asked["get"].as_str() {
                let body = person.get(path).await.text;
                (path.to_owned(), serde_json::from_str(&body).unwrap_or(json!(body)))
            } else {
                let id = text(&asked["watch"]);
                (format!("watch {id}"), person.connect().await.watch(&id).await)
            };
            let place = format!("{release:?} as {}: {subject}", asked["as"]);
            assert_within(&asked["answer"], &answer, &place);
        }
    }
}

#[tokio::test]
async fn old_tokens_cookies_and_passwords_work_unless_their_account_was_deleted() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        let stranger = site.server.stranger();
        for name in ["Fox", "Beep", "Owl"] {
            let person = site.person(name);
            assert_eq!(person.get("/me").await.ok()["id"], person.id);
            let cookie = format!("catchme_token={}", person.token.unwrap());
            let headers = [("cookie", cookie.as_str())];
            assert_eq!(stranger.fetch("/api/v1/me", &headers).await.ok()["id"], person.id);
            stranger.try_connect(&headers).await.unwrap().next("your_games").await;
        }
        let credentials = |name| json!({"name": name, "password": site.names["password"]});
        for name in ["Fox", "Beep"] {
            assert_eq!(
                stranger.sign("/sessions", credentials(name)).await.id,
                site.person(name).id
            );
        }
        stranger.post("/accounts", credentials("fox")).await.refused(409, "name_taken");
        site.person("Mole").get("/me").await.refused(401, "bad_token");
        stranger.post("/sessions", credentials("Mole")).await.refused(401, "wrong_password");
    }
}

#[tokio::test]
async fn live_games_are_played_to_their_end() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        for (name, gangster, sheriff) in
            [("timed", "Fox", "Hare"), ("untimed", "Owl", "Hare"), ("duel_second", "Wolf", "Beep")]
        {
            let mut game = site.resume(name, gangster, sheriff).await;
            let clock = game.play(&CLASSIC[game.plies..]).await["clock"].take();
            assert_eq!(clock.is_null(), name == "untimed");
            let ended = game.both("ended").await;
            assert_eq!(ended["result"], json!({"winner": "gangster", "reason": "escaped"}));
            if name == "duel_second" {
                assert_eq!(ended["duel"]["score"], json!({"gangster": 1, "sheriff": 1}));
            }
        }
    }
}

#[tokio::test]
async fn a_rated_duel_that_spans_the_upgrade_stays_sealed_and_then_counts() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        let review = format!("/games/{}/review", text(&site.names["games"]["live_rated_first"]));
        site.server.stranger().get(&review).await.refused(403, "house_sealed");

        let hare = site.person("Hare");
        let rating = async || hare.get("/me").await.ok()["rating"]["value"].as_f64().unwrap();
        let before = rating().await;
        let mut game = site.resume("live_rated_second", "Hare", "Wolf").await;
        game.sheriff.send(game.message("resign")).await;
        let change = game.both("ended").await["duel"]["rating_changes"]["gangster"].as_f64();
        assert!(change > Some(0.0) && (before + change.unwrap() - rating().await).abs() < 1e-6);
    }
}

#[tokio::test]
async fn the_computer_still_replies() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        let id = text(&site.names["games"]["computer"]);
        let mut owl = site.person("Owl").connect().await;
        owl.watch(&id).await;
        owl.cross(&id, 0, 1).await;
        owl.until("moved", |moved| moved["role"] == "sheriff").await;
    }
}

#[tokio::test]
async fn the_invitation_is_taken_but_not_by_somebody_blocked() {
    for release in RELEASES {
        let site = Upgraded::from(release).await;
        let id = text(&site.names["invitation"]);
        assert_eq!(site.person("Wolf").connect().await.join_refusal(&id).await, "blocked");

        let mut sheriff = site.server.guest().await.connect().await;
        assert_eq!(sheriff.join(&id).await["house_id"], site.names["houses"]["grid"]);
        let mut gangster = site.person("Fox").connect().await;
        gangster.watch(&id).await;
        let mut game = Game { id, version: 0, plies: 0, gangster, sheriff };
        game.play(&CLASSIC).await;
        assert_eq!(game.both("ended").await["result"]["reason"], "escaped");
    }
}

#[tokio::test]
async fn old_players_can_be_found_and_challenged_and_old_games_reach_the_inbox() {
    for release in RELEASES {
        let upgraded = Upgraded::from(release).await;
        let (fox, hare) = (upgraded.person("Fox"), upgraded.person("Hare"));
        assert_eq!(fox.get("/players?q=ARE").await.ok()["items"][0]["player"]["id"], hare.id);
        let id = fox.connect().await.challenge(&hare, json!({})).await;
        assert!(hare.inbox().await.contains(&format!("challenge {id}")));

        let slow = text(&upgraded.names["games"]["untimed"]);
        let game = upgraded.server.get(&format!("/games/{slow}")).await;
        let mover = upgraded.person(&text(&game["players"][text(&game["turn"])]["name"]));
        let inbox = mover.get("/me/inbox").await.ok();
        let item = items(&inbox["items"]).iter().find(|it| it["game_id"] == slow).unwrap();
        assert_eq!((&item["days_per_move"], &item["urgent"]), (&json!(14), &json!(false)));
    }
}
