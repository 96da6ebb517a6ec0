//! Analyses and reports. None is given of a sealed house.

use catchme_protocol::{Analysis, PlayerId, Report, WallId};
use catchme_rules::{House, Position};
use sha2::{Digest, Sha256};

use super::Reviews;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::features::engine::{AnalysePosition, ReportOnHouse, SearchTurn};
use crate::features::houses;

impl Reviews {
    pub async fn analysis(
        &self,
        client: &Client,
        house: House,
        moves: &[WallId],
    ) -> Result<Analysis> {
        Position::after(&house, moves)?;
        houses::check_unsealed(&self.db, &house, None).await?;
        self.turn(client, &house, None)
            .await?
            .run(AnalysePosition { house, moves: moves.to_vec() })
            .await
    }

    pub async fn report(&self, client: &Client, house: House) -> Result<Report> {
        houses::check_unsealed(&self.db, &house, None).await?;
        let source: [u8; 32] = Sha256::digest(house.source()).into();
        if let Some(report) = self.reports.get(&source) {
            return Ok(report);
        }
        let turn = self.turn(client, &house, None).await?;
        self.reports.get_or_insert_async(&source, turn.run(ReportOnHouse { house })).await
    }

    /// Waits for a thread, and checks again that the house has not been sealed meanwhile.
    pub async fn turn(
        &self,
        client: &Client,
        house: &House,
        player: Option<&PlayerId>,
    ) -> Result<SearchTurn> {
        let turn = self.pool.turn(client).await?;
        houses::check_unsealed(&self.db, house, player).await.map(|()| turn)
    }
}
