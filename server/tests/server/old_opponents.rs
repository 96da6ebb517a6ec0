//! Searches and scores of two players who have met so often that the server takes short cuts.

use crate::support::*;

/// A stored game, as the test works out what should be found.
#[derive(sqlx_macros::FromRow)]
struct Stored {
    id: String,
    house_id: String,
    gangster_id: String,
    sheriff_id: String,
    private: bool,
    winner: Option<String>,
    reason: Option<String>,
}

impl Stored {
    fn has(&self, player: &Person) -> bool {
        self.gangster_id == player.id || self.sheriff_id == player.id
    }

    fn is_seen_by(&self, viewer: &Person) -> bool {
        !self.private || self.has(viewer)
    }

    /// Whether the player won, or `None` if nobody did.
    fn is_won_by(&self, player: &Person) -> Option<bool> {
        Some((self.winner.as_ref()? == "gangster") == (self.gangster_id == player.id))
    }

    fn fits(&self, player: &Person, filter: &str) -> bool {
        filter.split('&').all(|condition| match condition.split_once('=').unwrap() {
            ("house", house) => self.house_id == house,
            ("role", "sheriff") => self.sheriff_id == player.id,
            ("status", status) => self.reason.is_none() == (status == "live"),
            ("result", "won") => self.is_won_by(player) == Some(true),
            ("result", "lost") => self.is_won_by(player) == Some(false),
            ("result", reason) => self.reason.as_deref() == Some(reason),
            _ => panic!("{condition}"),
        })
    }
}

/// Fox has met Hare 300 times and Owl 600 times, in all roles and with all kinds of result. The games are
/// returned newest first.
async fn old_opponents(server: &Server) -> ([Person; 3], Vec<Stored>) {
    let [fox, hare, owl] = [server.guest().await, server.guest().await, server.guest().await];
    let sql = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900),
            met AS (SELECT i, '{}' AS one, iif(i % 3, '{}', '{}') AS other FROM n)
        INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
        SELECT i, 'g' || i, iif(i % 5, 'five-rooms', 'farm'), iif(i % 2, one, other), iif(i % 2, other, one),
            i % 7 < 2, 0, unixepoch() * 1000 FROM met;
        UPDATE games SET ended_at = started_at,
            winner = CASE WHEN seq % 11 < 2 THEN NULL WHEN seq % 13 < 5 THEN 'gangster' ELSE 'sheriff' END,
            reason = CASE WHEN seq % 11 = 0 THEN 'aborted' WHEN seq % 11 < 4 THEN 'ruling' ELSE 'resigned' END
        WHERE seq % 17 > 0",
        fox.id, owl.id, hare.id
    );
    let mut db = server.sql(&sql).await;
    let games = sqlx::query_as("SELECT * FROM games ORDER BY seq DESC").fetch_all(&mut db).await;
    ([fox, hare, owl], games.unwrap())
}

async fn found_by(viewer: &Person, query: &str) -> Vec<String> {
    let (mut found, mut after) = (Vec::new(), Some(String::new()));
    while let Some(cursor) = after {
        let page = viewer.get(&format!("/games?{query}&limit=40&after={cursor}")).await.ok();
        found.extend(ids(&page["items"]));
        after = page["next"].as_str().map(str::to_owned);
    }
    found
}

#[tokio::test]
async fn a_search_of_many_games_between_two_players_finds_just_those_that_fit() {
    let server = Server::start().await;
    let ([fox, hare, owl], games) = old_opponents(&server).await;
    let filters = [
        "house=farm",
        "house=farm&status=live",
        "house=five-rooms&result=won&role=sheriff",
        "result=lost",
        "result=ruling",
        "status=live",
    ];
    let searches = [
        (&fox, Some(&hare), &fox),
        (&fox, Some(&hare), &owl),
        (&hare, Some(&fox), &fox),
        (&hare, None, &fox),
        (&fox, None, &hare),
    ];
    for (player, opponent, viewer) in searches {
        let against = opponent.map_or(String::new(), |other| format!("&opponent={}", other.id));
        for filter in filters {
            let expected = games.iter().filter(|game| {
                let is_theirs = game.has(player) && opponent.is_none_or(|other| game.has(other));
                is_theirs && game.is_seen_by(viewer) && game.fits(player, filter)
            });
            let expected = Vec::from_iter(expected.map(|game| game.id.clone()));
            let query = format!("player={}{against}&{filter}", player.id);
            assert!(!expected.is_empty(), "{query}");
            assert_eq!(found_by(viewer, &query).await, expected, "{query}");
        }
    }
}

#[tokio::test]
async fn a_score_counts_only_the_games_with_a_winner_that_the_viewer_may_see() {
    let server = Server::start().await;
    let ([fox, hare, owl], games) = old_opponents(&server).await;
    for (player, other) in [(&fox, &hare), (&hare, &fox), (&hare, &owl)] {
        for viewer in [&fox, &hare, &owl] {
            let count = |won| {
                let seen = games.iter().filter(|game| game.is_seen_by(viewer));
                let shared = seen.filter(|game| game.has(player) && game.has(other));
                shared.filter(|game| game.is_won_by(player) == Some(won)).count()
            };
            let score = viewer.get(&format!("/players/{}/score/{}", player.id, other.id)).await;
            assert_eq!(score.ok(), json!({"won": count(true), "lost": count(false)}));
        }
    }
}

#[tokio::test]
async fn a_game_that_an_organiser_called_off_is_listed_with_the_other_rulings() {
    let server = Server::start().await;
    let (_, games) = old_opponents(&server).await;
    let rulings = games.iter().filter(|it| !it.private && it.reason.as_deref() == Some("ruling"));
    let expected = Vec::from_iter(rulings.map(|game| game.id.clone()));
    assert_eq!(found_by(&server.stranger(), "result=ruling").await, expected);
}
