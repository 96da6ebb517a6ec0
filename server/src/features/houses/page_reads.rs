//! The reads of houses and positions that many pages begin with.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde_json::{Value, json};

use crate::http::{PageRequest, Read};

pub fn read_house(id: impl Display) -> Read {
    Read::get(format!("/houses/{id}"))
}

/// The house whose id is this part of an answer, if it is an id.
pub fn read_named_house(id: &Value) -> Vec<Read> {
    id.as_str().map(read_house).into_iter().collect()
}

/// The house of a game, a lobby, a puzzle or anything else that has a `house_id`.
pub fn read_its_house(answer: &Value) -> Vec<Read> {
    read_named_house(&answer["house_id"])
}

/// The houses of a list of such things, each once.
pub fn read_their_houses<'a>(things: impl IntoIterator<Item = &'a Value>) -> Vec<Read> {
    let ids: BTreeSet<_> = things.into_iter().filter_map(|it| it["house_id"].as_str()).collect();
    ids.into_iter().map(read_house).collect()
}

/// A house, and the position in it after `moves`.
pub fn read_position(house_id: &str, moves: Value) -> Vec<Read> {
    vec![
        read_house(house_id),
        Read::post("/positions", json!({"house_id": house_id, "moves": moves})),
    ]
}

/// What a menu of houses offers: the built-in houses and the reader's own.
pub fn read_house_choices(page: &PageRequest) -> Vec<Read> {
    let mut reads = vec![Read::get("/houses?builtin=true&limit=100")];
    if let Some(me) = page.reader_id() {
        reads.push(Read::get(format!("/houses?author={me}&limit=100")));
    }
    reads
}
