//! What each read is asked: the extremes of the large site, in random combinations.

use rand::seq::IndexedRandom;

/// What the OpenAPI document leaves out: pages, pictures and other files.
pub const PAGES: &str = "/ /account /classes /classes/{id} /classes/{id}/cards /classes/{id}/lesson
    /classes/{id}/pupils/{player} /classes/{id}/qr.svg /classes/{id}/table /community
    /editor /embed/games/{id} /embed/studies/{id} /games /games/{id} /games/{id}/picture.png /healthz /homework
    /homework/add /homework/new /homework/{id} /homework/{id}/qr.svg /homework/{id}/sheet /homework/{id}/solve /houses
    /houses/{id} /houses/{id}/picture.png /houses/{id}/sheet /invite/{code} /invite/{code}/qr.svg /join
    /analysis /leaderboard /leaderboard/bots /learn /learn/classic /learn/course /learn/mistakes /learn/next /learn/{id} /lobbies/{id}
    /lobbies/{id}/picture.png /lobbies/{id}/qr.svg /local /manifest.webmanifest /metrics /moderation
    /moderation/invitations /moderation/log /moderation/players /moderation/players/{id}
    /moderation/status /people /picture.png /players/{id} /privacy /puzzles /puzzles/daily
    /puzzles/mine /puzzles/mine/{id} /puzzles/run /puzzles/{id}
    /records /service-worker.js /studies /studies/{id} /studies/{id}/picture.png
    /teach /tournaments /tournaments/new /tournaments/{id}
    /tournaments/{id}/display /tournaments/{id}/paper /tournaments/{id}/qr.svg
    /tv /watch /api/v1/openapi.json /api/v1/socket.schema.json";

const PLAYERS: &str = "busy rival secretive hoarder organiser idle visitor computer-3 teacher pupil
    p000000000000000000000 p000000000000000000001 p000000000000000099998";
/// Who asks. `-` has no token.
const VIEWERS: &str = "- busy rival secretive hoarder organiser idle visitor teacher pupil";

/// A route, with the names of the parameters of its query.
pub struct Route {
    pub path: String,
    pub query: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Request {
    pub address: String,
    pub viewer: &'static str,
}

impl Route {
    /// A request with a random value for each parameter. Those of the query are often left out.
    pub fn draw(&self, puzzle: &str) -> Request {
        let mut address = String::new();
        let mut previous = "";
        for part in self.path.split('/').skip(1) {
            let value = if part.starts_with('{') { pick(self.ids(previous, puzzle)) } else { part };
            address += &format!("/{value}");
            previous = part;
        }
        let mut separator = '?';
        for name in &self.query {
            if rand::random_bool(chance_of(name)) {
                address += &format!("{separator}{name}={}", pick(self.values(name, puzzle)));
                separator = '&';
            }
        }
        let is_for_moderators = self.path.contains("/moderation");
        Request { address, viewer: if is_for_moderators { "moderator" } else { pick(VIEWERS) } }
    }

    /// The ids that can follow `collection` in a path.
    fn ids<'a>(&self, collection: &str, puzzle: &'a str) -> &'a str {
        match collection {
            "players" | "score" => PLAYERS,
            "games" => {
                "g000000000000000000001 g000000000000000000003 g000000000000000500009 g000000000000000999999"
            }
            "houses" => "five-rooms castle f000000000000000000003 h000000000000000000300",
            "tournaments" => "arena swiss t3 t1000 t1999 t2000 t2040",
            "homework" => "set0 set10 set1999 set2079",
            "studies" => "study0 study1 study199 study200 study19999",
            "pupils" => "pupil pupil99",
            "classes" => "class",
            "lobbies" => "l0 l4999",
            "invite" => "code7",
            "learn" | "stops" => "next two-ways counting drawbridge castle-sheriff",
            "puzzles" => puzzle,
            "missed-wins" | "mine" => "g000000000000000989811-2",
            _ => panic!("{} is not timed: `inputs.rs` has no ids for it", self.path),
        }
    }

    fn values<'a>(&self, name: &str, puzzle: &'a str) -> &'a str {
        match name {
            "player" | "opponent" | "author" => PLAYERS,
            "house" => {
                "five-rooms castle bank hideout f000000000000000000003 h000000000000000000300"
            }
            "class" | "class_id" => "class",
            "except" => "set0 set2079",
            "role" => "gangster sheriff",
            "status" if self.path.ends_with("/games") => "live finished",
            "status" => "current finished",
            "result" => {
                "gangster sheriff won lost caught resigned timeout abandoned aborted ruling"
            }
            "q" => "p e player player7919 layer 7919 nobody ок ъё busy",
            "after" => "2 150 1500 15000 110000 500000 989000",
            "offset" => "100 900 1950",
            "round" => "1 9 30",
            "limit" => "100",
            "language" => "en ru",
            "grade" => "easy medium hard",
            "theme" => "outside cut forced_line",
            "leaving" => puzzle,
            "from" | "to" => "2020-01-01 2026-06-01 2026-12-01 2027-06-01 2100-01-01",
            "utc_offset" | "end_utc_offset" => "-480 0 180",
            "builtin" | "closed" | "started" | "with_hidden" => "true false",
            _ => panic!("{} is not timed: `inputs.rs` has no values for `{name}`", self.path),
        }
    }
}

/// How often a query has that parameter. Several others need `player`, and a full page costs the most.
fn chance_of(name: &str) -> f64 {
    if matches!(name, "player" | "limit" | "q") { 0.8 } else { 0.35 }
}

fn pick(words: &str) -> &str {
    Vec::from_iter(words.split_whitespace()).choose(&mut rand::rng()).unwrap()
}
