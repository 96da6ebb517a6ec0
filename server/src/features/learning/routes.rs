//! The pages for learning the game, and for playing it on one device.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::features::houses::{read_house, read_house_choices, read_position};
use crate::http::{PageRequest, Read, Routes, Section, WebPage};

pub fn routes() -> Routes {
    let learning = |module| WebPage::new(module).in_section(Section::Learn);
    Routes::new()
        .page(
            "/learn",
            learning("learn")
                .with_reads(|_| vec![read_house("first-lesson"), read_house("five-rooms")])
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
                .with_reads(|_| vec![Read::asset("course.json").then(course_house_reads)])
                .with_words(&["solving", "lesson", "course"])
                .with_styles(&["solving", "course"]),
        )
        .page("/local", WebPage::new("local").in_section(Section::Play).with_reads(local_reads))
}

fn course_house_reads(chapters: &Value) -> Vec<Read> {
    let chapters = chapters.as_array().into_iter().flatten();
    let exercises = chapters.filter_map(|chapter| chapter["exercises"].as_array()).flatten();
    let ids: BTreeSet<_> = exercises.filter_map(|exercise| exercise["house"].as_str()).collect();
    ids.into_iter().map(read_house).collect()
}

fn local_reads(page: &PageRequest) -> Vec<Read> {
    let house_id = page.query("house").unwrap_or_else(|| "cottage".to_owned());
    let moves = page.query("moves").unwrap_or_default();
    let moves: Vec<u16> = moves.split(',').map_while(|wall| wall.parse().ok()).collect();
    [read_position(&house_id, json!(moves)), read_house_choices(page)].concat()
}
