//! Reading games. They are written in `changes`.

pub mod changes;
pub mod player_data;
pub mod ratings;
pub mod search;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ByRole, Duel, GameId, HouseId, Outcome, Page, Reason, TimeControl, TournamentId, WallId,
};
use catchme_rules::Position;
use sqlx::{FromRow, QueryBuilder};

use self::search::GameFilter;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::Topic;
use crate::base::time::{now_ms, timestamp};
use crate::db::{Db, Window, parse, role, to_json};
use crate::features::houses;
use crate::features::players::player_json;
use crate::game::pace::Pace;
use crate::game::ratings::Glicko2Rating;
use crate::game::scoresheet::{Absences, Opening, Ply, Scoresheet, TournamentSeats};

/// Like `player_json`, for a player at the game `g`, under their name in its tournament if it has one. The
/// condition finds their row in `entrants`.
macro_rules! seated_json {
    ($id:literal, $entrant:literal) => {
        concat!(
            "coalesce((SELECT json_set(",
            player_json!($id),
            ", '$.name', e.name) FROM entrants e
                WHERE e.tournament_id = g.tournament_id AND e.name IS NOT NULL AND ",
            $entrant,
            "), ",
            player_json!($id),
            ")"
        )
    };
}
pub(crate) use seated_json;

/// SQL for the rating that a game's duel left a player with. One that did not count for them
/// stored none, so they kept the one before.
macro_rules! final_rating {
    ($id:literal) => {
        concat!(
            "iif(g.gangster_rating_change IS NULL, NULL, (SELECT value FROM ratings WHERE player_id = ",
            $id,
            " AND game_seq <= g.seq ORDER BY game_seq DESC LIMIT 1))"
        )
    };
}

macro_rules! select_games {
    () => {
        concat!(
            "SELECT g.*, ", seated_json!("g.gangster_id", "e.number = g.gangster_entrant"), " AS gangster, ",
            seated_json!("g.sheriff_id", "e.number = g.sheriff_entrant"), " AS sheriff, ",
            final_rating!("g.gangster_id"), " AS gangster_rating, ", final_rating!("g.sheriff_id"), " AS sheriff_rating,
                (SELECT json_group_array(json_array(wall, took_ms, left_ms, made_at) ORDER BY ply)
                 FROM moves WHERE game_seq = g.seq) AS moves
            FROM games g "
        )
    };
}

#[derive(FromRow)]
struct GameRow {
    seq: i64,
    id: GameId,
    house_id: HouseId,
    gangster: String,
    sheriff: String,
    moves: String,
    opening: u16,
    dealt: bool,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    private: bool,
    days_per_move: Option<u8>,
    awaited: Option<String>,
    unseen: Option<String>,
    gangster_missed_ending: bool,
    sheriff_missed_ending: bool,
    duel_id: Option<GameId>,
    duel_leader: Option<String>,
    rated: bool,
    tournament_id: Option<TournamentId>,
    gangster_entrant: Option<u32>,
    sheriff_entrant: Option<u32>,
    next_game_id: Option<GameId>,
    started_at: i64,
    version_offset: u32,
    taken_back_at: Option<i64>,
    winner: Option<String>,
    reason: Option<String>,
    gangster_ms: Option<i64>,
    sheriff_ms: Option<i64>,
    gangster_rating_change: Option<f64>,
    sheriff_rating_change: Option<f64>,
    gangster_rating: Option<f64>,
    sheriff_rating: Option<f64>,
}

pub async fn game(db: &Db, id: &str) -> Result<Scoresheet> {
    Ok(game_and_last_change(db, id).await?.0)
}

/// A game, and how long its position has stood while the server was running.
pub async fn game_to_resume(db: &Db, id: &str) -> Result<(Scoresheet, Duration)> {
    let (sheet, changed_at) = game_and_last_change(db, id).await?;
    // A running clock starts its turn afresh, so it has no use for this.
    let counts = sheet.result.is_none()
        && (sheet.time_control.is_none() || sheet.absences.awaited.is_some());
    let idle = if counts { db.uptime_since(changed_at).await? } else { 0 };
    Ok((sheet, Duration::from_millis(idle.max(0) as u64)))
}

async fn game_and_last_change(db: &Db, id: &str) -> Result<(Scoresheet, i64)> {
    let row = sqlx::query_as(concat!(select_games!(), "WHERE g.id = ?")).bind(id);
    scoresheet(db, row.fetch_optional(&db.reader).await?.ok_or(Code::GameNotFound)?).await
}

