//! The JSON format: its rooms, ids and points.

use serde_json::{Value, json};

use super::outlines::{self, Outline};
use super::{Reader, check_room_count};
use crate::house::OUTSIDE_ID;
use crate::plan::{Plan, Stray};
use crate::{Fault, House, Point, Refusal, Room, geometry, limits, text};

pub fn read(file: &Value, reader: &mut Reader) -> Result<House, Refusal> {
    let listed = file["rooms"].as_array().ok_or(Fault::NotAHouse)?;
    check_room_count(listed.len())?;

    let mut rooms: Vec<Outline> = Vec::new();
    let mut faults = Vec::new();
    for (index, room) in (1..).zip(listed) {
        match outline(index, room, &rooms) {
            Ok(outline) => rooms.push(outline),
            Err(fault) => faults.push(fault),
        }
    }
    Refusal::if_any(faults)?;
    let found = rooms.iter().map(|room| room.corners.len()).sum();
    if found > limits::OUTLINE_POINTS {
        return Err(Fault::TooManyPoints { found, limit: limits::OUTLINE_POINTS }.into());
    }

    let name = reader.house_name(file["name"].as_str());
    let names: Vec<_> = listed.iter().map(|room| reader.name(room["name"].as_str()?)).collect();
    let plan = Plan {
        source: source(&name, &rooms, &names),
        name,
        borders: outlines::borders(&mut rooms)?,
        rooms: rooms.into_iter().map(|room| room.id).zip(names).collect(),
    };
    plan.build(|stray| match stray {
        Stray::Piece { room, at } => Fault::RoomInPieces { room: room.to_owned(), at },
        Stray::Gap { room, at } => Fault::Gap { room: room.to_owned(), at },
    })
}

/// The rooms as an editor shows them. One with neither an id nor a good point is left out.
pub fn draft(file: &Value, reader: &mut Reader) -> Option<Vec<Room>> {
    let room = |room: &Value| {
        let points = room["outline"].as_array().into_iter().flatten();
        Room {
            id: id(room).unwrap_or_default(),
            name: room["name"].as_str().and_then(|name| reader.name(name)),
            outline: points.filter_map(|value| point("", 0, value).ok()).collect(),
            holes: Vec::new(),
        }
    };
    let rooms = file["rooms"].as_array()?.iter().map(room);
    Some(rooms.filter(|room| !room.id.is_empty() || !room.outline.is_empty()).collect())
}

fn id(room: &Value) -> Option<String> {
    match &room["id"] {
        Value::String(id) if !id.trim().is_empty() => Some(id.clone()),
        Value::Number(id) => Some(id.to_string()),
        _ => None,
    }
}

fn outline(index: usize, room: &Value, earlier: &[Outline]) -> Result<Outline, Fault> {
    let id = id(room).ok_or(Fault::MissingId { index })?;
    if id.chars().count() > limits::NAME_CHARS || id.chars().any(text::is_unprintable) {
        return Err(Fault::BadId { index, limit: limits::NAME_CHARS });
    }
    if id == OUTSIDE_ID {
        return Err(Fault::NamedOutside { index });
    }
    if earlier.iter().any(|room| room.id == id) {
        return Err(Fault::RepeatedId { index, room: id });
    }
    let Some(points) = room["outline"].as_array().filter(|points| !points.is_empty()) else {
        return Err(Fault::MissingOutline { room: id });
    };
    let points: Result<Vec<Point>, Fault> =
        (1..).zip(points).map(|(n, p)| point(&id, n, p)).collect();
    Ok(Outline { corners: geometry::corners(&points?), id })
}

fn point(room: &str, point: usize, value: &Value) -> Result<Point, Fault> {
    let place = || (room.to_owned(), text::excerpt(&value.to_string()));
    let pair = value.as_array().filter(|pair| pair.len() == 2);
    let Some(pair) = pair.and_then(|pair| Some([pair[0].as_f64()?, pair[1].as_f64()?])) else {
        let (room, text) = place();
        return Err(Fault::MalformedPoint { room, point, text });
    };
    if pair.iter().any(|c| c.fract() != 0.0) {
        let (room, text) = place();
        return Err(Fault::FractionalPoint { room, point, text });
    }
    if pair.iter().any(|c| !(0.0..=f64::from(limits::COORDINATE)).contains(c)) {
        let (room, text) = place();
        return Err(Fault::PointOutOfRange { room, point, text, limit: limits::COORDINATE });
    }
    Ok(pair.map(|c| c as i32))
}

fn source(name: &str, rooms: &[Outline], names: &[Option<String>]) -> String {
    let line = |(room, name): (&Outline, &Option<String>)| {
        let name =
            name.as_ref().map_or_else(String::new, |name| format!("\"name\": {}, ", json!(name)));
        format!("  {{\"id\": {}, {name}\"outline\": {:?}}}", json!(room.id), room.corners)
    };
    let lines: Vec<String> = rooms.iter().zip(names).map(line).collect();
    format!("{{\"name\": {}, \"rooms\": [\n{}\n]}}\n", json!(name), lines.join(",\n"))
}
