//! Players as moderators see them. That includes the banned, and those who hide from other players.

use catchme_protocol::{HouseId, Player, PlayerId, StudyId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::chat_lines::{self, ModeratedLine};
use super::log::{self, Act};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::db::{Db, flag_json, time_json};
use crate::features::players::player_json;
use crate::game::house::name_in;

/// A player, and what is in force against them.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct PlayerEntry {
    pub player: Player,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    pub banned: bool,
    pub moderator: bool,
    /// Null unless the player is silenced now.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub silenced_until: Option<Timestamp>,
    /// The label of the invitation that the player came by.
    #[schema(required)]
    pub invitation: Option<String>,
    /// Whether the player has a socket open.
    // The database cannot know this, so the queries here leave it false.
    #[serde(default)]
    #[schema(required)]
    pub online: bool,
}

/// All that a moderator is shown of one player.
#[derive(Debug, Serialize, ToSchema)]
pub struct Dossier {
    #[serde(flatten)]
    pub entry: PlayerEntry,
    /// The player's latest lines of chat, oldest first.
    pub lines: Vec<ModeratedLine>,
    pub houses: Vec<ModeratedHouse>,
    /// The last changed first. One that belongs to a class is here only if it has been reported.
    pub studies: Vec<ModeratedStudy>,
    /// The latest acts that concern the player, newest first.
    pub acts: Vec<Act>,
}

/// A house under its own name, hidden or not.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModeratedHouse {
    pub id: HouseId,
    pub name: String,
    pub hidden: bool,
}

/// A study, hidden or not.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModeratedStudy {
    pub id: StudyId,
    pub title: String,
    pub hidden: bool,
}

/// A query for the JSON of each [`PlayerEntry`] that `$clauses` pick.
#[rustfmt::skip]
macro_rules! select_entries {
    ($clauses:literal) => {
        concat!(
            "SELECT json_object('player', json(", player_json!("them.id"), "),
                'created_at', ", time_json!("created_at"), ",
                'banned', ", flag_json!("banned"), ",
                'moderator', ", flag_json!("moderator"), ",
                'silenced_until', ", time_json!("iif(silenced_until > unixepoch('subsec') * 1000, silenced_until, NULL)"), ",
                'invitation', (SELECT label FROM invitations WHERE id = them.invitation_id))
            FROM players them ", $clauses
        )
    };
}

const FIND_PLAYERS: &str = select_entries!(
    "WHERE +kind IN ('account', 'bot', 'guest') AND id IN (
        SELECT ?1
        UNION ALL SELECT * FROM (SELECT id FROM players INDEXED BY players_by_age
            WHERE search_name = ?2 AND kind IN ('account', 'bot', 'guest') ORDER BY created_at DESC LIMIT ?3)
        UNION ALL SELECT * FROM (SELECT id FROM players INDEXED BY players_by_age
            WHERE instr(search_name, ?2) AND kind IN ('account', 'bot', 'guest') ORDER BY created_at DESC LIMIT ?3))
    ORDER BY search_name = ?2 DESC, created_at DESC LIMIT ?3"
);

/// Finds players by their id or by a part of their name. Those with exactly that name come first, and then
/// the newest. The query reads every name, which is acceptable because only moderators use it.
pub async fn find_players(db: &Db, query: &str) -> Result<Vec<PlayerEntry>> {
    let search = sqlx::query_scalar(FIND_PLAYERS).bind(query.trim()).bind(searchable(query));
    db.parsed(search.bind(limits::DEFAULT_PAGE as i64)).await
}

pub async fn list_moderators(db: &Db) -> Result<Vec<PlayerEntry>> {
    db.parsed(sqlx::query_scalar(select_entries!("WHERE moderator ORDER BY name"))).await
}

pub async fn read_dossier(db: &Db, player: &PlayerId) -> Result<Dossier> {
    let query = sqlx::query_scalar(select_entries!("WHERE id = ?")).bind(player);
    Ok(Dossier {
        entry: db.parsed(query).await?.pop().ok_or(Code::PlayerNotFound)?,
        lines: chat_lines::latest_lines_by(db, player, limits::CHAT_LINES).await?,
        houses: houses_by(db, player).await?,
        studies: studies_by(db, player).await?,
        acts: log::latest_acts_about(db, player).await?,
    })
}

async fn houses_by(db: &Db, author: &PlayerId) -> Result<Vec<ModeratedHouse>> {
    let sql = "SELECT id, hidden, source FROM houses
        WHERE author_id = ? AND source <> '' ORDER BY seq DESC LIMIT ?";
    let query = sqlx::query_as(sql).bind(author).bind(limits::HOUSES_PER_PLAYER as i64);
    let rows: Vec<(HouseId, bool, String)> = query.fetch_all(&db.reader).await?;
    let houses = rows.into_iter();
    Ok(houses
        .map(|(id, hidden, source)| ModeratedHouse { id, name: name_in(&source), hidden })
        .collect())
}

async fn studies_by(db: &Db, author: &PlayerId) -> Result<Vec<ModeratedStudy>> {
    let sql = "SELECT id, title, hidden FROM studies WHERE author_id = ?1
        AND (class_id IS NULL OR id IN (SELECT subject_id FROM complaints WHERE player_id = ?1))
        ORDER BY seq DESC LIMIT ?2";
    let query = sqlx::query_as(sql).bind(author).bind(limits::STUDIES_PER_PLAYER as i64);
    let rows: Vec<(StudyId, String, bool)> = query.fetch_all(&db.reader).await?;
    Ok(rows.into_iter().map(|(id, title, hidden)| ModeratedStudy { id, title, hidden }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_search_reads_only_the_index_of_names_and_the_players_that_it_finds() {
        let (db, _folder) = Db::temporary().await;
        let plan = db.plan(FIND_PLAYERS).await;
        assert_eq!(plan.matches("USING COVERING INDEX players_by_age").count(), 2, "{plan}");
        assert!(plan.contains("SEARCH them USING PRIMARY KEY (id=?)"), "{plan}");
    }
}
