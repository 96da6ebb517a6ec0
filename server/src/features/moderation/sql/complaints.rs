//! Players' reports of abuse. In the code they are complaints, since a report is the engine's.

use catchme_protocol::{GameId, Page, Player, PlayerId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::measures::Outcome;
use super::players::ModeratedLine;
use crate::base::error::{Code, Error, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Window, Written, flag_json, time_json, to_json, to_word};
use crate::features::players::player_json;
use crate::features::{houses, players};

/// What is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Message,
    Name,
    House,
    Player,
}

/// A player's report, as moderators see it.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Complaint {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    pub subject: Subject,
    /// The id of the message, the house or the player.
    pub subject_id: String,
    /// Whose message, name or house it is.
    pub player: Player,
    pub reporter: Player,
    /// The message, the house's name or the player's names, as they were when reported.
    pub quote: String,
    /// The reporter's own words.
    pub note: String,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    pub closed: bool,
    /// Whether the message or the house is hidden now.
    pub hidden: bool,
    /// Where the message was written.
    #[schema(required)]
    pub game_id: Option<GameId>,
    /// The lines round a message, or a player's latest. Oldest first.
    #[serde(default)]
    #[schema(required)]
    pub context: Vec<ModeratedLine>,
}

/// A second report of the same thing by the same player only changes its note.
pub async fn add_complaint(
    db: &Db,
    reporter: PlayerId,
    subject: Subject,
    id: String,
    note: String,
) -> Result<()> {
    let house_name = match subject {
        Subject::House => Some(houses::true_house_name(db, &id.as_str().into()).await?),
        _ => None,
    };
    db.write(move |tx| {
        players::check_active_in_tx(tx, &reporter)?;
        let (player, words) = find(tx, subject, &id)?;
        let player = player.ok_or_else(|| Code::BadReport.with(json!({"why": "nobodys"})))?;
        if player == *reporter {
            return Err(Code::BadReport.with(json!({"why": "own"})).into());
        }
        let subject = to_word(&subject);
        let sql = "UPDATE complaints SET note = iif(?1 = '', note, ?1)
                WHERE subject_id = ?2 AND subject = ?3 AND closed_at IS NULL AND reporter_id = ?4";
        if tx.run(sql, [&note, &id, &subject, &*reporter])? > 0 {
            return Ok(());
        }
        let sql = "SELECT 1 FROM complaints WHERE reporter_id = ? AND closed_at IS NULL LIMIT 1 OFFSET ?";
        if tx.exists(sql, (&*reporter, limits::OPEN_COMPLAINTS as i64 - 1))? {
            return Err(Error::too_many("reports", limits::OPEN_COMPLAINTS).into());
        }
        let sql = "INSERT INTO complaints (id, subject, subject_id, player_id, reporter_id, quote, note, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let quote = house_name.unwrap_or(words);
        tx.run(sql, (ids::fresh(), subject, id, player, &*reporter, quote, note, tx.now))?;
        Ok(())
    })
    .await
}

pub async fn complaints(db: &Db, closed: bool, window: Window) -> Result<Page<Complaint>> {
    let sql = concat!(
        "SELECT json_object('seq', c.seq, 'id', c.id, 'subject', subject, 'subject_id', subject_id,
                'quote', quote, 'note', note, 'game_id', (SELECT id FROM games WHERE seq = chat.game_seq),
                'player', json(", player_json!("c.player_id"), "),
                'reporter', json(", player_json!("c.reporter_id"), "),
                'created_at', ", time_json!("c.created_at"), ",
                'closed', ", flag_json!("closed_at IS NOT NULL"), ",
                'hidden', ", flag_json!("coalesce(chat.hidden, houses.hidden)"), ")
            FROM complaints c
                LEFT JOIN chat ON subject = 'message' AND chat.id = subject_id
                LEFT JOIN houses ON subject = 'house' AND houses.id = subject_id
            WHERE (closed_at IS NOT NULL) = ? AND c.seq < ? ORDER BY c.seq DESC LIMIT ?"
    );
    let query = sqlx::query_scalar(sql).bind(closed).bind(window.before).bind(window.fetch());
    let mut page = window.page(db.parsed(query).await?, |it: &Complaint| it.seq);
    for Complaint { subject, subject_id, context, .. } in &mut page.items {
        *context = match subject {
            Subject::Message => {
                crate::features::moderation::sql::players::lines_around(db, subject_id).await?
            }
            Subject::Player => {
                crate::features::moderation::sql::players::lines_by(
                    db,
                    subject_id,
                    limits::CONTEXT_LINES,
                )
                .await?
            }
            Subject::Name | Subject::House => continue,
        };
    }
    Ok(page)
}

pub async fn forget_closed_complaints(db: &Db) -> Result<()> {
    db.write(|tx| {
        let oldest = tx.now - limits::CLOSED_COMPLAINTS.as_millis() as i64;
        tx.run("DELETE FROM complaints WHERE closed_at < ?", [oldest])?;
        let sql = "UPDATE acts SET before = NULL WHERE kind = 'close_report' AND before IS NOT NULL
                AND target_id NOT IN (SELECT id FROM complaints)";
        Ok(tx.run(sql, ()).map(drop)?)
    })
    .await
}

/// Whose it is, unless it is the site's own, and its words. A player's are their name and those
/// that they have lately gone by in tournaments.
fn find(tx: &Tx, subject: Subject, id: &str) -> Written<(Option<String>, String)> {
    let (sql, missing) = match subject {
        Subject::Message => {
            ("SELECT author_id, text FROM chat WHERE id = ?", Code::MessageNotFound)
        }
        Subject::House => ("SELECT author_id, '' FROM houses WHERE id = ?", Code::HouseNotFound),
        Subject::Name | Subject::Player => (
            "SELECT iif(kind = 'computer', NULL, id), concat_ws(' · ', name,
                (SELECT group_concat(name, ' · ') FROM (SELECT name FROM entrants
                    WHERE player_id = p.id AND name <> p.name
                    GROUP BY name ORDER BY max(tournament_id) DESC LIMIT 5)))
            FROM players p WHERE id = ? AND kind <> 'deleted'",
            Code::PlayerNotFound,
        ),
    };
    Ok(tx.row(sql, [id])?.ok_or(missing)?)
}

/// Closes an open report, and everybody else's of the same thing.
pub fn close(tx: &Tx, id: &str) -> Written<Option<Outcome>> {
    let sql = "SELECT subject_id, subject, player_id, quote, closed_at IS NOT NULL FROM complaints WHERE id = ?";
    let row = tx.row::<(String, String, String, String, bool)>(sql, [id])?;
    let (subject_id, subject, player_id, detail, is_closed) = row.ok_or(Code::NotFound)?;
    if is_closed {
        return Ok(None);
    }
    let sql = "UPDATE complaints SET closed_at = ?
        WHERE subject_id = ? AND subject = ? AND closed_at IS NULL RETURNING id";
    let closed = tx.rows::<(String,)>(sql, (tx.now, subject_id, subject))?;
    let ids: Vec<_> = closed.into_iter().map(|(id,)| id).collect();
    Ok(Some(Outcome { player_id: Some(player_id.into()), detail, before: Some(to_json(&ids)) }))
}

/// `ids` is the JSON list that [`close`] made.
pub fn reopen(tx: &Tx, ids: &str) -> Written<()> {
    let sql = "UPDATE complaints SET closed_at = NULL WHERE id IN (SELECT value FROM json_each(?))";
    if tx.run(sql, [ids])? == 0 { Err(Code::CannotUndo.into()) } else { Ok(()) }
}