pub async fn games(db: &Db, filter: &GameFilter, window: Window) -> Result<Page<Scoresheet>> {
    let mut query = QueryBuilder::new(concat!(select_games!(), "WHERE g.seq IN ("));
    filter.push_search(&mut query, window);
    let rows = query.push(") ORDER BY g.seq DESC").build_query_as::<GameRow>();
    let page = window.page(rows.fetch_all(&db.reader).await?, |row| row.seq);
    let mut items = Vec::new();
    for row in page.items {
        items.push(scoresheet(db, row).await?.0);
    }
    Ok(Page { items, next: page.next })
}

/// The games with these numbers, in the same order.
pub async fn numbered_games(db: &Db, seqs: &[i64]) -> Result<Vec<Scoresheet>> {
    let sql = concat!(select_games!(), "WHERE g.seq IN (SELECT value FROM json_each(?))");
    let mut games = Vec::new();
    for row in sqlx::query_as(sql).bind(to_json(&seqs)).fetch_all(&db.reader).await? {
        games.push(scoresheet(db, row).await?.0);
    }
    games.sort_by_key(|game| seqs.iter().position(|&seq| seq == game.seq));
    Ok(games)
}

/// The games with these ids, oldest first.
pub async fn games_with_ids(db: &Db, ids: &[GameId]) -> Result<Vec<Scoresheet>> {
    let sql = "SELECT seq FROM games WHERE id IN (SELECT value FROM json_each(?)) ORDER BY seq";
    let seqs = sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?;
    numbered_games(db, &seqs).await
}

/// The numbers of up to `limit` unfinished public games without the computer, people's before
/// bots', and then those of the newest `limit` of all. A game may come twice.
pub async fn live_game_numbers(db: &Db, limit: usize) -> Result<Vec<i64>> {
    let without_computer = "SELECT seq FROM (
                SELECT seq, gangster_id, sheriff_id FROM games INDEXED BY live_without_computer
                WHERE reason IS NULL AND NOT private
                    AND gangster_id NOT GLOB 'computer-*' AND sheriff_id NOT GLOB 'computer-*'
                ORDER BY seq DESC LIMIT 500)
            ORDER BY EXISTS (SELECT 1 FROM players WHERE id IN (gangster_id, sheriff_id) AND kind = 'bot'),
                seq DESC
            LIMIT ?";
    let newest = "SELECT seq FROM games INDEXED BY public_games
            WHERE NOT private AND reason IS NULL AND winner IS NULL ORDER BY seq DESC LIMIT ?";
    let mut seqs = Vec::new();
    for sql in [without_computer, newest] {
        let query = sqlx::query_scalar::<_, i64>(sql).bind(limit as i64);
        seqs.extend(query.fetch_all(&db.reader).await?);
    }
    Ok(seqs)
}

/// A player's newest 1,000 unfinished games.
pub async fn live_game_ids(db: &Db, player_id: &str) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM player_games own CROSS JOIN games USING (seq)
            WHERE player_id = ? AND own.house_id = '' AND own.reason = ''
            ORDER BY seq DESC LIMIT 1000";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_all(&db.reader).await?)
}

pub async fn has_game(db: &Db, id: &str) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM games WHERE id = ?").bind(id);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// The games that have begun since `at`, each with the one before it, if they are that player's
/// and unfinished, or follow from one of `earlier`.
pub async fn games_begun_since(
    db: &Db,
    at: i64,
    player_id: Option<&str>,
    earlier: &[Topic],
) -> Result<Vec<(GameId, Option<GameId>)>> {
    let sql = "SELECT id, max(previous) FROM (
                SELECT next.id, next.started_at, old.id AS previous FROM json_each(?3) wanted
                    CROSS JOIN games old ON old.id = wanted.value
                    CROSS JOIN games next ON next.id = old.next_game_id
                UNION ALL SELECT id, started_at, NULL FROM player_games own CROSS JOIN games USING (seq)
                    WHERE player_id = ?2 AND own.house_id = '' AND own.reason = '')
            WHERE started_at >= ?1 GROUP BY id ORDER BY max(started_at)";
    let query = sqlx::query_as(sql).bind(at).bind(player_id).bind(to_json(&earlier));
    Ok(query.fetch_all(&db.reader).await?)
}

