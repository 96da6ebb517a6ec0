//! The pages for learning the game, and for playing it on one device.

use crate::http::{Routes, Section, WebPage};

pub fn routes() -> Routes {
    let learning = |module| WebPage::new(module).in_section(Section::Learn);
    Routes::new()
        .page(
            "/learn",
            learning("learn").with_words(&["lesson", "course"]).with_styles(&["course"]),
        )
        .page(
            "/learn/classic",
            learning("classic").with_words(&["lesson", "course"]).with_styles(&["course"]),
        )
        .page(
            "/learn/course",
            learning("course")
                .with_words(&["solving", "lesson", "course"])
                .with_styles(&["solving", "course"]),
        )
        .page("/local", WebPage::new("local").in_section(Section::Play))
}
