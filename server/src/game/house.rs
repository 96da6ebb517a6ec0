//! The house that a game is played in.

use catchme_protocol::HouseId;
use catchme_rules::House;
use serde_json::{Value, json};

/// A house that games can refer to.
#[derive(Debug)]
pub struct StoredHouse {
    pub id: HouseId,
    /// Without its names, if the operator has hidden it or its author has left.
    pub plan: House,
    /// Whether it is hidden or deleted. It then stays for its games, and takes no new ones.
    pub closed: bool,
    /// Whether a player named it.
    pub authored: bool,
}

/// A house's clean source without its author's words. It reads as the same walls.
pub fn without_names(source: &str) -> String {
    let Ok(file) = serde_json::from_str::<Value>(source) else {
        let titled = source.split_once('\n').filter(|(title, _)| title.starts_with("# "));
        return titled.map_or(source, |(_, grid)| grid).to_owned();
    };
    let rooms = (1..).zip(file["rooms"].as_array().into_iter().flatten());
    let rooms: Vec<_> =
        rooms.map(|(id, room)| json!({"id": id, "outline": room["outline"]})).collect();
    json!({"rooms": rooms}).to_string()
}

/// A house's clean source under another name. In both formats the name has the first line.
pub fn with_name(source: &str, name: &str) -> String {
    let rest = source.split_once('\n').map_or("", |(_, rest)| rest);
    match source.starts_with('{') {
        true => format!("{{\"name\": {}, \"rooms\": [\n{rest}", json!(name)),
        false => format!("# {name}\n{rest}"),
    }
}
