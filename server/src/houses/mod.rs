//! What people bring as files: reading houses and records, and storing and picturing houses.

mod drawing;
mod pictures;
mod placing;

use std::sync::Arc;

use catchme_protocol::{self as wire, HouseChange, PlayerId, Record, Remark};
use catchme_rules::{Draft, House, Reading};

pub use self::pictures::{PICTURE_SIZE, Pictures};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room, cores};
use crate::base::{limits, names};
use crate::storage::{NewHouse, Store};

const ROOM: Room = Room { per_client: 64, per_network: 256 };

pub struct Houses {
    pub pictures: Pictures,
    store: Arc<Store>,
    rates: Arc<Rates>,
    readers: Pool,
}

impl Houses {
    pub fn new(store: Arc<Store>, rates: Arc<Rates>) -> Houses {
        Houses {
            pictures: Pictures::new(rates.clone()),
            store,
            rates,
            readers: Pool::new(cores(), ROOM),
        }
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

    /// All that can be read of a file, valid or not.
    pub async fn draft(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::Draft> {
        self.readers.run(client, move || Draft::read(&file, name.as_deref()).into()).await
    }

    /// A file's first record, and notices about the file.
    pub async fn read_record(
        &self,
        client: &Client,
        file: Vec<u8>,
    ) -> Result<(Record, Vec<Remark>)> {
        Ok(self.readers.run(client, move || Record::read_with_notices(&file)).await??)
    }

    /// Publishes, withdraws or renames the author's house. A new name leaves an order.
    pub async fn change(&self, id: &str, author: PlayerId, change: HouseChange) -> Result<()> {
        if change == HouseChange::default() {
            return Err(Code::BadRequest.because("give `published`, `name` or both"));
        }
        let name = change.name.map(|it| names::clean(&it, catchme_rules::limits::NAME_CHARS));
        let name = name.transpose()?;
        if name.is_some() {
            self.rates.games.check(&author)?;
        }
        self.store.change_house(id.into(), author, change.published, name).await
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
        self.rates.disk_for_houses.spend(client, house.bytes() + limits::ROW_BYTES)?;
        let id = self.store.add_house(house, author).await?;
        let notices = wire::House::from_reading(&id, &reading).notices;
        Ok(wire::House { notices, ..self.store.listed_house(&id).await? })
    }
}
