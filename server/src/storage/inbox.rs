//! The games in a player's inbox. Nothing is stored for it: they are found among the games.

use catchme_protocol::{InboxGame, InboxItem, TimeControl};
use serde_json::json;
use sqlx::FromRow;

use super::{Store, parse, player_json};
use crate::base::config::Waits;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::time::{now_ms, timestamp};
use crate::game::pace::Pace;

#[derive(FromRow)]
struct Row {
    id: String,
    opponent: String,
    house_id: String,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    days_per_move: Option<u8>,
    /// On the player's turn: when it began, put off by the outages since.
    turn_since: Option<i64>,
}

impl Store {
    /// The unfinished games that need the player, as [`InboxItem`]s in the inbox's order.
    pub async fn games_waiting_for(&self, player: &str, waits: &Waits) -> Result<Vec<InboxItem>> {
        let sql = concat!(
            "WITH live AS MATERIALIZED (
                SELECT g.*, iif(as_sheriff, gangster_id, sheriff_id) AS opponent_id,
                    iif(as_sheriff, 'sheriff', 'gangster') IN (awaited, unseen) AS is_missed,
                    (SELECT count(*) % 2 FROM moves WHERE game_seq = g.seq) = as_sheriff AS is_turn,
                    max(coalesce((SELECT max(made_at) FROM moves WHERE game_seq = g.seq), 0),
                        coalesce(taken_back_at, started_at)) AS changed_at
                FROM (SELECT seq, as_sheriff FROM player_games
                    WHERE player_id = ? AND house_id = '' AND reason = '' ORDER BY seq DESC LIMIT 1000)
                CROSS JOIN games g USING (seq))
            SELECT id, house_id, initial_s, increment_s, days_per_move, ",
            player_json!("opponent_id"),
            " AS opponent,
                iif(is_turn, changed_at + (
                    SELECT coalesce(sum(max(u.started_at - max(down_since, changed_at), 0)), 0)
                    FROM uptimes u WHERE u.started_at > changed_at), NULL) AS turn_since
            FROM live WHERE is_turn OR is_missed
            ORDER BY initial_s IS NULL, opponent_id GLOB 'computer-*', NOT is_turn,
                changed_at + coalesce(days_per_move, 14) * 86400000
            LIMIT ?"
        );
        let query = sqlx::query_as::<_, Row>(sql).bind(player).bind(limits::INBOX_ROWS as i64);
        let mut items = Vec::new();
        for row in query.fetch_all(&self.reader).await? {
            let item =
                if row.turn_since.is_some() { InboxItem::YourTurn } else { InboxItem::Started };
            items.push(item(self.inbox_game(row, waits).await?));
        }
        Ok(items)
    }

    /// The latest offer of a rematch from each opponent, if it can still be taken. Newest first.
    pub async fn rematches_offered_to(
        &self,
        player: &str,
        waits: &Waits,
    ) -> Result<Vec<InboxItem>> {
        let sql = concat!(
            "SELECT g.id, house_id, initial_s, increment_s, days_per_move, NULL AS turn_since,
                max(made_at) AS latest, ",
            player_json!("offerer.id"),
            " AS opponent
            FROM rematch_offers CROSS JOIN games g ON g.seq = game_seq
                CROSS JOIN players offerer ON offerer.id = iif(role = 'gangster', gangster_id, sheriff_id)
                CROSS JOIN houses h ON h.id = house_id
            WHERE opponent_id = ? AND open AND made_at >= ? AND kind <> 'deleted' AND NOT banned
                AND (rated OR NOT (h.hidden OR h.deleted))
            GROUP BY offerer.id ORDER BY latest DESC LIMIT ?"
        );
        let oldest = now_ms() - waits.untimed_move.as_millis() as i64;
        let query = sqlx::query_as(sql).bind(player).bind(oldest).bind(limits::INBOX_ROWS as i64);
        let mut items = Vec::new();
        for row in query.fetch_all(&self.reader).await? {
            items.push(InboxItem::Rematch(self.inbox_game(row, waits).await?));
        }
        Ok(items)
    }

    async fn inbox_game(&self, row: Row, waits: &Waits) -> Result<InboxGame> {
        let clock = row.initial_s.zip(row.increment_s);
        let pace = Some(Pace::of(row.days_per_move)).filter(|_| clock.is_none());
        let turn = row.turn_since.zip(pace);
        let deadline = turn.map(|(since, pace)| timestamp(since) + pace.allowance(waits));
        let warning = deadline.zip(pace).map(|(at, pace)| at - pace.warning(waits));
        // The type cannot be built outside its crate, so that it can gain fields.
        let game = json!({
            "game_id": row.id,
            "opponent": parse::<serde_json::Value>(&row.opponent)?,
            "house_name": self.house(&row.house_id).await?.plan.name(),
            "house_id": row.house_id,
            "clock": clock.map(|(initial_s, increment_s)| TimeControl { initial_s, increment_s }),
            "days_per_move": pace.map(|pace| pace.0),
            "deadline": deadline,
            "urgent": warning.is_some_and(|at| at <= timestamp(now_ms())),
        });
        serde_json::from_value(game).map_err(Error::internal)
    }
}
