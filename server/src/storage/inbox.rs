//! The stored part of an inbox. Nothing is kept for it: it is found among games, offers and challenges.

use std::collections::HashSet;

use catchme_protocol::{Inbox, InboxGame, InboxItem, TimeControl};
use serde_json::{Value, json};
use sqlx::FromRow;

use super::{Store, parse, player_json, seated_json};
use crate::base::config::Waits;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::time::{now_ms, timestamp};
use crate::game::pace::Pace;

/// Every page that opens reads this, so it is one statement, and leaves sorting to the caller.
/// ?1 is the player, and ?2 when the oldest offer that still stands was made.
const ROWS: &str = concat!(
    "SELECT iif(is_turn, 'your_turn', 'started') AS kind, id, ",
    seated_json!("opponent_id", "e.player_id = opponent_id"),
    " AS opponent, opponent_id, house_id, initial_s, increment_s, days_per_move,
        changed_at + (SELECT coalesce(sum(max(u.started_at - max(down_since, changed_at), 0)), 0)
            FROM uptimes u WHERE u.started_at > changed_at) AS at,
        tournament_id IS NOT NULL AS in_tournament
    FROM (SELECT g.*, iif(as_sheriff, gangster_id, sheriff_id) AS opponent_id,
            iif(as_sheriff, 'sheriff', 'gangster') AS own_role,
            (SELECT count(*) % 2 FROM moves WHERE game_seq = g.seq) = as_sheriff AS is_turn,
            max(coalesce((SELECT max(made_at) FROM moves WHERE game_seq = g.seq), 0),
                coalesce(taken_back_at, started_at)) AS changed_at
        FROM player_games own CROSS JOIN games g USING (seq)
        WHERE player_id = ?1 AND own.house_id = '' AND own.reason = '' LIMIT 2000) g
    WHERE is_turn OR awaited = own_role OR unseen = own_role
    UNION ALL SELECT 'rematch', g.id, ",
    player_json!("offerer.id"),
    ", offerer.id, house_id, initial_s, increment_s, days_per_move, made_at, 0
    FROM rematch_offers CROSS JOIN games g ON g.seq = game_seq
        CROSS JOIN players offerer ON offerer.id = iif(role = 'gangster', gangster_id, sheriff_id)
        CROSS JOIN houses h ON h.id = house_id
    WHERE opponent_id = ?1 AND open AND made_at >= ?2 AND kind <> 'deleted' AND NOT banned
        AND (rated OR NOT (h.hidden OR h.deleted))
    UNION ALL SELECT answer, lobby_id, ",
    player_json!("opponent_id"),
    ", opponent_id, '', NULL, NULL, NULL, answered_at, 0
    FROM challenges WHERE host_id = ?1 AND answer IS NOT NULL"
);

#[derive(FromRow)]
struct Row {
    /// An item's kind, or an answer's reason.
    kind: String,
    id: String,
    opponent: String,
    opponent_id: String,
    house_id: String,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    days_per_move: Option<u8>,
    /// When the offer or the answer was made, or the turn began. Outages since put a turn's off.
    at: i64,
    in_tournament: bool,
}

impl Row {
    /// `None` for a game that cannot wait: one with a clock, or a tournament's.
    fn pace(&self) -> Option<Pace> {
        (self.initial_s.is_none() && !self.in_tournament).then(|| Pace::of(self.days_per_move))
    }

    fn deadline(&self, waits: &Waits) -> Option<jiff::Timestamp> {
        let pace = self.pace().filter(|_| self.kind == "your_turn")?;
        Some(timestamp(self.at) + pace.allowance(waits))
    }
}

impl Store {
    /// An inbox without its challenges: the games in their order, and then the rematch offers.
    pub async fn inbox(&self, player: &str, waits: &Waits) -> Result<Inbox> {
        let oldest = now_ms() - waits.untimed_move.as_millis() as i64;
        let query = sqlx::query_as::<_, Row>(ROWS).bind(player).bind(oldest);
        let mut rows = query.fetch_all(&self.reader).await?;
        rows.sort_by_key(|row| -row.at);
        let of =
            |kinds: &'static [&str]| rows.iter().filter(move |row| kinds.contains(&&*row.kind));

        let mut games: Vec<_> = of(&["your_turn", "started"]).collect();
        games.sort_by_key(|row| {
            let is_computer = row.opponent_id.starts_with("computer-");
            (row.pace().is_some(), is_computer, row.kind == "started", row.deadline(waits))
        });
        let mut offerers = HashSet::new();
        let rematches = of(&["rematch"]).filter(|row| offerers.insert(&row.opponent_id));
        games.truncate(limits::INBOX_ROWS);
        games.extend(rematches.take(limits::INBOX_ROWS));

        // These types cannot be built outside their crate, so that they can gain fields.
        let mut inbox = Inbox::default();
        for row in of(&["declined", "expired"]).take(limits::INBOX_ROWS) {
            let opponent: Value = parse(&row.opponent)?;
            let answer = json!({"lobby_id": row.id, "opponent": opponent, "reason": row.kind});
            inbox.answers.push(serde_json::from_value(answer).map_err(Error::internal)?);
        }
        for row in games {
            let game = self.inbox_game(row, waits).await?;
            inbox.items.push(match &*row.kind {
                "your_turn" => InboxItem::YourTurn(game),
                "started" => InboxItem::Started(game),
                _ => InboxItem::Rematch(game),
            });
        }
        Ok(inbox)
    }

    async fn inbox_game(&self, row: &Row, waits: &Waits) -> Result<InboxGame> {
        let (clock, deadline) = (row.initial_s.zip(row.increment_s), row.deadline(waits));
        let warning = deadline.zip(row.pace()).map(|(at, pace)| at - pace.warning(waits));
        let house = self.house(&row.house_id).await?;
        let game = json!({
            "game_id": row.id,
            "opponent": parse::<Value>(&row.opponent)?,
            "house_id": row.house_id,
            "house_name": house.plan.name(),
            "clock": clock.map(|(initial_s, increment_s)| TimeControl { initial_s, increment_s }),
            "days_per_move": row.pace().map(|pace| pace.0),
            "deadline": deadline,
            "urgent": warning.is_some_and(|at| at <= timestamp(now_ms())),
        });
        serde_json::from_value(game).map_err(Error::internal)
    }
}
