//! Reading a tournament's pairings, and their games.

use std::collections::BTreeMap;

use catchme_protocol::{
    ByRole, Decision, GameId, HouseId, Outcome, PlayerId, Reason, TournamentId, WallId,
};
use serde::Deserialize;
use sqlx::Sqlite;
use sqlx::query::QueryScalar;
use sqlx::sqlite::SqliteArguments;
use sqlx_macros::FromRow;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, role};
use crate::features::tournaments::rules::{DuelGame, EntrantNumber, Pairing, PairingNumber};

/// This is read from a JSON list, so the fields are in the order in which [`select_pairings`] has
/// them.
#[derive(Deserialize)]
struct PairingRow {
    number: PairingNumber,
    round: u32,
    entrants: Vec<EntrantNumber>,
    house_id: HouseId,
    opening: Vec<WallId>,
    duel_id: GameId,
    called_off: u8,
    game_ids: Vec<GameId>,
    points: Option<Vec<u32>>,
    decided: Option<Decision>,
    void: u8,
    taken_back: u8,
}

/// SQL for one JSON list of the pairings in `$from`. An arena can have tens of thousands. The columns
/// that hold JSON are joined as text, which saves SQLite from parsing them.
macro_rules! select_pairings {
    ($from:literal) => {
        concat!(
            "SELECT concat('[', group_concat(concat('[', number, ',', round, ',', entrants,
                ',', json_quote(house_id), ',', opening, ',', json_quote(duel_id), ',', called_off,
                ',', game_ids, ',', coalesce(points, 'null'), ',', json_quote(decided), ',', void,
                ',', taken_back, ']')), ']') FROM ",
            $from
        )
    };
}

/// Which of a tournament's pairings to find.
pub struct PairingSearch {
    pub entrant: Option<EntrantNumber>,
    pub round: Option<u32>,
    /// The lowest number that may be found.
    pub from: PairingNumber,
    pub limit: usize,
}

#[derive(FromRow)]
struct GameRow {
    number: u32,
    id: GameId,
    is_second: bool,
    gangster_id: PlayerId,
    sheriff_id: PlayerId,
    winner: Option<String>,
    reason: Option<String>,
    both_have_moved: bool,
    paused: bool,
    gangster_awaited: bool,
    sheriff_awaited: bool,
}

pub async fn all(db: &Db, id: &TournamentId) -> Result<Vec<Pairing>> {
    let sql = select_pairings!("pairings WHERE tournament_id = ?");
    read(db, sqlx::query_scalar(sql).bind(id)).await
}

/// The pairings that are shown with a stored table: the latest of all, and each entrant's latest.
pub async fn shown_with_table(db: &Db, id: &TournamentId) -> Result<Vec<Pairing>> {
    let sql = select_pairings!(
        "pairings WHERE tournament_id = ?1 AND number IN (
            SELECT latest_pairing FROM entrants WHERE tournament_id = ?1
            UNION SELECT * FROM (
                SELECT number FROM pairings WHERE tournament_id = ?1 ORDER BY number DESC LIMIT ?2))"
    );
    read(db, sqlx::query_scalar(sql).bind(id).bind(limits::SHOWN_PAIRINGS as i64)).await
}

/// A pairing without a result comes without the games that have begun since it was stored.
pub async fn search(db: &Db, id: &TournamentId, search: PairingSearch) -> Result<Vec<Pairing>> {
    let sql = select_pairings!(
        "(SELECT * FROM pairings WHERE tournament_id = ?1 AND number >= ?2 AND NOT taken_back
            AND (?3 IS NULL OR round = ?3)
            AND (?4 IS NULL OR instr(entrants, ?4) AND ?4 IN (entrants ->> 0, entrants ->> 1))
            ORDER BY number LIMIT ?5)"
    );
    let from = i64::try_from(search.from).unwrap_or(i64::MAX);
    let query = sqlx::query_scalar(sql).bind(id).bind(from).bind(search.round);
    read(db, query.bind(search.entrant.map(|it| it as i64)).bind(search.limit as i64)).await
}

/// The oldest first.
async fn read(
    db: &Db,
    query: QueryScalar<'_, Sqlite, String, SqliteArguments>,
) -> Result<Vec<Pairing>> {
    let rows: Vec<PairingRow> = db.parsed_list(query).await?;
    let mut pairings: Vec<_> = rows.into_iter().map(PairingRow::into_pairing).collect();
    pairings.sort_by_key(|pairing| pairing.number);
    Ok(pairings)
}

/// The one or two games of each pairing that has started and has no points yet.
pub async fn unscored_games(
    db: &Db,
    id: &TournamentId,
) -> Result<BTreeMap<PairingNumber, Vec<DuelGame>>> {
    let sql = "SELECT number, g.id, g.id <> first.id AS is_second, g.gangster_id, g.sheriff_id,
                g.winner, g.reason, g.paused, g.gangster_awaited, g.sheriff_awaited,
                EXISTS (SELECT 1 FROM moves WHERE game_seq = g.seq AND ply = g.opening + 2) AS both_have_moved
            FROM pairings p INDEXED BY unscored_pairings
                CROSS JOIN games first ON first.id = p.duel_id
                CROSS JOIN games g ON g.id IN (first.id, first.next_game_id)
            WHERE p.tournament_id = ? AND points IS NULL ORDER BY g.seq";
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for row in sqlx::query_as::<_, GameRow>(sql).bind(id).fetch_all(&db.reader).await? {
        let winner = role(row.winner.as_deref());
        games.entry(row.number as usize).or_default().push(DuelGame {
            id: row.id,
            is_second: row.is_second,
            player_ids: ByRole { gangster: row.gangster_id, sheriff: row.sheriff_id },
            result: row.reason.map(|name| Outcome { winner, reason: Reason::from_name(&name) }),
            both_have_moved: row.both_have_moved,
            is_paused: row.paused,
            awaited: ByRole { gangster: row.gangster_awaited, sheriff: row.sheriff_awaited },
        });
    }
    Ok(games)
}

impl PairingRow {
    fn into_pairing(self) -> Pairing {
        Pairing {
            number: self.number,
            round: self.round,
            entrants: self.entrants,
            house_id: self.house_id,
            opening: self.opening,
            duel_id: self.duel_id,
            called_off: self.called_off != 0,
            game_ids: self.game_ids,
            missing: Vec::new(),
            points: self.points,
            decided: self.decided,
            void: self.void != 0,
            taken_back: self.taken_back != 0,
        }
    }
}
