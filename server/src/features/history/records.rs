//! Opening a record that somebody has uploaded, and writing one with variations and comments.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{
    GameId, House, HouseId, NewRecord, OpenedRecord, Record, Remark, STUDY_BYTES,
    STUDY_TITLE_CHARS, StudyId,
};
use catchme_rules::text;
use serde_json::json;
use utoipa_axum::routes;

use super::History;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::features::class_members::{self, Thing};
use crate::features::studies;
use crate::http::{File, Input, RecordFile, Routes, Visitor};

/// Room for a record, the positions that are to be written into it, and JSON's escapes.
const NEW_RECORD_BYTES: usize = limits::RECORD_BYTES + STUDY_BYTES + 64 * 1024;

pub fn routes() -> Routes<Arc<History>> {
    Routes::new().api(routes!(open_record)).api(routes!(write_record)).api(routes!(study_record))
}

/// Open a record
#[utoipa::path(
    post,
    path = "/records",
    request_body(content = String, content_type = "text/plain"),
    responses((
        status = OK,
        description = "Its game and house, checked. The house has an id if this server knows it",
        body = OpenedRecord,
    )),
)]
async fn open_record(
    State(history): State<Arc<History>>,
    Extension(visitor): Extension<Visitor>,
    File(file): RecordFile,
) -> Result<Json<OpenedRecord>> {
    let (record, notices) = history.houses.read_record(&visitor.client, file).await?;
    Ok(Json(history.describe_record(record, notices).await))
}

/// Write a record
#[utoipa::path(
    post,
    path = "/records/write",
    request_body = NewRecord,
    responses((
        status = OK,
        description = "The record as if it had been opened, with its text. Nothing is stored",
        body = OpenedRecord,
    )),
)]
async fn write_record(
    State(history): State<Arc<History>>,
    Extension(visitor): Extension<Visitor>,
    Input(new): Input<NewRecord, NEW_RECORD_BYTES>,
) -> Result<Json<OpenedRecord>> {
    let record = history.new_record(&visitor.client, new).await?;
    Ok(Json(history.describe_record(record, Vec::new()).await))
}

/// A study's record
#[utoipa::path(
    get,
    path = "/studies/{id}/record",
    params(("id" = String, Path)),
    responses((
        status = OK,
        description = "The record, with its house, variations, comments and marks",
        body = String,
        content_type = "text/plain",
    )),
)]
async fn study_record(
    State(history): State<Arc<History>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<StudyId>,
) -> Result<impl IntoResponse> {
    Ok(as_file(&id, &history.study_record(&visitor.client, &id).await?))
}

/// A record as a download, named after the id of its game or study.
pub(super) fn as_file(id: &str, record: &Record) -> impl IntoResponse + use<> {
    let attachment = format!("attachment; filename=\"catchme-{id}.txt\"");
    ([(header::CONTENT_DISPOSITION, attachment)], record.to_string())
}

impl History {
    async fn study_record(&self, client: &Client, id: &StudyId) -> Result<Record> {
        let study = studies::find_study(&self.db, client.player.as_ref(), id).await?;
        Ok(Record::of_study(&study, &self.houses.find(&study.house_id).await?.plan)?)
    }

    /// The record's house gets an id if this server knows the house.
    async fn describe_record(&self, record: Record, notices: Vec<Remark>) -> OpenedRecord {
        let mut game = record.to_game();
        game.house_id = self.recognise_house(&game.id, &record.house).await.unwrap_or_default();
        OpenedRecord {
            house: House::new(&game.house_id, &record.house),
            game,
            notices,
            record: record.to_string(),
            title: record.title,
            positions: record.positions,
        }
    }

    /// The id of a record's house, if the game was played here or the house is a built-in one.
    async fn recognise_house(
        &self,
        game_id: &GameId,
        plan: &catchme_rules::House,
    ) -> Option<HouseId> {
        // Only the rooms are compared, since the house may have been renamed since the game.
        if let Ok(sheet) = self.scoresheet(game_id).await
            && sheet.house.plan.rooms() == plan.rooms()
        {
            return Some(sheet.house.id.clone());
        }
        let (id, _) = catchme_houses::all().find(|&(_, builtin)| builtin == plan)?;
        Some(id.into())
    }

    async fn new_record(&self, client: &Client, new: NewRecord) -> Result<Record> {
        let NewRecord { house_id, game_id, record, opening, title, positions } = new;
        let annotated = match (house_id, game_id, record) {
            (Some(id), None, None) => {
                let record = Record::of_positions(&self.houses.find(&id).await?.plan, positions)?;
                Ok(Record { opening: opening.min(record.moves.len()), ..record })
            }
            (None, Some(id), None) => {
                class_members::check_may_see(&self.db, client.player.as_ref(), Thing::Game, &id)
                    .await?;
                let sheet = self.scoresheet(&id).await?;
                Record::of(&sheet.to_game(), &sheet.house.plan).with_positions(positions)
            }
            (None, None, Some(text)) => {
                let (record, _) = self.houses.read_record(client, text.into_bytes()).await?;
                record.with_positions(positions)
            }
            _ => {
                let cause = "it needs exactly one of `house_id`, `game_id` and `record`";
                return Err(Code::BadRequest.because(cause));
            }
        };
        let mut record = annotated?;
        if let Some(title) = title {
            record.title = clean_title(&title)?;
        }
        Ok(record)
    }
}

/// `None` for a blank title.
fn clean_title(typed: &str) -> Result<Option<String>> {
    let title = text::one_line(typed);
    if title.chars().count() > STUDY_TITLE_CHARS {
        return Err(Code::BadStudy.with(json!({"why": "title", "limit": STUDY_TITLE_CHARS})));
    }
    Ok(Some(title).filter(|title| !title.is_empty()))
}
