//! Reports, and the moderators' queue.

use super::*;

#[tokio::test]
async fn a_reported_message_comes_with_its_context_and_one_act_closes_all_reports_of_it() {
    let server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let mut game = Game::start(&server, json!({"private": true})).await;
    let mut lines = Vec::new();
    for number in 0..14 {
        lines.push(text(&game.gangster.say(&game.id, &number.to_string()).await["id"]));
    }
    let (victim, witness) = (game.sheriff.person.clone(), server.guest().await);
    witness.report("message", &lines[6], "").await.ok();
    for note in ["first thought", "<b>It\nhurt</b>", ""] {
        victim.report("message", &lines[6], note).await.ok();
    }

    let queue = owl.list("reports").await;
    assert_eq!(column(&json!(queue), "/note"), json!(["<b>It hurt</b>", ""]));
    let report = &queue[0];
    assert_eq!((&report["quote"], &report["game_id"]), (&json!("6"), &json!(game.id)));
    assert_eq!(report["player"]["id"], game.gangster.person.id);
    assert_eq!(report["reporter"]["id"], victim.id);
    assert_eq!(column(&report["context"], "/id"), json!(lines[1..12]));

    owl.act("hide_message", &lines[6], json!({"report_id": report["id"]})).await;
    assert!(owl.list("reports").await.is_empty());
    assert_eq!(
        column(&json!(owl.list("reports?closed=true").await), "/hidden"),
        json!([true, true])
    );
    owl.undo(&owl.list("acts").await[0]).await.ok();
    assert_eq!(owl.list("reports").await.len(), 2);
}

#[tokio::test]
async fn a_name_or_a_house_is_quoted_as_it_was_when_reported() {
    let server = Server::start().await;
    let (owl, reporter) = (moderator(&server, "Owl").await, server.guest().await);
    let rude = server.stranger().sign("/guests", json!({"name": "Rude"})).await;
    let house = text(&rude.upload("/houses", "# Rude hall\nAB").await.ok()["id"]);
    let mut game = Game::between(&rude, &reporter, json!({})).await;
    game.gangster.say(&game.id, "bad words").await;
    for (subject, id) in [("name", &rude.id), ("house", &house), ("player", &rude.id)] {
        reporter.report(subject, id, "").await.ok();
    }
    rude.call("PATCH", "/me", json!({"name": "Kind"})).await.ok();
    rude.call("PATCH", &format!("/houses/{house}"), json!({"name": "Kind hall"})).await.ok();

    let queue = json!(owl.list("reports").await);
    assert_eq!(column(&queue, "/quote"), json!(["Rude", "Rude hall", "Rude"]));
    assert_eq!(column(&queue[0]["context"], "/text"), json!(["bad words"]));
    let page = owl.get("/moderation/reports?limit=2").await.ok();
    assert_eq!(
        owl.list(&format!("reports?after={}", text(&page["next"]))).await,
        [queue[2].clone()]
    );
}

#[tokio::test]
async fn a_bad_report_is_refused_with_its_cause() {
    let server = Server::start().await;
    let (reporter, other) = (server.guest().await, server.guest().await);
    server.stranger().report("name", &other.id, "").await.refused(401, "token_required");
    for (subject, missing) in [("message", "message"), ("house", "house"), ("name", "player")] {
        reporter.report(subject, "none", "").await.refused(404, &format!("{missing}_not_found"));
    }
    let long = "я".repeat(501);
    for (subject, id, note, why) in [
        ("player", &*reporter.id, "", "own"),
        ("house", "five-rooms", "", "nobodys"),
        ("name", "computer-1", "", "nobodys"),
        ("name", &other.id, &long, "note"),
    ] {
        assert_eq!(
            reporter.report(subject, id, note).await.refused(422, "bad_report")["details"]["why"],
            why
        );
    }
    for _ in 0..20 {
        reporter.report("name", &server.guest().await.id, &long[2..]).await.ok();
    }
    reporter.report("name", &other.id, "").await.refused(409, "too_many");
}

#[tokio::test]
async fn a_deleted_player_leaves_no_word_in_the_reports_or_the_log() {
    let server = Server::start().await;
    let (owl, leaver) = (moderator(&server, "Owl").await, server.account("Quokka").await);
    let other = server.guest().await;
    let house = text(&leaver.upload("/houses", "# Wombat\nAB").await.ok()["id"]);
    let mut game = Game::between(&leaver, &other, json!({})).await;
    let line = text(&game.gangster.say(&game.id, "Numbat").await["id"]);
    other.report("message", &line, "").await.ok();
    leaver.report("name", &other.id, "Dunnart").await.ok();
    let report_id = &owl.list("reports").await[1]["id"];
    owl.act("hide_message", &line, json!({"report_id": report_id})).await;
    owl.act("hide_house", &house, json!({})).await;
    let renaming = owl.act("rename", &leaver.id, json!({"name": "Bettong"})).await;

    leaver.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    for word in ["Quokka", "Wombat", "Numbat", "Dunnart", "Bettong"] {
        eventually(async || !server.has_on_disk(word).await).await;
    }
    assert_eq!(owl.log().await.len(), 5);
    assert_eq!(server.count("SELECT count(*) FROM recovery_codes").await, 0);
    owl.undo(&renaming).await.refused(409, "cannot_undo");
}

#[tokio::test]
async fn a_closed_report_is_forgotten_after_ninety_days() {
    let mut server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    for note in ["open", "89", "91"] {
        owl.report("name", &server.guest().await.id, note).await.ok();
    }
    for report in &owl.list("reports").await[..2] {
        owl.act("close_report", &text(&report["id"]), json!({})).await;
    }
    server.sql("UPDATE complaints SET closed_at = closed_at - note * 86400000").await;
    server.restart().await;
    eventually(async || owl.list("reports?closed=true").await.len() == 1).await;
    assert_eq!(owl.list("reports?closed=true").await[0]["note"], "89");
    assert_eq!(owl.list("reports").await.len(), 1);
    assert_eq!(column(&json!(owl.list("acts").await), "/can_undo"), json!([true, false, false]));
}
