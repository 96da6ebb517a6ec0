//! The stored part of an inbox. It has no table: it is found among games, offers and challenges.

use catchme_protocol::{
    Answer, GameId, HouseId, Inbox, InboxGame, InboxItem, Outcome, PlayerId, Reason, TimeControl,
};
use sqlx_macros::FromRow;

use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::time::{now_ms, timestamp};
use crate::db::{Db, Pending, from_word, parse, role};
use crate::features::games::{is_person_id, player_at_game_json};
use crate::features::players::player_json;
use crate::features::{games, houses, lobby};
use crate::game::days_per_move::DaysPerMove;

/// Every page that opens reads an inbox, so its parts are joined into one statement. Each part selects
/// the columns of a [`Row`], in that order.
///
/// - `?1` is the player.
/// - `?2` is when the oldest offer of a rematch that still stands was made.
/// - `?3` is how many rows of each kind are wanted.
/// - `?4` is the milliseconds in a day of a slow game, and `?5` the days of a game that names none.
macro_rules! whole_inbox {
    () => {
        concat!(
            live_games!(),
            " UNION ALL ",
            rematch_offers!(),
            " UNION ALL ",
            missed_endings!("gangster", "sheriff_id"),
            " UNION ALL ",
            missed_endings!("sheriff", "gangster_id"),
            " UNION ALL ",
            answers!()
        )
    };
}

/// The live games in which the player is to move, is waited for, or has not been yet, and those of
/// tournaments.
///
/// From the inside out, this finds whose turn it is and since when, puts that time off by the outages
/// since, and ranks the games. Those that cannot wait come first, then games against people, then
/// those in which the player is to move. Slow turns go by their deadlines, and the rest newest first.
macro_rules! live_games {
    () => {
        concat!(
            "SELECT iif(is_turn, 'your_turn', 'started') AS kind, place, id, ",
            player_at_game_json!("opponent_id", "e.player_id = opponent_id"), " AS opponent,
                opponent_id, house_id, initial_s, increment_s, days_per_move, at,
                tournament_id IS NOT NULL AS in_tournament,
                NULL AS missed_as, NULL AS winner, NULL AS reason
            FROM (
                SELECT *, row_number() OVER (
                    ORDER BY is_slow, ", is_person_id!("opponent_id"), " DESC, NOT is_turn,
                        iif(is_slow AND is_turn, at + coalesce(days_per_move, ?5) * ?4, -at)
                ) AS place
                FROM (
                    SELECT *, changed_at + (
                        SELECT coalesce(sum(max(u.started_at - max(down_since, changed_at), 0)), 0)
                        FROM uptimes u WHERE u.started_at > changed_at
                    ) AS at
                    FROM (
                        SELECT id, g.house_id, initial_s, increment_s, days_per_move, tournament_id,
                            awaited, unseen,
                            iif(as_sheriff, gangster_id, sheriff_id) AS opponent_id,
                            iif(as_sheriff, 'sheriff', 'gangster') AS own_role,
                            initial_s IS NULL AND tournament_id IS NULL AS is_slow,
                            coalesce(last.ply, 0) % 2 = as_sheriff AS is_turn,
                            max(coalesce(last.made_at, 0), coalesce(taken_back_at, started_at)) AS changed_at
                        FROM player_games own CROSS JOIN games g USING (seq)
                            LEFT JOIN moves last ON last.game_seq = g.seq
                                AND last.ply = (SELECT max(ply) FROM moves WHERE game_seq = g.seq)
                        WHERE player_id = ?1 AND own.house_id = '' AND own.reason = ''
                    )
                    WHERE is_turn OR awaited = own_role OR unseen = own_role OR tournament_id IS NOT NULL
                )
            ) g
            WHERE place <= ?3"
        )
    };
}

/// Each opponent's latest open offer to the player that could still be accepted. `role` is that of the
/// offer's maker. Beside `max`, SQLite takes the other columns from the row that has the maximum.
///
/// `LIMIT -1` keeps the offers sorted, so their makers are looked up only until there are enough.
macro_rules! rematch_offers {
    () => {
        concat!(
            "SELECT 'rematch', -at, id, ", player_json!("offerer_id"), ",
                offerer_id, house_id, initial_s, increment_s, days_per_move, at, 0, missed_as, winner, reason
            FROM (
                SELECT * FROM (
                    SELECT max(made_at) AS at, g.id, house_id, initial_s, increment_s, days_per_move,
                        winner, reason, iif(role = 'gangster', gangster_id, sheriff_id) AS offerer_id,
                        iif(role = 'gangster',
                            iif(sheriff_missed_ending, 'sheriff', NULL),
                            iif(gangster_missed_ending, 'gangster', NULL)) AS missed_as
                    FROM rematch_offers CROSS JOIN games g ON g.seq = game_seq
                        CROSS JOIN houses h ON h.id = house_id
                    WHERE opponent_id = ?1 AND open AND made_at >= ?2
                        AND (rated OR NOT (h.hidden OR h.deleted))
                    GROUP BY offerer_id ORDER BY at DESC LIMIT -1
                )
                WHERE EXISTS (SELECT 1 FROM players WHERE id = offerer_id AND kind <> 'deleted' AND NOT banned)
                LIMIT ?3
            )"
        )
    };
}

