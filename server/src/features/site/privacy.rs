//! The privacy notice: what this server stores, for how long, and who sees it.
//!
//! The words are in `privacy.*.ftl`, and must change whenever any of those facts does.

use axum::response::Response;

use crate::base::config::Config;
use crate::http::{Chapter, Content, OpenVisit};

pub async fn page(OpenVisit(visit): OpenVisit) -> Response {
    let say = |key: &str| visit.say(&format!("privacy-{key}"));
    let mut chapters = Vec::new();
    for (heading, points) in outline(visit.site.config()) {
        chapters
            .push(Chapter { heading: say(heading), points: points.into_iter().map(say).collect() });
    }
    visit.written_page(&visit.say("page-privacy"), &say("lead"), Content::Article(&chapters))
}

/// Each chapter's heading and its points, as the keys of their messages without `privacy-`. Some points
/// depend on how the site is set up.
fn outline(config: &Config) -> [(&'static str, Vec<&'static str>); 7] {
    let audience = if config.members_only { "audience-members" } else { "audience-anybody" };
    let chat = match (config.chat, config.children) {
        (false, _) => "chat-off",
        (true, true) => "chat-phrases",
        (true, false) => "chat-free",
    };
    let chat_readers = if config.chat { "chat-readers" } else { "chat-unread" };
    let push = if config.push { "push-on" } else { "push-off" };
    [
        ("stored", vec!["player", "play", "contacts", chat, "lessons", "reports", "address"]),
        (
            "seen",
            vec![audience, "profile", "links", chat_readers, "organisers", "moderators", "host"],
        ),
        (
            "classes",
            vec![
                "pupils-stored",
                "pupils-seen",
                "pupils-play",
                "pupils-lesson",
                "pupils-teachers",
                "pupils-deleted",
            ],
        ),
        ("kept", vec!["until-deleted", "passing", "log", "backups"]),
        ("device", vec!["cookies", "storage"]),
        ("others", vec!["no-trackers", push]),
        ("choices", vec!["hiding", "export", "deleting", "remains"]),
    ]
}
