//! The two pages that another site may frame.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::{GameId, StudyId};
use serde_json::json;

use super::Embeds;
use crate::features::houses::read_named_house;
use crate::http::{PageRequest, Read, Routes, Visit, WebPage};

pub fn routes() -> Routes<Arc<Embeds>> {
    Routes::new()
        .page_with("/embed/games/{id}", WebPage::new("game").with_reads(reads), game_page)
        .page_with("/embed/studies/{id}", WebPage::new("study").with_reads(reads), study_page)
}

async fn game_page(
    State(embeds): State<Arc<Embeds>>,
    visit: Visit,
    Path(id): Path<GameId>,
) -> Response {
    let players = match embeds.players(&id).await {
        Ok(players) => players,
        Err(error) => return visit.error(&error),
    };
    let gangster = visit.words.player(&players.gangster);
    let sheriff = visit.words.player(&players.sheriff);
    let title = visit.words.say("game-between", &json!({"gangster": gangster, "sheriff": sheriff}));
    visit.page(title, None)
}

async fn study_page(
    State(embeds): State<Arc<Embeds>>,
    visit: Visit,
    Path(id): Path<StudyId>,
) -> Response {
    match embeds.study_title(&id).await {
        Ok(title) => visit.page(title, None),
        Err(error) => visit.error(&error),
    }
}

/// The game or the study, and its house.
fn reads(page: &PageRequest) -> Vec<Read> {
    let path = format!("/{}/{}", page.segment(1), page.segment(2));
    vec![Read::get(path).then_with("house_id", read_named_house)]
}
