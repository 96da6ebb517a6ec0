//! Tournaments' queries. This file reads one tournament.

pub mod classes;
pub mod edits;
pub mod lists;
pub mod pairings;
pub mod player_data;
pub mod schedules;

use catchme_protocol::{EntrantState, HouseId, Player, PlayerId, TournamentId};
use serde::Deserialize;
use sqlx_macros::FromRow;

use super::rules::{Entrant, EntrantNumber, Header, PairingNumber, Row, StoredTournament};
use crate::base::error::{Code, Result};
use crate::base::time::timestamp;
use crate::db::{Db, from_word, parse, to_json};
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
    paused_at: Option<i64>,
    revision: u32,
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
    is_banned: u8,
    final_row: Option<(u32, u32, u32, u32, u32, Option<PairingNumber>)>,
}

const ENTRANTS: &str = concat!(
    "SELECT json_group_array(json_array(number, json(",
    player_json!("player_id"),
    "), name, state, (SELECT banned FROM players WHERE id = player_id),
        json(iif(final_rank IS NULL OR points IS NULL, 'null',
            json_array(final_rank, points, buchholz, sonneborn_berger, duels, latest_pairing)))))
    FROM entrants WHERE tournament_id = ?"
);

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

    // A tournament on paper is small, and its count of results needs the pairings that were taken back.
    let has_stored_table = entrants.iter().any(|entrant| entrant.final_row.is_some());
    let has_all_pairings = !has_stored_table || header.terms.on_paper;
    let pairings = if has_all_pairings {
        pairings::all(db, id).await?
    } else {
        pairings::shown_with_table(db, id).await?
    };
    Ok(StoredTournament { header, organisers, entrants, pairings, has_all_pairings })
}

/// Which of these players are banned.
pub async fn banned_among(db: &Db, ids: &[&PlayerId]) -> Result<Vec<PlayerId>> {
    let sql = "SELECT p.id FROM json_each(?) CROSS JOIN players p ON p.id = value WHERE banned";
    Ok(sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?)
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
            paused_at: self.paused_at.map(timestamp),
            revision: self.revision,
            touched_at: timestamp(self.touched_at),
        })
    }
}

impl EntrantRow {
    fn into_entrant(self) -> Entrant {
        let EntrantRow { number, player, name, state, is_banned, final_row } = self;
        let final_row =
            final_row.map(|(rank, points, buchholz, sonneborn_berger, duels, latest_pairing)| {
                Row { rank, points, buchholz, sonneborn_berger, duels, latest_pairing }
            });
        Entrant { number, player, name, state, is_banned: is_banned != 0, final_row }
    }
}
