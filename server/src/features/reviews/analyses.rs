//! Analyses of positions, and reports on houses.

use catchme_protocol::{Analysis, Report, WallId};
use catchme_rules::{House, Position};
use sha2::{Digest, Sha256};

use super::Reviews;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::features::engine::{AnalysePosition, ReportOnHouse};
use crate::features::houses;

impl Reviews {
    /// Who wins after `moves`, and by which walls.
    pub(super) async fn analyse(
        &self,
        client: &Client,
        house: House,
        moves: Vec<WallId>,
        is_deep: bool,
    ) -> Result<Analysis> {
        // Illegal moves are refused before they take a place in the queue.
        Position::after(&house, &moves)?;
        houses::check_unsealed(&self.db, &house, None).await?;
        let job = AnalysePosition { house: house.clone(), moves, is_deep };
        if !is_deep {
            return self.turn_if_unsealed(client, &house, None).await?.run(job).await;
        }
        let analysis = self.proof_pool.run(client, job).await?;
        // A round may have begun in the house while the search ran.
        houses::check_unsealed(&self.db, &house, None).await?;
        Ok(analysis)
    }

    /// How the house plays. Clients who ask about the same source share one search.
    pub(super) async fn report(&self, client: &Client, house: House) -> Result<Report> {
        houses::check_unsealed(&self.db, &house, None).await?;
        let source_hash: [u8; 32] = Sha256::digest(house.source()).into();
        if let Some(report) = self.reports.get(&source_hash) {
            return Ok(report);
        }
        let turn = self.turn_if_unsealed(client, &house, None).await?;
        self.reports.get_or_insert_async(&source_hash, turn.run(ReportOnHouse { house })).await
    }
}
