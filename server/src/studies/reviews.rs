//! Reviews, analyses and reports. None is given of a house in which a rated duel is being played.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine as engine;
use catchme_protocol::{Analysis, Mistake, Record, Report, Review, Verdict, WallId};
use catchme_rules::{House, Position};
use quick_cache::sync::Cache;
use sha2::{Digest, Sha256};

use super::within;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::storage::StoredHouse;

/// Leaves the rest of a second for storage and the network.
const STUDY: Duration = Duration::from_millis(900);
const REPORT: Duration = Duration::from_secs(3);
const CACHED: usize = 512;

/// Those who ask for the same thing at once share one search.
pub struct Studies {
    /// By game. Reviews are also stored.
    reviews: Cache<String, Arc<Review>>,
    /// By the hash of the house's source.
    reports: Cache<[u8; 32], Report>,
}

impl Default for Studies {
    fn default() -> Self {
        Studies { reviews: Cache::new(CACHED / 8), reports: Cache::new(CACHED) }
    }
}

pub async fn review(app: &App, game_id: &str) -> Result<Arc<Review>> {
    let sheet = app.store.game(game_id).await?;
    sheet.result.ok_or(Code::GameNotOver)?;
    app.store.check_unsealed(&sheet.house.plan).await?;
    let work = async {
        if let Some(review) = app.store.review(game_id).await? {
            return Ok(Arc::new(review));
        }
        let review = study_game(app, sheet.house.plan.clone(), sheet.walls()).await?;
        // A review that cannot be stored is still a review.
        let _ = app.store.add_review(game_id, &review).await;
        Ok(Arc::new(review))
    };
    app.studies.reviews.get_or_insert_async(game_id, work).await
}

pub async fn review_record(app: &App, record: Record) -> Result<Review> {
    record.result.ok_or(Code::GameNotOver)?;
    app.store.check_unsealed(&record.house).await?;
    study_game(app, record.house, record.moves.iter().map(|made| made.wall).collect()).await
}

async fn study_game(app: &App, house: House, moves: Vec<WallId>) -> Result<Review> {
    let study = move || engine::review(&house, &moves, &within(STUDY));
    let engine::Review { positions, mistakes, .. } = app.crews.studies.run(study).await??;
    let mistake = |made: engine::Mistake| Mistake {
        ply: made.ply as u32,
        role: made.role,
        wall: made.wall,
        better: made.better,
        exact: made.exact,
    };
    Ok(Review {
        positions: positions.into_iter().map(describe).collect(),
        mistakes: mistakes.into_iter().map(mistake).collect(),
    })
}

pub async fn analysis(app: &App, house: Arc<StoredHouse>, moves: &[WallId]) -> Result<Analysis> {
    let position = Position::after(&house.plan, moves)?;
    app.store.check_unsealed(&house.plan).await?;
    app.crews
        .studies
        .run(move || describe(engine::analyse(&house.plan, &position, &within(STUDY))))
        .await
}

pub async fn report(app: &App, house: House) -> Result<Report> {
    app.store.check_unsealed(&house).await?;
    let source: [u8; 32] = Sha256::digest(house.source()).into();
    let study = move || {
        let report = engine::report(&house, &within(REPORT));
        Report {
            winner: report.winner,
            gangster_share: f64::from(report.gangster_wins) / f64::from(report.games.max(1)),
            games: report.games,
            typical_plies: report.typical_plies,
            odd_spaces: report.odd_spaces,
            gangster_can_win: report.gangster_can_win,
        }
    };
    app.studies.reports.get_or_insert_async(&source, app.crews.studies.run(study)).await
}

fn describe(analysis: engine::Analysis) -> Analysis {
    let verdict = |v: engine::Verdict| Verdict {
        wall: v.wall,
        winner: v.winner,
        exact: v.exact,
        plies: v.plies,
    };
    Analysis {
        winner: analysis.winner,
        exact: analysis.exact,
        plies: analysis.plies,
        moves: analysis.moves.into_iter().map(verdict).collect(),
        line: analysis.line,
    }
}
