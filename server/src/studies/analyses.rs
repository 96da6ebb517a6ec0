//! Reviews, analyses and reports. None is given of a sealed house.

use std::sync::Arc;

use catchme_protocol::{Analysis, Record, Report, Review, WallId};
use catchme_rules::{House, Position};
use sha2::{Digest, Sha256};

use super::Studies;
use super::jobs::{Analyse, ReportOn, ReviewGame};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::workers::Turn;

impl Studies {
    pub async fn review(&self, client: &Client, game_id: &str) -> Result<Arc<Review>> {
        let sheet = self.store.game(game_id).await?;
        sheet.result.ok_or(Code::GameNotOver)?;
        let player = client.player.as_deref().filter(|id| sheet.role_of(id).is_some());
        self.store.check_unsealed(&sheet.house.plan, player).await?;
        if let Some(review) = self.reviews.get(game_id) {
            return Ok(review);
        } else if let Some(review) = self.store.review(game_id).await? {
            return Ok(Arc::new(review));
        }
        // Those who ask for the same review share one search. They meet only once their turn has
        // come, or one of them could be stuck behind the other's long queue.
        let turn = self.turn(client, &sheet.house.plan, player).await?;
        let search = async {
            let job = ReviewGame { house: sheet.house.plan.clone(), moves: sheet.walls() };
            let review = turn.run(job).await??;
            self.keep(client, game_id, &review).await;
            Ok::<_, Error>(Arc::new(review))
        };
        self.reviews.get_or_insert_async(game_id, search).await
    }

    pub async fn review_record(&self, client: &Client, record: Record) -> Result<Review> {
        record.result.ok_or(Code::GameNotOver)?;
        self.store.check_unsealed(&record.house, None).await?;
        let moves = record.moves.iter().map(|made| made.wall).collect();
        let turn = self.turn(client, &record.house, None).await?;
        Ok(turn.run(ReviewGame { house: record.house, moves }).await??)
    }

    pub async fn analysis(
        &self,
        client: &Client,
        house: House,
        moves: &[WallId],
    ) -> Result<Analysis> {
        let position = Position::after(&house, moves)?;
        self.store.check_unsealed(&house, None).await?;
        self.turn(client, &house, None).await?.run(Analyse { house, position }).await
    }

    pub async fn report(&self, client: &Client, house: House) -> Result<Report> {
        self.store.check_unsealed(&house, None).await?;
        let source: [u8; 32] = Sha256::digest(house.source()).into();
        if let Some(report) = self.reports.get(&source) {
            return Ok(report);
        }
        let turn = self.turn(client, &house, None).await?;
        self.reports.get_or_insert_async(&source, turn.run(ReportOn(house))).await
    }

    /// Waits for a worker, and checks again that the house has not been sealed meanwhile.
    async fn turn(&self, client: &Client, house: &House, player: Option<&str>) -> Result<Turn> {
        let turn = self.pool.turn(client).await?;
        self.store.check_unsealed(house, player).await.map(|()| turn)
    }

    /// A review that is not stored is worked out again next time, so nothing here is an error.
    async fn keep(&self, client: &Client, game_id: &str, review: &Review) {
        let json = serde_json::to_string(review).expect("plain data");
        if json.len() <= limits::STORED_REVIEW_BYTES
            && self.rates.spend_disk(client, json.len()).is_ok()
        {
            let _ = self.store.add_review(game_id.to_owned(), json).await;
        }
    }
}
