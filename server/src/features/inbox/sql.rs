//! The stored part of an inbox. It has no table: it is found among games, offers and challenges.

use std::collections::HashSet;

use catchme_protocol::{GameId, HouseId, Inbox, InboxGame, InboxItem, PlayerId, Role, TimeControl};
use serde_json::{Value, json};
use sqlx::FromRow;

use crate::base::config::Waits;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::time::{now_ms, timestamp};
use crate::db::{Db, Pending, parse};
use crate::features::games::seated_json;
use crate::features::houses;
use crate::features::players::player_json;
use crate::game::pace::Pace;

/// SQL for the newest slow games whose ending the player missed in the given role.
macro_rules! missed_endings {
    ($role:literal, $opponent_id:literal) => {
        concat!(
            "SELECT 'ended', -ended_at, id, ",
            player_json!($opponent_id),
            ", ",
            $opponent_id,
            ", house_id, NULL, NULL, days_per_move, ended_at, 0, '",
            $role,
            "', winner, reason
            FROM (SELECT * FROM games WHERE ",
            $role,
            "_id = ?1 AND ",
            $role,
            "_missed_ending
                ORDER BY ended_at DESC LIMIT ?3)"
        )
    };
}

/// Every page that opens reads this, so it is one statement. Of two rows of a kind, the one with the
/// lower `place` comes first.
///
/// ?1 is the player, and ?2 when the oldest offer that still stands was made. ?3 is how many games are
/// wanted, ?4 the milliseconds in a day of a slow game, and ?5 its days if it names none.
const ROWS: &str = concat!(
    "SELECT iif(is_turn, 'your_turn', 'started') AS kind, place, id, ",
    seated_json!("opponent_id", "e.player_id = opponent_id"),
    " AS opponent, opponent_id, house_id, initial_s, increment_s, days_per_move, at,
        tournament_id IS NOT NULL AS in_tournament, NULL AS missed_as, NULL AS winner, NULL AS reason
    FROM (SELECT *, row_number() OVER (ORDER BY is_slow, opponent_id GLOB 'computer-*', NOT is_turn,
            iif(is_slow AND is_turn, at + coalesce(days_per_move, ?5) * ?4, -at)) AS place
        FROM (SELECT *, changed_at + (SELECT
                coalesce(sum(max(u.started_at - max(down_since, changed_at), 0)), 0)
                FROM uptimes u WHERE u.started_at > changed_at) AS at
            FROM (SELECT id, g.house_id, initial_s, increment_s, days_per_move, tournament_id, awaited,
                    unseen, iif(as_sheriff, gangster_id, sheriff_id) AS opponent_id,
                    iif(as_sheriff, 'sheriff', 'gangster') AS own_role,
                    initial_s IS NULL AND tournament_id IS NULL AS is_slow,
                    coalesce(last.ply, 0) % 2 = as_sheriff AS is_turn,
                    max(coalesce(last.made_at, 0), coalesce(taken_back_at, started_at)) AS changed_at
                FROM player_games own CROSS JOIN games g USING (seq)
                    LEFT JOIN moves last ON last.game_seq = g.seq
                        AND last.ply = (SELECT max(ply) FROM moves WHERE game_seq = g.seq)
                WHERE player_id = ?1 AND own.house_id = '' AND own.reason = '')
            WHERE is_turn OR awaited = own_role OR unseen = own_role)) g
    WHERE place <= ?3
    UNION ALL SELECT 'rematch', -made_at, g.id, ",
    player_json!("offerer.id"),
    ", offerer.id, house_id, initial_s, increment_s, days_per_move, made_at, 0,
        iif(role = 'gangster', iif(sheriff_missed_ending, 'sheriff', NULL),
            iif(gangster_missed_ending, 'gangster', NULL)), winner, reason
    FROM rematch_offers CROSS JOIN games g ON g.seq = game_seq
        CROSS JOIN players offerer ON offerer.id = iif(role = 'gangster', gangster_id, sheriff_id)
        CROSS JOIN houses h ON h.id = house_id
    WHERE opponent_id = ?1 AND open AND made_at >= ?2 AND kind <> 'deleted' AND NOT banned
        AND (rated OR NOT (h.hidden OR h.deleted))
    UNION ALL ",
    missed_endings!("gangster", "sheriff_id"),
    " UNION ALL ",
    missed_endings!("sheriff", "gangster_id"),
    " UNION ALL SELECT answer, -answered_at, lobby_id, ",
    player_json!("opponent_id"),
    ", opponent_id, '', NULL, NULL, NULL, answered_at, 0, NULL, NULL, NULL
    FROM challenges WHERE host_id = ?1 AND answer IS NOT NULL"
);

