//! Private lobbies. The start of a game removes those it takes or withdraws, by a trigger.

use catchme_protocol::Lobby;

use super::{Store, parse, player_json, timestamp, to_json};
use crate::base::error::Result;

impl Store {
    pub async fn add_lobby(&self, lobby: &Lobby) -> Result<()> {
        let query = sqlx::query("INSERT INTO lobbies VALUES (?, ?, ?, ?, ?)")
            .bind(&lobby.id)
            .bind(&lobby.host.id);
        let query = query.bind(lobby.terms.clock.is_some()).bind(to_json(&lobby.terms));
        query.bind(lobby.created_at.as_millisecond()).execute(&self.writer.pool).await?;
        Ok(())
    }

    pub async fn remove_lobby(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM lobbies WHERE id = ?").bind(id).execute(&self.writer.pool).await?;
        Ok(())
    }

    pub async fn lobbies(&self) -> Result<Vec<Lobby>> {
        let sql =
            concat!("SELECT id, ", player_json!("host_id"), ", terms, created_at FROM lobbies");
        let rows: Vec<(String, String, String, i64)> =
            sqlx::query_as(sql).fetch_all(&self.reader).await?;
        let mut lobbies = Vec::new();
        for (id, host, terms, at) in rows {
            let mut lobby = Lobby {
                id,
                host: parse(&host)?,
                terms: parse(&terms)?,
                house_name: None,
                created_at: timestamp(at),
            };
            if let Some(house_id) = &lobby.terms.house_id {
                lobby.house_name = Some(self.house(house_id).await?.plan.name().to_owned());
            }
            lobbies.push(lobby);
        }
        Ok(lobbies)
    }
}
