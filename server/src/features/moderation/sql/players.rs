//! Players as moderators see them: the hidden and the banned too, with what they have written.

use catchme_protocol::{ChatRoom, GameId, Player};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Act, log};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::db::{Db, flag_json, time_json};
use crate::features::houses;
use crate::features::players::player_json;

/// A player, and what is in force against them.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct PlayerEntry {
    pub player: Player,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    pub banned: bool,
    pub moderator: bool,
    /// Null unless they are silenced now.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub silenced_until: Option<Timestamp>,
    /// The label of the invitation that they came by.
    #[schema(required)]
    pub invitation: Option<String>,
    /// Storage cannot know this, and says no.
    #[serde(default)]
    #[schema(required)]
    pub online: bool,
}

/// All that a moderator is shown of one player.
#[derive(Debug, Serialize, ToSchema)]
pub struct Dossier {
    #[serde(flatten)]
    pub entry: PlayerEntry,
    /// Their latest, oldest first.
    pub lines: Vec<ModeratedLine>,
    pub houses: Vec<ModeratedHouse>,
    /// The latest, newest first.
    pub acts: Vec<Act>,
}

/// A line of chat, hidden or not.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ModeratedLine {
    pub id: String,
    pub game_id: GameId,
    pub room: ChatRoom,
    pub author: Player,
    pub text: String,
    pub hidden: bool,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

/// A house under its own name, hidden or not.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModeratedHouse {
    pub id: String,
    pub name: String,
    pub hidden: bool,
}

macro_rules! select_entries {
    ($rest:literal) => {
        concat!(
            "SELECT json_object('player', json(",
            player_json!("them.id"),
            "),
                'created_at', ",
            time_json!("created_at"),
            ",
                'banned', ",
            flag_json!("banned"),
            ", 'moderator', ",
            flag_json!("moderator"),
            ",
                'silenced_until', ",
            time_json!("iif(silenced_until > unixepoch('subsec') * 1000, silenced_until, NULL)"),
            ",
                'invitation', (SELECT label FROM invitations WHERE id = them.invitation_id))
            FROM players them ",
            $rest
        )
    };
}

macro_rules! select_lines {
    ($seqs:literal) => {
        concat!(
            "SELECT json_object('id', c.id, 'game_id', (SELECT id FROM games WHERE seq = game_seq),
                'room', iif(from_player, 'players', 'spectators'), 'text', text,
                'author', json(",
            player_json!("c.author_id"),
            "),
                'hidden', ",
            flag_json!("c.hidden"),
            ", 'created_at', ",
            time_json!("c.created_at"),
            ")
            FROM chat c WHERE seq IN (",
            $seqs,
            ") ORDER BY seq"
        )
    };
}

/// By id or by a part of the name, whole names first and then the newest. It reads every name.
pub async fn find_players(db: &Db, query: &str) -> Result<Vec<PlayerEntry>> {
    let sql = select_entries!(
        "WHERE id IN (SELECT id FROM players
                WHERE kind IN ('account', 'bot', 'guest') AND (id = ?1 OR instr(search_name, ?2))
                ORDER BY search_name = ?2 DESC, created_at DESC LIMIT ?3)
            ORDER BY search_name = ?2 DESC, created_at DESC"
    );
    let search = sqlx::query_scalar(sql).bind(query.trim()).bind(searchable(query));
    db.parsed(search.bind(limits::DEFAULT_PAGE as i64)).await
}

pub async fn moderators(db: &Db) -> Result<Vec<PlayerEntry>> {
    db.parsed(sqlx::query_scalar(select_entries!("WHERE moderator ORDER BY name"))).await
}

pub async fn dossier(db: &Db, id: &str) -> Result<Dossier> {
    let entry = sqlx::query_scalar(select_entries!("WHERE id = ?")).bind(id);
    let entry = db.parsed(entry).await?.pop().ok_or(Code::PlayerNotFound)?;
    let sql = "SELECT id, hidden FROM houses WHERE author_id = ? AND source <> '' ORDER BY seq DESC LIMIT ?";
    let query = sqlx::query_as::<_, (String, bool)>(sql).bind(id);
    let mut houses = Vec::new();
    for (id, hidden) in query.bind(limits::HOUSES_PER_PLAYER as i64).fetch_all(&db.reader).await? {
        houses.push(ModeratedHouse {
            name: houses::true_house_name(db, &id.as_str().into()).await?,
            id,
            hidden,
        });
    }
    let lines = lines_by(db, id, limits::CHAT_LINES).await?;
    Ok(Dossier { entry, lines, houses, acts: log::acts_about(db, id).await? })
}

pub async fn lines_by(db: &Db, author_id: &str, limit: usize) -> Result<Vec<ModeratedLine>> {
    let sql = select_lines!("SELECT seq FROM chat WHERE author_id = ? ORDER BY seq DESC LIMIT ?");
    db.parsed(sqlx::query_scalar(sql).bind(author_id).bind(limit as i64)).await
}

/// The line, with those before and after it in its game.
pub async fn lines_around(db: &Db, line_id: &str) -> Result<Vec<ModeratedLine>> {
    let sql = select_lines!(
        "WITH near AS (SELECT chat.seq, chat.seq - it.seq AS distance
                FROM chat it CROSS JOIN chat ON chat.game_seq = it.game_seq WHERE it.id = ?1)
            SELECT * FROM (SELECT seq FROM near WHERE distance <= 0 ORDER BY seq DESC LIMIT ?2 + 1)
            UNION ALL SELECT * FROM (SELECT seq FROM near WHERE distance > 0 ORDER BY seq LIMIT ?2)"
    );
    db.parsed(sqlx::query_scalar(sql).bind(line_id).bind(limits::CONTEXT_LINES as i64 / 2)).await
}
