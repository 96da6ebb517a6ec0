//! Players' results and the leaderboards, in the API and as pages.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{Page, PlayedHouse, Player, PlayerId, PlayerStats, Tally};
use utoipa_axum::routes;

use super::{Leaderboard, Profiles};
use crate::base::error::Result;
use crate::features::insights::read_own_insights;
use crate::http::{PageRequest, Read, Routes, Visit, Visitor, WebPage, whole_list};

pub fn routes() -> Routes<Arc<Profiles>> {
    Routes::new()
        .api(routes!(player))
        .api(routes!(player_stats))
        .api(routes!(player_houses))
        .api(routes!(player_opponents))
        .api(routes!(score))
        .api(routes!(leaderboard))
        .api(routes!(bots_leaderboard))
        .page_with(
            "/players/{id}",
            WebPage::new("player").with_words(&["insights"]).with_reads(player_reads),
            player_page,
        )
}

/// A player
#[utoipa::path(
    get,
    path = "/players/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The player", body = Player)),
)]
async fn player(
    State(profiles): State<Arc<Profiles>>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Player>> {
    profiles.player(&id).await.map(Json)
}

/// A player's results and ratings
#[utoipa::path(
    get,
    path = "/players/{id}/stats",
    params(("id" = String, Path)),
    responses((status = OK, description = "Their figures", body = PlayerStats)),
)]
async fn player_stats(
    State(profiles): State<Arc<Profiles>>,
    Path(id): Path<PlayerId>,
) -> Result<Json<PlayerStats>> {
    profiles.stats(&id).await.map(Json)
}

/// The houses that a player has played in lately
#[utoipa::path(
    get,
    path = "/players/{id}/houses",
    params(("id" = String, Path)),
    responses((
        status = OK,
        description = "Up to 100, from the games that the caller may see, the latest first",
        body = Page<PlayedHouse>,
    )),
)]
async fn player_houses(
    State(profiles): State<Arc<Profiles>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Page<PlayedHouse>>> {
    profiles.played_houses(&id, visitor.client.player.as_ref()).await.map(whole_list)
}

/// Whom a player has played against lately
#[utoipa::path(
    get,
    path = "/players/{id}/opponents",
    params(("id" = String, Path)),
    responses((
        status = OK,
        description = "Up to 100, from the games that the caller may see, the latest first",
        body = Page<Player>,
    )),
)]
async fn player_opponents(
    State(profiles): State<Arc<Profiles>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Page<Player>>> {
    profiles.opponents(&id, visitor.client.player.as_ref()).await.map(whole_list)
}

/// A player's score against another
#[utoipa::path(
    get,
    path = "/players/{id}/score/{other}",
    params(("id" = String, Path), ("other" = String, Path)),
    responses((
        status = OK,
        description = "The first player's wins and losses, in the games that the caller may see",
        body = Tally,
    )),
)]
async fn score(
    State(profiles): State<Arc<Profiles>>,
    Extension(visitor): Extension<Visitor>,
    Path((id, other)): Path<(PlayerId, PlayerId)>,
) -> Result<Json<Tally>> {
    profiles.score(&id, &other, visitor.client.player.as_ref()).await.map(Json)
}

/// The leaderboard
#[utoipa::path(
    get,
    path = "/leaderboard",
    responses((
        status = OK,
        description = "The best 100 people: established ratings, then provisional ones",
        body = Page<Player>,
    )),
)]
async fn leaderboard(State(profiles): State<Arc<Profiles>>) -> Result<Json<Page<Player>>> {
    profiles.leaderboard(Leaderboard::People).await.map(whole_list)
}

/// The bots' leaderboard
#[utoipa::path(
    get,
    path = "/leaderboard/bots",
    responses((
        status = OK,
        description = "The best 100 bots: established ratings, then provisional ones",
        body = Page<Player>,
    )),
)]
async fn bots_leaderboard(State(profiles): State<Arc<Profiles>>) -> Result<Json<Page<Player>>> {
    profiles.leaderboard(Leaderboard::Bots).await.map(whole_list)
}

async fn player_page(
    State(profiles): State<Arc<Profiles>>,
    visit: Visit,
    Path(id): Path<PlayerId>,
) -> Response {
    match profiles.player(&id).await {
        Ok(player) => visit.page(visit.words.player(&player), None),
        Err(error) => visit.error(&error),
    }
}

fn player_reads(page: &PageRequest) -> Vec<Read> {
    let id = page.id();
    let mut reads = vec![
        Read::get(format!("/players/{id}/contact")),
        Read::get(format!("/players/{id}/stats")),
        Read::get(format!("/houses?author={id}")),
        Read::get(format!("/games?player={id}")),
        Read::get(format!("/tournaments?player={id}&limit=10")),
    ];
    match page.reader_id() {
        Some(me) if me.as_str() == id => reads.push(read_own_insights()),
        Some(me) => {
            reads.push(Read::get("/me/ignored"));
            reads.push(Read::get(format!("/players/{me}/score/{id}")));
        }
        None => {}
    }
    reads
}
