//! What people bring as files: reading houses and records, and storing houses.

use std::sync::Arc;

use catchme_protocol::{self as wire, Record};
use catchme_rules::{House, Reading};

use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::limits;
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room, cores};
use crate::storage::{NewHouse, Store};

const ROOM: Room = Room { per_client: 64, per_network: 256 };

pub struct Houses {
    store: Arc<Store>,
    rates: Arc<Rates>,
    readers: Pool,
}

impl Houses {
    pub fn new(store: Arc<Store>, rates: Arc<Rates>) -> Houses {
        Houses { store, rates, readers: Pool::new(cores(), ROOM) }
    }

    /// `name` is for a file that has none.
    pub async fn read(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<Reading> {
        Ok(self.readers.run(client, move || House::read(&file, name.as_deref())).await??)
    }

    pub async fn read_record(&self, client: &Client, file: Vec<u8>) -> Result<Record> {
        Ok(self.readers.run(client, move || Record::read(&file)).await??)
    }

    /// Stores a house file as the client's own, unlisted.
    pub async fn upload(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::House> {
        let author = client.player.clone().ok_or(Code::TokenRequired)?;
        let reading = self.read(client, file, name).await?;
        let house = NewHouse::of(&ids::fresh(), &reading.house);
        self.rates.spend_disk(client, house.bytes() + limits::ROW_BYTES)?;
        let id = self.store.add_house(house, author).await?;
        let notices = wire::House::from_reading(&id, &reading).notices;
        Ok(wire::House { notices, ..self.store.listed_house(&id).await? })
    }
}
