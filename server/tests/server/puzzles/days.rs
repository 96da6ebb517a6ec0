//! Today's puzzle and the days in a row follow the player's own clock.

use super::*;

/// The two ends of the Earth's clocks, which never show the same date.
const WEST: i64 = -720;
const EAST: i64 = 840;

fn date_at(offset: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_mins(offset)).strftime("%F").to_string()
}

/// Wins the daily puzzle of that clock, and returns its card.
async fn win_daily(server: &Server, player: &Person, offset: i64) -> Value {
    let daily = player.get(&format!("/puzzles/daily?utc_offset={offset}")).await.ok();
    let known = Known::of(server, &daily["puzzle"]).await;
    let last = (known.line.len() - 1) / 2 * 2;
    let path = format!("{}/moves?utc_offset={offset}", known.path);
    player.post(&path, json!({"moves": known.line[..=last]})).await.ok()["card"].take()
}

#[tokio::test]
async fn todays_puzzle_is_that_of_the_date_on_the_players_clock() {
    let server = Server::start().await;
    let fox = server.guest().await;
    let card = win_daily(&server, &fox, WEST).await;
    assert_eq!((&card["daily"], &card["progress"]["daily_solved"]), (&json!(true), &json!(true)));
    assert_eq!(card["progress"]["today"], date_at(WEST));

    let east = fox.get(&format!("/puzzles/daily?utc_offset={EAST}")).await.ok();
    assert_ne!(east["puzzle"], card["puzzle"]);
    assert_eq!(east["progress"]["today"], date_at(EAST));
    assert_eq!(east["progress"]["daily_solved"], Value::Null);
    // A client that names no clock gets the player's last, and a visitor's is UTC.
    assert_eq!(fox.get("/puzzles/daily").await.ok(), card);
    assert_eq!(server.get("/puzzles/daily").await["progress"]["today"], date_at(0));
}

#[tokio::test]
async fn a_page_holds_the_puzzle_of_the_clock_in_its_cookie_and_a_bad_clock_is_refused() {
    let server = Server::start().await;
    let visitor = server.stranger();
    for (cookie, offset) in [("-720", WEST), ("840", EAST), ("noon", 0), ("9999", 0)] {
        let cookie = format!("catchme_utc_offset={cookie}");
        let page = visitor.fetch("/puzzles/daily", &[("cookie", &cookie)]).await.text;
        assert!(page.contains(&format!(r#""today":"{}""#, date_at(offset))), "{cookie}");
    }
    for bad in ["841", "-721", "noon"] {
        let answer = visitor.get(&format!("/puzzles/daily?utc_offset={bad}")).await;
        assert!(text(&answer.refused(400, "bad_request")["message"]).contains("utc_offset"));
    }
}

#[tokio::test]
async fn a_californian_who_solves_one_every_day_keeps_the_row() {
    let server = Server::start().await;
    let fox = server.guest().await;
    for known in Known::easy::<3>(&server).await {
        let path = format!("{}/moves?utc_offset=-480", known.path);
        let last = (known.line.len() - 1) / 2 * 2;
        fox.post(&path, json!({"moves": known.line[..=last]})).await.ok();
    }
    // The tries move to 8:00 and 20:00 on the last two days, and to today's first second. In UTC, the
    // first two are two dates apart.
    let midnight = "((tried_at - 8 * 3600000) / 86400000 * 86400000 + 8 * 3600000)";
    let hours = "CASE seq WHEN 1 THEN -40 WHEN 2 THEN -4 ELSE 0 END";
    let moving = format!("UPDATE puzzle_tries SET tried_at = {midnight} + 3600000 * {hours}");
    server.sql(&format!("{moving}; DELETE FROM daily_tries")).await;
    assert_eq!(fox.get("/me/puzzles").await.ok()["days"], 3);

    server.sql("UPDATE puzzle_tries SET utc_offset = NULL").await;
    assert!(fox.get("/me/puzzles").await.ok()["days"].as_u64() < Some(3));
    assert_eq!(fox.get("/me/puzzles?utc_offset=-480").await.ok()["days"], 3);
}
