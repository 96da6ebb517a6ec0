//! The house that a game is played in.

use catchme_protocol::HouseId;
use catchme_rules::House;
use serde_json::{Value, json};

/// A house that games can refer to.
#[derive(Debug)]
pub struct StoredHouse {
    pub id: HouseId,
    /// The rooms and walls. Its author's words are left out if the house is hidden, or the author has left.
    pub plan: House,
    /// Whether the house is hidden or deleted. Its games can still be seen, but no new one starts in it.
    pub closed: bool,
    /// Whether a player gave the house its name.
    pub authored: bool,
}

/// A stored house's source without its author's words. The result reads as the same walls.
pub fn without_names(source: &str) -> String {
    match serde_json::from_str::<Value>(source) {
        Ok(file) => json_without_names(&file),
        Err(_) => grid_without_title(source).to_owned(),
    }
}

/// Keeps only each room's outline, and gives the rooms numbers for ids.
fn json_without_names(file: &Value) -> String {
    let mut rooms = Vec::new();
    for room in file["rooms"].as_array().into_iter().flatten() {
        rooms.push(json!({"id": rooms.len() + 1, "outline": room["outline"]}));
    }
    json!({"rooms": rooms}).to_string()
}

fn grid_without_title(source: &str) -> &str {
    match source.split_once('\n') {
        Some((first_line, grid)) if first_line.starts_with("# ") => grid,
        _ => source,
    }
}

/// A stored house's source under another name. In both formats, the name is on the first line.
pub fn with_name(source: &str, name: &str) -> String {
    let other_lines = source.split_once('\n').map_or("", |(_, rest)| rest);
    if source.starts_with('{') {
        format!("{{\"name\": {}, \"rooms\": [\n{other_lines}", json!(name))
    } else {
        format!("# {name}\n{other_lines}")
    }
}

/// The name in a stored house's source, which is far quicker to read than the house. It is empty if the
/// source has none.
pub fn name_in(source: &str) -> String {
    let first_line = source.lines().next().unwrap_or_default();
    if let Some(name) = first_line.strip_prefix("# ") {
        return name.to_owned();
    }
    let start: Value = serde_json::from_str(&format!("{first_line}]}}")).unwrap_or_default();
    start["name"].as_str().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_read_from_a_source_of_either_format() {
        for (_, house) in catchme_houses::all() {
            assert_eq!(name_in(house.source()), house.name());
            let odd_name = r#"Дом "A" \ ]}"#;
            assert_eq!(name_in(&with_name(house.source(), odd_name)), odd_name);
            assert_eq!(name_in(&without_names(house.source())), "");
        }
    }
}
