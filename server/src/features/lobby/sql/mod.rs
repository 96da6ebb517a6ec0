//! The table `lobbies`, which has the private lobbies that are open.

pub mod challenges;
pub mod player_data;

use catchme_protocol::{GameId, Lobby, LobbyEnd, Player, PlayerId, Terms};
use serde::Deserialize;

use crate::base::error::{Code, Result};
use crate::base::time::timestamp;
use crate::db::{Db, Pending, Tx, Written, parse, to_json};
use crate::features::players::player_json;
use crate::features::{houses, players};

/// This is read from a JSON list, by the order of the fields.
#[derive(Deserialize)]
struct LobbyRow {
    id: GameId,
    terms: Terms,
    created_at: i64,
    host: Player,
    opponent: Option<Player>,
}

/// Every stored lobby, without its `expires_at`.
pub async fn read_all(db: &Db) -> Result<Vec<Lobby>> {
    let sql = concat!(
        "SELECT json_group_array(json_array(id, json(terms), created_at, json(",
        player_json!("host_id"),
        "), json(",
        player_json!("terms ->> 'opponent_id'"),
        "))) FROM lobbies"
    );
    let mut lobbies = Vec::new();
    for row in db.parsed_list::<LobbyRow>(sqlx::query_scalar(sql)).await? {
        let mut terms = row.terms;
        // The first release stored no `private_game`.
        terms.private_game = Some(terms.is_game_private());
        let mut house_name = None;
        // If the house was deleted just before a crash, an order will withdraw the lobby.
        if let Some(house_id) = &terms.house_id
            && let Ok(house) = houses::find_house(db, house_id).await
        {
            house_name = Some(house.plan.name().to_owned());
        }
        lobbies.push(Lobby {
            id: row.id,
            host: row.host,
            terms,
            house_name,
            opponent: row.opponent,
            created_at: timestamp(row.created_at),
            expires_at: None,
        });
    }
    Ok(lobbies)
}

/// Refuses if the host or the house has gone meanwhile, or if the lobby is an unwelcome challenge. A
/// timed lobby is also refused if its host has begun a timed game meanwhile.
pub fn add(db: &Db, lobby: Lobby) -> Pending<()> {
    db.write(move |tx| {
        let Lobby { id, host, terms, created_at, .. } = lobby;
        let is_timed = terms.clock.is_some();
        players::check_active_in_tx(tx, &host.id)?;
        if let Some(house_id) = &terms.house_id {
            houses::check_open(tx, house_id)?;
        }
        if is_timed && is_in_timed_game(tx, &host.id)? {
            return Err(Code::AlreadyPlaying.into());
        }
        if let Some(opponent_id) = &terms.opponent_id {
            challenges::add(tx, &id, &host.id, opponent_id)?;
        }
        let sql =
            "INSERT INTO lobbies (id, host_id, timed, terms, created_at) VALUES (?, ?, ?, ?, ?)";
        tx.run(sql, (id, host.id, is_timed, to_json(&terms), created_at.as_millisecond()))?;
        Ok(())
    })
}

pub fn remove(db: &Db, id: GameId, reason: LobbyEnd) -> Pending<()> {
    db.write(move |tx| {
        delete_row(tx, &id)?;
        // The host's inbox shows only these two reasons. They are not the host's own doing.
        if matches!(reason, LobbyEnd::Declined | LobbyEnd::Expired) {
            challenges::set_answer(tx, &id, reason)?;
        }
        Ok(())
    })
}

/// Removes these players' timed lobbies, leaves each the answer `withdrawn`, and returns their ids.
pub fn withdraw_timed(tx: &Tx, hosts: [&PlayerId; 2]) -> Written<Vec<GameId>> {
    let sql = "SELECT id, host_id, created_at FROM lobbies WHERE host_id IN (?, ?) AND timed";
    let mut ids = Vec::new();
    for (id, host_id, created_at) in tx.rows::<(GameId, PlayerId, i64)>(sql, hosts)? {
        delete_row(tx, &id)?;
        challenges::ensure_row(tx, &id, &host_id, created_at)?;
        challenges::set_answer(tx, &id, LobbyEnd::Withdrawn)?;
        ids.push(id);
    }
    Ok(ids)
}

pub fn delete_row(tx: &Tx, id: &GameId) -> Written<()> {
    tx.run("DELETE FROM lobbies WHERE id = ?", [id])?;
    Ok(())
}

fn is_in_timed_game(tx: &Tx, player_id: &PlayerId) -> Written<bool> {
    let sql = "SELECT 1 FROM player_games own CROSS JOIN games USING (seq)
        WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND initial_s IS NOT NULL";
    Ok(tx.exists(sql, [player_id])?)
}

/// Those of these players who are neither deleted nor banned, each with whether they are hidden.
pub async fn waiting_players(db: &Db, ids: &[&PlayerId]) -> Result<Vec<(Player, bool)>> {
    let sql = concat!(
        "SELECT ",
        player_json!("waiting.id"),
        ", hidden FROM json_each(?) wanted CROSS JOIN players waiting ON waiting.id = wanted.value
         WHERE kind <> 'deleted' AND NOT banned"
    );
    let rows: Vec<(String, bool)> =
        sqlx::query_as(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?;
    rows.into_iter().map(|(json, is_hidden)| Ok((parse(&json)?, is_hidden))).collect()
}