/// Every unfinished timed game.
pub async fn live_timed_games(db: &Db) -> Result<Vec<Scoresheet>> {
    let sql = concat!(
        select_games!(),
        "INDEXED BY games_to_wake WHERE wake_at IS NOT NULL AND initial_s IS NOT NULL"
    );
    let mut games = Vec::new();
    for row in sqlx::query_as(sql).fetch_all(&db.reader).await? {
        // One damaged game must not keep the server from starting. The cause is logged.
        games.extend(scoresheet(db, row).await.map(|(sheet, _)| sheet));
    }
    Ok(games)
}

/// Unfinished games whose deadline may have come.
pub async fn games_to_wake(db: &Db) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE wake_at <= ? LIMIT 100";
    let ids: Vec<String> = sqlx::query_scalar(sql).bind(now_ms()).fetch_all(&db.reader).await?;
    Ok(ids.iter().map(|id| id.as_str().into()).collect())
}

pub async fn is_live(db: &Db, id: &str) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM games WHERE id = ? AND reason IS NULL").bind(id);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

async fn scoresheet(db: &Db, row: GameRow) -> Result<(Scoresheet, i64)> {
    let house = houses::find_house(db, &row.house_id).await?;
    let moves: Vec<(WallId, u64, Option<u64>, i64)> = parse(&row.moves)?;
    let walls: Vec<WallId> = moves.iter().map(|made| made.0).collect();
    let (winner, leader) = (role(row.winner.as_deref()), role(row.duel_leader.as_deref()));
    let duel = row.duel_id.map(|id| Duel {
        game: if id == row.id { 1 } else { 2 },
        id,
        rated: row.rated,
        score: ByRole::from_fn(|role| {
            u8::from(leader == Some(role)) + u8::from(winner == Some(role))
        }),
        rating_changes: pair(row.gangster_rating_change, row.sheriff_rating_change),
    });
    let opening = Opening { plies: row.opening.into(), is_dealt: row.dealt };
    let clock = row.initial_s.zip(row.increment_s);
    let sheet = Scoresheet {
        seq: row.seq,
        id: row.id,
        position: Position::after(&house.plan, &walls).map_err(Error::internal)?,
        house,
        players: ByRole {
            gangster: Arc::new(parse(&row.gangster)?),
            sheriff: Arc::new(parse(&row.sheriff)?),
        },
        time_control: clock.map(|(initial_s, increment_s)| TimeControl { initial_s, increment_s }),
        private: row.private,
        pace: Pace::of(row.days_per_move),
        absences: Absences {
            // The end of the wait is stored apart from the moves, and that can fail.
            awaited: role(row.awaited.as_deref()).filter(|_| moves.len() < opening.plies + 2),
            unseen: role(row.unseen.as_deref()),
        },
        missed_ending: ByRole {
            gangster: row.gangster_missed_ending,
            sheriff: row.sheriff_missed_ending,
        },
        duel,
        tournament: (row.tournament_id.zip(pair(row.gangster_entrant, row.sheriff_entrant)))
            .map(|(id, entrants)| Box::new(TournamentSeats { id, entrants })),
        started_at: timestamp(row.started_at),
        plies: moves
            .iter()
            .map(|&(wall, took_ms, left_ms, _)| Ply { wall, took_ms, left_ms })
            .collect(),
        opening,
        version: moves.len() as u32 + row.version_offset,
        result: row.reason.map(|reason| Outcome { winner, reason: Reason::from_name(&reason) }),
        final_ms: pair(
            row.gangster_ms.map(i64::unsigned_abs),
            row.sheriff_ms.map(i64::unsigned_abs),
        ),
        final_ratings: row.gangster_rating_change.map(|_| {
            let first = Glicko2Rating::new().rating;
            let gangster = row.gangster_rating.unwrap_or(first);
            ByRole { gangster, sheriff: row.sheriff_rating.unwrap_or(first) }
        }),
        next_game_id: row.next_game_id,
    };
    let changed_at =
        moves.last().map(|made| made.3).max(row.taken_back_at).unwrap_or(row.started_at);
    Ok((sheet, changed_at))
}

fn pair<T>(gangster: Option<T>, sheriff: Option<T>) -> Option<ByRole<T>> {
    Some(ByRole { gangster: gangster?, sheriff: sheriff? })
}
