//! Players' reports of abuse. They are stored in the table `complaints`.

use catchme_protocol::{GameId, HouseId, Page, Player, PlayerId, Study};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::chat_lines::{self, ModeratedLine};
use super::measures::{self, MeasureResult};
use crate::base::error::{Code, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Window, Written, flag_json, time_json, to_json, to_word};
use crate::features::class_members::{self, Thing};
use crate::features::moderation_log::{self, ActDetails, ActKind};
use crate::features::players::{self, player_json};
use crate::features::{houses, studies};

/// A report about a player quotes this many of the names that they have gone by in tournaments.
const QUOTED_ENTRANT_NAMES: i64 = 5;

/// What is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Message,
    Name,
    House,
    Study,
    Player,
}

/// A player's report, as moderators see it.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AbuseReport {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    pub subject: Subject,
    /// The id of the message, the house, the study or the player.
    pub subject_id: String,
    /// The player whose message, name, house or study is reported.
    pub player: Player,
    pub reporter: Player,
    /// The message, the house's name, the study's title and first comments, or the player's names, as they
    /// were when reported.
    pub quote: String,
    /// The reporter's own words.
    pub note: String,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    pub closed: bool,
    /// Whether the message, the house or the study is hidden now.
    pub hidden: bool,
    /// The game at which the message was written.
    #[schema(required)]
    pub game_id: Option<GameId>,
    /// The lines of chat around a reported message, or a reported player's latest lines. Oldest first.
    #[serde(default)]
    #[schema(required)]
    pub context: Vec<ModeratedLine>,
}

/// If the reporter has an open report of the same thing, this only changes that report's note.
pub async fn add_report(
    db: &Db,
    reporter: PlayerId,
    subject: Subject,
    subject_id: String,
    note: String,
) -> Result<()> {
    // A house's file and a study's comments take too long to read inside a transaction.
    let long_words = match subject {
        Subject::House => {
            Some(houses::true_house_name(db, &HouseId::from(subject_id.as_str())).await?)
        }
        Subject::Study => {
            let study =
                studies::find_study(db, Some(&reporter), &subject_id.as_str().into()).await?;
            Some(quote_study(study))
        }
        Subject::Name | Subject::Player => {
            class_members::check_may_see(db, Some(&reporter), Thing::Player, &subject_id).await?;
            None
        }
        Subject::Message => None,
    };
    db.write(move |tx| {
        players::check_active_in_tx(tx, &reporter)?;
        let (owner, words) = find_owner_and_words(tx, subject, &subject_id)?;
        let owner = owner.ok_or_else(|| Code::BadReport.with(json!({"why": "nobodys"})))?;
        if owner == reporter {
            return Err(Code::BadReport.with(json!({"why": "own"})).into());
        }

        let subject = to_word(&subject);
        let sql = "UPDATE complaints SET note = iif(?1 = '', note, ?1)
            WHERE subject_id = ?2 AND subject = ?3 AND closed_at IS NULL AND reporter_id = ?4";
        if tx.run(sql, (&note, &subject_id, &subject, &reporter))? > 0 {
            return Ok(());
        }

        let count_open = "SELECT count(*) FROM complaints WHERE reporter_id = ? AND closed_at IS NULL";
        tx.check_below_limit(count_open, [&reporter], "reports", limits::OPEN_REPORTS)?;
        let sql = "INSERT INTO complaints (id, subject, subject_id, player_id, reporter_id, quote, note, created_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let quote = long_words.unwrap_or(words);
        tx.run(sql, (ids::new_id(), subject, subject_id, owner, reporter, quote, note, tx.now))?;
        Ok(())
    })
    .await
}

