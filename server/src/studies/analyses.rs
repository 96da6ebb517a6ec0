//! Analyses and reports. None is given of a sealed house.

use catchme_protocol::{Analysis, Report, WallId};
use catchme_rules::{House, Position};
use sha2::{Digest, Sha256};

use super::Studies;
use super::jobs::{Analyse, ReportOn};
use super::pool::SearchTurn;
use crate::base::client::Client;
use crate::base::error::Result;

impl Studies {
    pub async fn analysis(
        &self,
        client: &Client,
        house: House,
        moves: &[WallId],
    ) -> Result<Analysis> {
        Position::after(&house, moves)?;
        self.store.check_unsealed(&house, None).await?;
        self.turn(client, &house, None).await?.run(Analyse { house, moves: moves.to_vec() }).await
    }

    pub async fn report(&self, client: &Client, house: House) -> Result<Report> {
        self.store.check_unsealed(&house, None).await?;
        let source: [u8; 32] = Sha256::digest(house.source()).into();
        if let Some(report) = self.reports.get(&source) {
            return Ok(report);
        }
        let turn = self.turn(client, &house, None).await?;
        self.reports.get_or_insert_async(&source, turn.run(ReportOn { house })).await
    }

    /// Waits for a thread, and checks again that the house has not been sealed meanwhile.
    pub(super) async fn turn(
        &self,
        client: &Client,
        house: &House,
        player: Option<&str>,
    ) -> Result<SearchTurn> {
        let turn = self.pool.turn(client).await?;
        self.store.check_unsealed(house, player).await.map(|()| turn)
    }
}
