//! Tournaments' queries. This file reads one tournament, and the games of its pairings.

pub mod edits;
pub mod lists;
pub mod player_data;
pub mod schedules;

use std::collections::BTreeMap;

use catchme_protocol::{
    ByRole, EntrantState, GameId, HouseId, Outcome, Player, PlayerId, Reason, TournamentId, WallId,
};
use serde::Deserialize;
use sqlx_macros::FromRow;

use super::rules::{
    DuelGame, Entrant, EntrantNumber, Header, Pairing, PairingNumber, StoredTournament,
};
use crate::base::error::{Code, Result};
use crate::base::time::timestamp;
use crate::db::{Db, from_word, parse, role};
use crate::features::players::player_json;

/// SQL for the columns of a [`HeaderRow`], from the tournaments `t`. It must be followed by a
/// `FROM`.
macro_rules! select_headers {
    () => {
        concat!("SELECT t.*, ", player_json!("t.maker_id"), " AS maker ")
    };
}
use select_headers;

#[derive(FromRow)]
struct HeaderRow {
    seq: i64,
    id: TournamentId,
    code: String,
    terms: String,
    maker: Option<String>,
    created_at: i64,
    status: String,
    round: u32,
    house_id: Option<HouseId>,
    opening: String,
    locked: bool,
    chat: bool,
    players: u32,
    playing: u32,
    ends_at: Option<i64>,
    touched_at: i64,
    /// Only in the list of a player's tournaments.
    #[sqlx(default)]
    final_rank: Option<u32>,
}

/// This is read from a JSON list, so the fields are in the order in which [`ENTRANTS`] has them.
#[derive(Deserialize)]
struct EntrantRow {
    number: EntrantNumber,
    player: Player,
    name: Option<String>,
    state: EntrantState,
    final_rank: Option<u32>,
}

const ENTRANTS: &str = concat!(
    "SELECT json_group_array(json_array(number, json(",
    player_json!("player_id"),
    "), name, state, final_rank)) FROM entrants WHERE tournament_id = ?"
);

/// Likewise, in the order of [`PAIRINGS`].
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
}

/// An arena can have tens of thousands. The columns that hold JSON are joined as text, which saves
/// SQLite from parsing them.
const PAIRINGS: &str = "SELECT concat('[', group_concat(concat('[', number, ',', round, ',', entrants,
        ',', json_quote(house_id), ',', opening, ',', json_quote(duel_id), ',', called_off, ',', game_ids,
        ',', coalesce(points, 'null'), ']')), ']')
    FROM pairings WHERE tournament_id = ?";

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
}

pub async fn find_header(db: &Db, id: &TournamentId) -> Result<Header> {
    let query = sqlx::query_as(concat!(select_headers!(), "FROM tournaments t WHERE id = ?"));
    let row: Option<HeaderRow> = query.bind(id).fetch_optional(&db.reader).await?;
    row.ok_or(Code::TournamentNotFound)?.into_header()
}

/// This takes several queries, so the caller must hold the tournament's lock.
pub async fn read_tournament(db: &Db, id: &TournamentId) -> Result<StoredTournament> {
    let header = find_header(db, id).await?;
    let sql = "SELECT player_id FROM organisers WHERE tournament_id = ?";
    let organisers = sqlx::query_scalar(sql).bind(id).fetch_all(&db.reader).await?;

    let rows: Vec<EntrantRow> = db.parsed_list(sqlx::query_scalar(ENTRANTS).bind(id)).await?;
    let mut entrants: Vec<_> = rows.into_iter().map(EntrantRow::into_entrant).collect();
    entrants.sort_by_key(|entrant| entrant.number);

    let rows: Vec<PairingRow> = db.parsed_list(sqlx::query_scalar(PAIRINGS).bind(id)).await?;
    let mut pairings: Vec<_> = rows.into_iter().map(PairingRow::into_pairing).collect();
    pairings.sort_by_key(|pairing| pairing.number);

    Ok(StoredTournament { header, organisers, entrants, pairings })
}

/// The one or two games of each pairing that has started and has no points yet.
pub async fn unscored_games(
    db: &Db,
    id: &TournamentId,
) -> Result<BTreeMap<PairingNumber, Vec<DuelGame>>> {
    let sql = "SELECT number, g.id, g.id <> first.id AS is_second, g.gangster_id, g.sheriff_id,
                g.winner, g.reason,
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
        });
    }
    Ok(games)
}

impl HeaderRow {
    fn into_header(self) -> Result<Header> {
        Ok(Header {
            id: self.id,
            code: self.code,
            terms: parse(&self.terms)?,
            maker: self.maker.as_deref().map(parse).transpose()?,
            created_at: timestamp(self.created_at),
            status: from_word(&self.status)?,
            round: self.round,
            house_id: self.house_id,
            opening: parse(&self.opening)?,
            locked: self.locked,
            chat: self.chat,
            players: self.players,
            playing: self.playing,
            ends_at: self.ends_at.map(timestamp),
            touched_at: timestamp(self.touched_at),
        })
    }
}

impl EntrantRow {
    fn into_entrant(self) -> Entrant {
        let EntrantRow { number, player, name, state, final_rank } = self;
        Entrant { number, player, name, state, final_rank }
    }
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
            points: self.points,
        }
    }
}
