//! The pages for learning the game, and for playing it on one device.

use serde_json::{Value, json};

use crate::features::houses::{read_house_choices, read_position};
use crate::http::{PageRequest, Read, Routes, Section, WebPage};

pub fn routes() -> Routes {
    let learning = |module| WebPage::new(module).in_section(Section::Learn);
    Routes::new()
        .page(
            "/learn",
            learning("learn")
                .with_reads(|_| read_position("first-lesson", json!([])))
                .with_words(&["lesson", "course"])
                .with_styles(&["course"]),
        )
        .page(
            "/learn/classic",
            learning("classic")
                .with_reads(|_| read_position("five-rooms", json!([])))
                .with_words(&["lesson", "course"])
                .with_styles(&["course"]),
        )
        .page(
            "/learn/course",
            learning("course")
                .with_reads(|_| vec![Read::asset("course.json").then(first_exercise_reads)])
                .with_words(&["solving", "lesson", "course"])
                .with_styles(&["solving", "course"]),
        )
        .page("/local", WebPage::new("local").in_section(Section::Play).with_reads(local_reads))
}

fn first_exercise_reads(chapters: &Value) -> Vec<Read> {
    let exercise = &chapters[0]["exercises"][0];
    read_position(exercise["house"].as_str().unwrap_or_default(), exercise["moves"].clone())
}

fn local_reads(page: &PageRequest) -> Vec<Read> {
    let house_id = page.query("house").unwrap_or_else(|| "cottage".to_owned());
    let moves = page.query("moves").unwrap_or_default();
    let moves: Vec<u16> = moves.split(',').map_while(|wall| wall.parse().ok()).collect();
    [read_position(&house_id, json!(moves)), read_house_choices(page)].concat()
}
