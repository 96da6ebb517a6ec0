//! Private lobbies. The start of a game removes those it takes or withdraws, by a trigger.

pub mod challenges;
pub mod player_data;

use catchme_protocol::{GameId, Lobby, LobbyEnd, Terms};

use crate::base::error::{Code, Result};
use crate::base::time::timestamp;
use crate::db::{Db, parse, to_json};
use crate::features::players::player_json;
use crate::features::{houses, players};

const IN_TIMED_GAME: &str = "SELECT 1 FROM player_games own CROSS JOIN games USING (seq)
    WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND initial_s IS NOT NULL";

/// Refused if its host or its house has gone meanwhile, if it is timed and so is a game that its
/// host has begun meanwhile, or if it is an unwelcome challenge.
pub async fn add_lobby(db: &Db, open: Lobby) -> Result<()> {
    db.write(move |tx| {
        let Lobby { id, host, terms, created_at, .. } = open;
        players::check_active_in_tx(tx, &host.id)?;
        terms.house_id.iter().try_for_each(|house_id| houses::check_open(tx, house_id))?;
        if terms.clock.is_some() && tx.exists(IN_TIMED_GAME, [&host.id])? {
            return Err(Code::AlreadyPlaying.into());
        }
        if let Some(opponent) = &terms.opponent_id {
            challenges::add(tx, &id, &host.id, opponent)?;
        }
        let row =
            (id, host.id, terms.clock.is_some(), to_json(&terms), created_at.as_millisecond());
        Ok(tx.run("INSERT INTO lobbies VALUES (?, ?, ?, ?, ?)", row).map(drop)?)
    })
    .await
}

pub async fn remove_lobby(db: &Db, id: GameId, reason: LobbyEnd) -> Result<()> {
    db.write(move |tx| {
        tx.run("DELETE FROM lobbies WHERE id = ?", [&*id])?;
        Ok(challenges::close(tx, &id, reason)?)
    })
    .await
}

/// Without their `expires_at`.
pub async fn lobbies(db: &Db) -> Result<Vec<Lobby>> {
    let sql = concat!(
        "SELECT id, ",
        player_json!("host_id"),
        ", ",
        player_json!("terms ->> 'opponent_id'"),
        ", terms, created_at FROM lobbies"
    );
    let rows: Vec<(GameId, String, Option<String>, String, i64)> =
        sqlx::query_as(sql).fetch_all(&db.reader).await?;
    let mut lobbies = Vec::new();
    for (id, host, opponent, terms, at) in rows {
        let mut terms: Terms = parse(&terms)?;
        // The first release stored no `private_game`.
        terms.private_game = Some(terms.is_game_private());
        let mut lobby = Lobby {
            id,
            host: parse(&host)?,
            terms,
            house_name: None,
            opponent: opponent.as_deref().map(parse).transpose()?,
            created_at: timestamp(at),
            expires_at: None,
        };
        if let Some(house_id) = &lobby.terms.house_id {
            // If the house was deleted just before a crash, an order will withdraw the lobby.
            lobby.house_name =
                houses::find_house(db, house_id).await.ok().map(|it| it.plan.name().to_owned());
        }
        lobbies.push(lobby);
    }
    Ok(lobbies)
}
