//! What releases have stored since 0.2.0 can still be used, and not only read.

use super::*;

fn releases() -> impl Iterator<Item = Release> {
    RELEASES.into_iter().skip(1)
}

#[tokio::test]
async fn slow_games_and_head_starts_go_on() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        for name in ["/games/slow", "/games/opening"] {
            let mut game = site.sit(&site.name(name)).await;
            game.play(&CLASSIC[game.plies..]).await;
            assert_eq!(game.both("ended").await["result"]["reason"], "escaped");
        }
        let mut dealt = site.sit(&site.name("/games/dealt")).await;
        assert!(dealt.plies > 0);
        dealt.both_move().await;
    }
}

#[tokio::test]
async fn the_challenge_and_the_rematch_offer_are_accepted() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let mut lynx = site.person("Lynx").open_page().await;
        let game = lynx.join(&site.name("/challenge")).await;
        assert_eq!(game["players"]["gangster"]["name"], "Stoat");
        assert_eq!(lynx.next("deadline").await["days_per_move"], 7);

        let offered = site.name("/games/rematch_offered");
        lynx.watch(&offered).await;
        lynx.send(json!({"type": "rematch", "game_id": offered})).await;
        lynx.until("snapshot", |next| next["previous_game_id"] == offered).await;
    }
}

#[tokio::test]
async fn a_recovery_code_sets_a_new_password() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let code = site.name("/people/Lynx/recovery_code");
        let recovery =
            json!({"name": "Lynx", "recovery_code": code, "new_password": "a new horse"});
        let lynx = site.server.stranger().sign("/recoveries", recovery).await;
        assert_eq!(lynx.id, site.person("Lynx").id);
    }
}

#[tokio::test]
async fn a_browser_is_still_signed_in_and_its_guest_is_kept() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let cookies =
            members(&site.names["cookies"]).map(|(name, it)| format!("{name}={}", text(it)));
        let cookies = cookies.collect::<Vec<_>>().join("; ");
        let me = site.server.stranger().fetch("/api/v1/me", &[("cookie", &cookies)]).await.ok();
        assert_eq!(me["id"], site.person("Stoat").id);

        let wren = site.person("Wren");
        let device = site.server.stranger().fetch("/api/v1/device", &[("cookie", &cookies)]).await;
        assert_eq!(device.ok()["guests"][0]["player"]["id"], wren.id);
        let houses = wren.get(&format!("/houses?author={}", wren.id)).await.ok();
        assert_eq!(ids(&houses["items"]), [site.name("/houses/set_aside")]);
    }
}

#[tokio::test]
async fn homework_is_finished_and_a_missed_puzzle_stays_missed() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let (heron, newt) = (site.person("Heron"), site.person("Newt"));
        let win = async |path: String, line: &Value| {
            for plies in (1..=items(line).len()).step_by(2) {
                let moves = json!({"moves": items(line)[..plies]});
                assert_eq!(newt.post(&format!("{path}/moves"), moves).await.ok()["correct"], true);
            }
        };
        let path = format!("/homework/{}", site.name("/homework"));
        let tasks = heron.get(&path).await.ok()["tasks"].take();
        let line = |task: usize| &tasks[task]["exercise"]["answer"]["line"];
        win(format!("{path}/tasks/{}", tasks[1]["id"]), line(1)).await;
        let results = heron.get(&format!("{path}/results.csv")).await.text;
        assert!(results.contains("Тритон,,2,solved,,solved,wall 2"), "{results}");

        // The first task is the puzzle whose solution this pupil has looked at.
        win(format!("/puzzles/{}", site.name("/puzzles/0")), line(0)).await;
        assert_eq!(newt.get("/me/puzzles").await.ok()["solved"], 1);
    }
}

#[tokio::test]
async fn each_tournament_goes_on_from_where_it_was() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let heron = site.person("Heron");
        let path = |name| format!("/tournaments/{}", site.name(&format!("/tournaments/{name}")));
        let finish = async |path: &str| {
            let pairings = heron.get(path).await.ok()["pairings"].take();
            for pairing in items(&pairings).iter().filter(|it| it["points"].is_null()) {
                let mut game = site.sit(&text(&pairing["game_ids"][0])).await;
                game.sheriff.send(game.message("resign")).await;
                game.swap().await;
                game.gangster.send(game.message("resign")).await;
                game.both("ended").await;
            }
            eventually(async || heron.get(path).await.ok()["status"] == "finished").await;
            let table = heron.get(path).await.ok()["standings"].take();
            Value::from_iter(items(&table).iter().map(|row| row["points"].clone()))
        };
        assert_eq!(finish(&path("playing")).await, json!([2, 2, 0, 0]));
        heron.post(&(path("resting") + "/rounds"), json!({})).await.ok();
        assert_eq!(finish(&path("resting")).await, json!([4, 2, 2, 0]));

        let code = heron.get(&path("unbegun")).await.ok()["code"].take();
        let found = site.server.stranger().post("/codes", json!({"code": code})).await.ok();
        assert_eq!(found["name"], "Spring cup");
        let begun = heron.post(&(path("unbegun") + "/rounds"), json!({})).await.ok();
        assert_eq!(begun["status"], "running");
        assert!(site.server.operate(&["list-arenas"]).await.unwrap().contains("Evening arena"));
    }
}

#[tokio::test]
async fn each_act_is_in_force_until_it_is_undone() {
    for release in releases() {
        let site = Upgraded::from(release).await;
        let (badger, reported) = (site.person("Badger"), site.name("/games/reported"));
        let undo = async |kind: &str| {
            let act = site.name(&format!("/acts/{kind}"));
            badger.post(&format!("/moderation/acts/{act}/undo"), json!({})).await.ok();
        };
        site.person("Rat").get("/me").await.refused(403, "banned");
        undo("ban").await;
        site.person("Rat").get("/me").await.ok();

        let mut toad = site.person("Toad").open_page().await;
        toad.watch(&reported).await;
        let chat = json!({"type": "chat", "game_id": reported, "text": "Sorry"});
        assert_eq!(toad.refusal(chat).await, "silenced");
        undo("silence").await;
        toad.say(&reported, "Sorry").await;

        let own_name = json!({"name": "Weasel", "password": site.names["password"]});
        let weasel = site.server.stranger().sign("/sessions", own_name).await;
        assert_eq!(weasel.get("/me").await.ok()["name"], "Ermine");
        undo("rename").await;
        assert_eq!(weasel.get("/me").await.ok()["name"], "Weasel");

        let house = format!("/houses/{}", site.name("/houses/hidden"));
        let is_shown = async || site.server.stranger().get(&house).await.text.contains("Sewer");
        assert!(!is_shown().await);
        undo("hide_house").await;
        eventually(is_shown).await;
    }
}

#[tokio::test]
async fn members_get_in_unless_their_invitation_was_revoked() {
    for release in releases() {
        let site = Upgraded::with(release, |config| config.members_only = true).await;
        for name in ["Otter", "Lynx", "Badger"] {
            site.person(name).get("/games").await.ok();
        }
        for name in ["Mink", "Fox"] {
            site.person(name).get("/games").await.refused(403, "members_only");
        }
        let (stranger, codes) = (site.server.stranger(), &site.names["member_codes"]);
        let revoked = stranger.post("/members", json!({"code": codes["revoked"]})).await;
        revoked.refused(404, "bad_invitation");
        stranger.sign("/members", json!({"code": codes["open"]})).await.get("/games").await.ok();
    }
}