/// The newest slow games whose ending the player missed in the given role.
macro_rules! missed_endings {
    ($role:literal, $opponent_id:literal) => {
        concat!(
            "SELECT 'ended', -ended_at, id, ",
            player_json!($opponent_id),
            ", ",
            $opponent_id,
            ",
                house_id, NULL, NULL, days_per_move, ended_at, 0, '",
            $role,
            "', winner, reason
            FROM (
                SELECT * FROM games WHERE ",
            $role,
            "_id = ?1 AND ",
            $role,
            "_missed_ending
                ORDER BY ended_at DESC LIMIT ?3
            )"
        )
    };
}

/// The newest answers to the player's own private lobbies that they have not dismissed.
macro_rules! answers {
    () => {
        concat!(
            "SELECT answer, -answered_at, lobby_id, ",
            player_json!("opponent_id"),
            ",
                opponent_id, '', NULL, NULL, NULL, answered_at, 0, NULL, NULL, NULL
            FROM (
                SELECT * FROM challenges WHERE host_id = ?1 AND answer IS NOT NULL
                ORDER BY answered_at DESC LIMIT ?3
            )"
        )
    };
}

#[derive(FromRow)]
struct Row {
    /// An item's kind, or an answer's reason.
    kind: String,
    /// Of two rows of a kind, the one with the lower number comes first.
    place: i64,
    id: GameId,
    /// A `Player` as JSON.
    opponent: String,
    opponent_id: PlayerId,
    house_id: HouseId,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    days_per_move: Option<u8>,
    /// In a live game: when the turn began, put off by the outages since then.
    at: i64,
    in_tournament: bool,
    /// The player's role, if they missed the game's ending.
    missed_as: Option<String>,
    winner: Option<String>,
    reason: Option<String>,
}

/// An inbox without its open challenges. Its items are the live games in their order, the offers of a
/// rematch, and then the endings. A finished game can be among both of the last two.
pub async fn read_stored(db: &Db, player: &PlayerId, waits: &Waits) -> Result<Inbox> {
    let query = sqlx::query_as::<_, Row>(whole_inbox!())
        .bind(player)
        .bind(now_ms() - waits.untimed_move.as_millis() as i64)
        .bind(limits::INBOX_ROWS as i64)
        .bind(DaysPerMove::ONE.time_allowed(waits).as_millis() as i64)
        .bind(DaysPerMove::MOST.0);
    let mut rows = query.fetch_all(&db.reader).await?;
    rows.sort_by_key(|row| row.place);

    let mut live = Vec::new();
    let mut rematches = Vec::new();
    let mut endings = Vec::new();
    let mut answers = Vec::new();
    for row in &rows {
        match row.kind.as_str() {
            "your_turn" => live.push(InboxItem::YourTurn(row.to_game(db, waits).await?)),
            "started" => live.push(InboxItem::Started(row.to_game(db, waits).await?)),
            "rematch" => rematches.push(InboxItem::Rematch(row.to_game(db, waits).await?)),
            "ended" if endings.len() < limits::INBOX_ROWS => {
                endings.push(InboxItem::Ended(row.to_game(db, waits).await?));
            }
            "declined" | "expired" | "withdrawn" => answers.push(row),
            _ => {}
        }
    }

    let items = live.into_iter().chain(rematches).chain(endings).collect();
    let mut inbox = Inbox { items, ..Inbox::default() };
    for row in answers {
        let is_invitation_by_link = row.opponent_id == *player;
        if is_invitation_by_link {
            inbox.withdrawn.push(row.id.clone());
        } else {
            inbox.answers.push(row.to_answer()?);
        }
    }
    Ok(inbox)
}

/// Takes the answer or the ending with that id out of the player's inbox, if it is there.
pub fn dismiss(db: &Db, player: PlayerId, id: GameId) -> Pending<()> {
    db.write(move |tx| {
        lobby::dismiss_answer(tx, &id, &player)?;
        games::clear_missed_ending(tx, &id, &player)
    })
}

impl Row {
    fn to_answer(&self) -> Result<Answer> {
        Ok(Answer {
            lobby_id: self.id.clone(),
            opponent: parse(&self.opponent)?,
            reason: from_word(&self.kind)?,
        })
    }

    async fn to_game(&self, db: &Db, waits: &Waits) -> Result<InboxGame> {
        let house = houses::find_house(db, &self.house_id).await?;
        let mut game = InboxGame {
            game_id: self.id.clone(),
            opponent: parse(&self.opponent)?,
            house_id: self.house_id.clone(),
            house_name: house.plan.name().to_owned(),
            clock: self.time_control(),
            days_per_move: None,
            deadline: None,
            urgent: false,
            result: self.missed_result(),
            role: role(self.missed_as.as_deref()),
        };
        let is_slow = game.clock.is_none() && !self.in_tournament;
        if is_slow {
            let days = DaysPerMove::or_most(self.days_per_move);
            game.days_per_move = Some(days.0);
            if self.kind == "your_turn" {
                let deadline = timestamp(self.at) + days.time_allowed(waits);
                game.deadline = Some(deadline);
                game.urgent = deadline - days.time_left_at_warning(waits) <= timestamp(now_ms());
            }
        }
        Ok(game)
    }

    fn time_control(&self) -> Option<TimeControl> {
        Some(TimeControl { initial_s: self.initial_s?, increment_s: self.increment_s? })
    }

    /// The game's result, if the player has not seen it.
    fn missed_result(&self) -> Option<Outcome> {
        self.missed_as.as_ref()?;
        let reason = Reason::from_name(self.reason.as_deref()?);
        Some(Outcome { winner: role(self.winner.as_deref()), reason })
    }
}
