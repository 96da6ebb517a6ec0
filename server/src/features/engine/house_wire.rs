//! How a house travels to and from a worker: as its source, with the walls that the sender read
//! from that source. A receiver that reads other walls refuses the house, since each wall's number
//! would mean something else there.
//!
//! Use [`named`] or [`nameless`] with `#[serde(with = …)]`.

use catchme_rules::{House, Space};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::house::without_names;

#[derive(Serialize, Deserialize)]
struct SentHouse {
    source: String,
    walls: Vec<[usize; 2]>,
}

/// The spaces on each wall's two sides, which is all that the engine sees of a house.
fn walls(house: &House) -> Vec<[usize; 2]> {
    let sides = house.walls().iter().map(|wall| wall.between.map(Space::index));
    sides.map(|[one, other]| [one.min(other), one.max(other)]).collect()
}

/// Sends the house with its names. This is for a house that the generator has named.
pub mod named {
    use super::*;

    pub fn serialize<S: Serializer>(house: &House, out: S) -> Result<S::Ok, S::Error> {
        SentHouse { source: house.source().to_owned(), walls: walls(house) }.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<House, D::Error> {
        let sent = SentHouse::deserialize(input)?;
        match House::read(sent.source.as_bytes(), None) {
            Ok(reading) if walls(&reading.house) == sent.walls => Ok(reading.house),
            _ => Err(Error::custom("the house does not read as the same walls")),
        }
    }
}

/// Sends the house without its names. This is for a house that a player may have made, since
/// players' words must stay on the core.
pub mod nameless {
    pub use super::named::deserialize;
    use super::*;

    pub fn serialize<S: Serializer>(house: &House, out: S) -> Result<S::Ok, S::Error> {
        SentHouse { source: without_names(house.source()), walls: walls(house) }.serialize(out)
    }
}

/// Turns a space's id in the nameless copy of `house` back into its id in `house`. In that copy a
/// grid's rooms keep their letters, and a JSON house's rooms are numbered.
pub fn original_space_id<'a>(house: &'a House, nameless_id: &str) -> Option<&'a str> {
    let is_json = house.source().starts_with('{');
    let space = house.spaces().find(|&space| {
        if is_json && space != Space::OUTSIDE {
            nameless_id.parse() == Ok(space.index())
        } else {
            nameless_id == house.space_id(space)
        }
    })?;
    Some(house.space_id(space))
}
