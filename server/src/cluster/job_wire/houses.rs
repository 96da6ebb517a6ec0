//! How a house crosses the broker: as its source, with the walls that the sender read from it. A
//! receiver that reads other walls refuses it, since every wall's number would mean something else.

use catchme_rules::{House, Space};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::house::without_names;

#[derive(Serialize, Deserialize)]
struct Sent {
    source: String,
    walls: Vec<[usize; 2]>,
}

/// The spaces on each wall's two sides, which is all that the engine sees of a house.
fn walls(house: &House) -> Vec<[usize; 2]> {
    let sides = house.walls().iter().map(|wall| wall.between.map(Space::index));
    sides.map(|[one, other]| [one.min(other), one.max(other)]).collect()
}

/// For a house that the generator has named.
pub mod named {
    use super::*;

    pub fn serialize<S: Serializer>(house: &House, out: S) -> Result<S::Ok, S::Error> {
        Sent { source: house.source().to_owned(), walls: walls(house) }.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<House, D::Error> {
        let sent = Sent::deserialize(input)?;
        let read = House::read(sent.source.as_bytes(), None).ok().map(|reading| reading.house);
        read.filter(|house| walls(house) == sent.walls)
            .ok_or_else(|| Error::custom("the house does not read as the same walls"))
    }
}

/// For a house that a player may have made. Their words stay on the core.
pub mod nameless {
    pub use super::named::deserialize;
    use super::*;

    pub fn serialize<S: Serializer>(house: &House, out: S) -> Result<S::Ok, S::Error> {
        Sent { source: without_names(house.source()), walls: walls(house) }.serialize(out)
    }
}

/// What `house` calls the space that its nameless copy calls `id`. In that copy a grid's rooms keep
/// their letters, and a JSON house's are numbered.
pub fn own_space_id<'a>(house: &'a House, id: &str) -> Option<&'a str> {
    let is_numbered = |space| house.source().starts_with('{') && space != Space::OUTSIDE;
    let is_it = |&space: &Space| match is_numbered(space) {
        true => id.parse() == Ok(space.index()),
        false => id == house.space_id(space),
    };
    house.spaces().find(is_it).map(|space| house.space_id(space))
}