#[derive(FromRow)]
struct Row {
    /// An item's kind, or an answer's reason.
    kind: String,
    place: i64,
    id: GameId,
    opponent: String,
    opponent_id: PlayerId,
    house_id: HouseId,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    days_per_move: Option<u8>,
    /// When the turn began, if it is one. Outages since then put this off.
    at: i64,
    in_tournament: bool,
    /// The player's role, if they missed the game's ending.
    missed_as: Option<String>,
    winner: Option<String>,
    reason: Option<String>,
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

/// An inbox without its challenges: the games in their order, the rematch offers, and then the
/// endings. A finished game can be among both of the last two.
pub async fn inbox(db: &Db, player: &str, waits: &Waits) -> Result<Inbox> {
    let oldest = now_ms() - waits.untimed_move.as_millis() as i64;
    let day = Pace(1).allowance(waits).as_millis() as i64;
    let query = sqlx::query_as::<_, Row>(ROWS).bind(player).bind(oldest);
    let query = query.bind(limits::INBOX_ROWS as i64).bind(day).bind(Pace::SLOWEST.0);
    let mut rows = query.fetch_all(&db.reader).await?;
    rows.sort_by_key(|row| row.place);
    let of = |kinds: &'static [&str]| rows.iter().filter(move |row| kinds.contains(&&*row.kind));

    let mut games: Vec<_> = of(&["your_turn", "started"]).collect();
    let mut offerers = HashSet::new();
    let rematches = of(&["rematch"]).filter(|row| offerers.insert(&row.opponent_id));
    games.extend(rematches.take(limits::INBOX_ROWS));
    games.extend(of(&["ended"]).take(limits::INBOX_ROWS));

    // These types cannot be built outside their crate, so that they can gain fields.
    let mut inbox = Inbox::default();
    for row in of(&["declined", "expired", "withdrawn"]).take(limits::INBOX_ROWS) {
        if row.opponent_id == player {
            inbox.withdrawn.push(row.id.clone());
            continue;
        }
        let opponent: Value = parse(&row.opponent)?;
        let answer = json!({"lobby_id": row.id, "opponent": opponent, "reason": row.kind});
        inbox.answers.push(serde_json::from_value(answer).map_err(Error::internal)?);
    }
    for row in games {
        let game = inbox_game(db, row, waits).await?;
        inbox.items.push(match &*row.kind {
            "your_turn" => InboxItem::YourTurn(game),
            "started" => InboxItem::Started(game),
            "ended" => InboxItem::Ended(game),
            _ => InboxItem::Rematch(game),
        });
    }
    Ok(inbox)
}

/// Takes the answer or the ending with that id out of the player's inbox, if it is there.
pub fn dismiss(db: &Db, player: PlayerId, id: GameId) -> Pending<()> {
    db.write(move |tx| {
        let sql = "UPDATE challenges SET answer = NULL WHERE lobby_id = ? AND host_id = ?";
        tx.run(sql, [&*id, &*player])?;
        for role in Role::BOTH.map(Role::as_str) {
            let sql = format!(
                "UPDATE games SET {role}_missed_ending = 0
                    WHERE id = ? AND {role}_id = ? AND {role}_missed_ending"
            );
            tx.run(&sql, [&*id, &*player])?;
        }
        Ok(())
    })
}

async fn inbox_game(db: &Db, row: &Row, waits: &Waits) -> Result<InboxGame> {
    let (clock, deadline) = (row.initial_s.zip(row.increment_s), row.deadline(waits));
    let warning = deadline.zip(row.pace()).map(|(at, pace)| at - pace.warning(waits));
    let house = houses::find_house(db, &row.house_id).await?;
    let result = json!({"winner": row.winner, "reason": row.reason});
    let game = json!({
        "game_id": row.id,
        "opponent": parse::<Value>(&row.opponent)?,
        "house_id": row.house_id,
        "house_name": house.plan.name(),
        "clock": clock.map(|(initial_s, increment_s)| TimeControl { initial_s, increment_s }),
        "days_per_move": row.pace().map(|pace| pace.0),
        "deadline": deadline,
        "urgent": warning.is_some_and(|at| at <= timestamp(now_ms())),
        "result": row.missed_as.as_ref().and(Some(result)),
        "role": row.missed_as,
    });
    serde_json::from_value(game).map_err(Error::internal)
}
