//! The pictures in link previews: when they are drawn, and how long they are kept.

use std::sync::Arc;

use bytes::Bytes;
use catchme_protocol::{HouseId, WallId};
use quick_cache::sync::Cache;

use super::drawing;
use crate::base::client::Client;
use crate::base::error::{Error, Result};
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room};
use crate::game::house::StoredHouse;

/// The width and the height, in pixels.
pub const PICTURE_SIZE: [u32; 2] = [1200, 630];
const ROOM: Room = Room { per_client: 64, per_network: 64 };
const CACHED: usize = 64;

pub struct Pictures {
    rates: Arc<Rates>,
    pool: Pool,
    /// By house and moves. A picture has no words, so no change to a house outdates it.
    drawn: Cache<(HouseId, Option<Vec<WallId>>), Bytes>,
}

impl Pictures {
    pub fn new(rates: Arc<Rates>) -> Pictures {
        Pictures { rates, pool: Pool::new(1, ROOM), drawn: Cache::new(CACHED) }
    }

    /// A PNG of the house: empty, or with the players after `moves`.
    pub async fn of(
        &self,
        client: &Client,
        house: Arc<StoredHouse>,
        moves: Option<Vec<WallId>>,
    ) -> Result<Bytes> {
        let key = (house.id.clone(), moves.clone());
        if let Some(png) = self.drawn.get(&key) {
            return Ok(png);
        }
        self.rates.pictures.check(&client.network)?;
        let drawing = self.pool.run(client, move || drawing::png(&house.plan, moves.as_deref()));
        let png = Bytes::from(drawing.await?.ok_or_else(|| Error::internal("a picture failed"))?);
        self.drawn.insert(key, png.clone());
        Ok(png)
    }
}