/// The study's title, and below it as much of its comments as a report keeps.
fn quote_study(study: Study) -> String {
    let mut lines = vec![study.title];
    lines.extend(study.positions.into_iter().filter_map(|position| position.comment));
    let words = lines.join("\n");
    match words.char_indices().nth(limits::QUOTED_STUDY_CHARS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

/// The player whom the reported thing belongs to, and the words to quote. The computer and the built-in
/// houses belong to nobody.
fn find_owner_and_words(
    tx: &Tx,
    subject: Subject,
    id: &str,
) -> Written<(Option<PlayerId>, String)> {
    match subject {
        Subject::Message => {
            let sql = "SELECT author_id, text FROM chat WHERE id = ?";
            Ok(tx.row(sql, [id])?.ok_or(Code::MessageNotFound)?)
        }
        Subject::House => {
            let sql = "SELECT author_id, '' FROM houses WHERE id = ?";
            Ok(tx.row(sql, [id])?.ok_or(Code::HouseNotFound)?)
        }
        Subject::Study => {
            let (author, title) = measures::find_author_and_title(tx, &id.into())?;
            Ok((Some(author), title))
        }
        Subject::Name | Subject::Player => {
            // The words are the player's name, and those that they have lately gone by in tournaments.
            let sql = "SELECT iif(kind = 'computer', NULL, id), concat_ws(' · ', name,
                    (SELECT group_concat(name, ' · ') FROM (
                        SELECT name FROM entrants WHERE player_id = p.id AND name <> p.name
                        GROUP BY name ORDER BY max(tournament_id) DESC LIMIT ?2)))
                FROM players p WHERE id = ?1 AND kind <> 'deleted'";
            Ok(tx.row(sql, (id, QUOTED_ENTRANT_NAMES))?.ok_or(Code::PlayerNotFound)?)
        }
    }
}

#[rustfmt::skip]
const SELECT_REPORTS: &str = concat!(
    "SELECT json_object('seq', c.seq, 'id', c.id, 'subject', subject, 'subject_id', subject_id,
        'player', json(", player_json!("c.player_id"), "),
        'reporter', json(", player_json!("c.reporter_id"), "),
        'quote', quote, 'note', note,
        'created_at', ", time_json!("c.created_at"), ",
        'closed', ", flag_json!("closed_at IS NOT NULL"), ",
        'hidden', ", flag_json!("coalesce(chat.hidden, houses.hidden, studies.hidden)"), ",
        'game_id', (SELECT id FROM games WHERE seq = chat.game_seq))
    FROM complaints c
        LEFT JOIN chat ON subject = 'message' AND chat.id = subject_id
        LEFT JOIN houses ON subject = 'house' AND houses.id = subject_id
        LEFT JOIN studies ON subject = 'study' AND studies.id = subject_id
    WHERE (closed_at IS NOT NULL) = ? AND c.seq < ? ORDER BY c.seq DESC LIMIT ?"
);

/// The open reports or the `closed` ones, the newest first.
pub async fn list_reports(db: &Db, closed: bool, window: Window) -> Result<Page<AbuseReport>> {
    let query =
        sqlx::query_scalar(SELECT_REPORTS).bind(closed).bind(window.before).bind(window.fetch());
    let mut page = window.page(db.parsed(query).await?, |report: &AbuseReport| report.seq);
    for report in &mut page.items {
        let id = report.subject_id.as_str();
        report.context = match report.subject {
            Subject::Message => chat_lines::lines_around(db, &id.into()).await?,
            Subject::Player => {
                chat_lines::latest_lines_by(db, &id.into(), limits::CONTEXT_LINES).await?
            }
            Subject::Name | Subject::House | Subject::Study => Vec::new(),
        };
    }
    Ok(page)
}

/// Closes an open report, together with everybody else's reports of the same thing.
pub fn close(tx: &Tx, id: &str) -> MeasureResult {
    // The log is kept for good, so it gets only a study's title, which is its quote's first line.
    let sql = "SELECT player_id, substr(quote, 1, instr(quote || char(10), char(10)) - 1),
        closed_at IS NOT NULL FROM complaints WHERE id = ?";
    let (player_id, quote, is_closed) = tx.row(sql, [id])?.ok_or(Code::NotFound)?;
    if is_closed {
        return Ok(None);
    }
    let sql = "UPDATE complaints SET closed_at = ?
        WHERE (subject_id, subject) = (SELECT subject_id, subject FROM complaints WHERE id = ?)
            AND closed_at IS NULL
        RETURNING id";
    let closed_ids: Vec<String> = tx.rows(sql, (tx.now, id))?.into_iter().map(|(id,)| id).collect();
    Ok(Some(ActDetails {
        player_id: Some(player_id),
        text: quote,
        before: Some(to_json(&closed_ids)),
    }))
}

/// Undoes [`close`], which left `closed_ids` in the log as a JSON list.
pub fn reopen(tx: &Tx, closed_ids: &str) -> Written<()> {
    let sql = "UPDATE complaints SET closed_at = NULL WHERE id IN (SELECT value FROM json_each(?))";
    if tx.run(sql, [closed_ids])? == 0 {
        return Err(Code::CannotUndo.into());
    }
    Ok(())
}

pub async fn count_open(db: &Db) -> Result<i64> {
    let sql = "SELECT count(*) FROM complaints WHERE closed_at IS NULL";
    Ok(sqlx::query_scalar(sql).fetch_one(&db.reader).await?)
}

/// Deletes the reports that were closed long ago. Their closing can then no longer be undone.
pub async fn forget_closed_reports(db: &Db) -> Result<()> {
    db.write(|tx| {
        let closed_before = tx.now - limits::CLOSED_REPORTS.as_millis() as i64;
        tx.run("DELETE FROM complaints WHERE closed_at < ?", [closed_before])?;
        let sql = "SELECT target_id FROM acts
            WHERE kind = 'close_report' AND before IS NOT NULL AND target_id NOT IN (SELECT id FROM complaints)";
        for (report_id,) in tx.rows::<(String,)>(sql, ())? {
            moderation_log::settle(tx, ActKind::CloseReport, &report_id)?;
        }
        Ok(())
    })
    .await
}
