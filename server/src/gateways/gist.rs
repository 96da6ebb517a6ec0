//! As much of a client's message as decides what becomes of it in a pause.

use serde_json::Value;

use crate::base::{json, limits};

pub struct Gist {
    pub kind: Kind,
    /// Its `ref`, as JSON.
    pub reference: Option<Box<str>>,
    pub game_id: Option<String>,
    /// Null if it is no JSON object.
    pub body: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ping,
    /// Begins to watch something other than a game, in place of the last wish of that name.
    Wish(&'static str),
    /// Ends the wishes whose names begin so.
    Unwish(&'static str),
    /// Anything else that does no harm late or twice.
    Patient,
    Seek,
    Move,
    Other,
}

impl Gist {
    pub fn of(text: Option<&str>) -> Gist {
        let body = text.and_then(|text| json::object(text.as_bytes()).ok()).unwrap_or_default();
        let fits = text.is_some_and(|text| text.len() <= limits::MESSAGE_BYTES);
        let kind = match body["type"].as_str().filter(|_| fits).unwrap_or_default() {
            "ping" => Kind::Ping,
            "watch_lobbies" => Kind::Wish("lobbies"),
            "unwatch_lobbies" => Kind::Unwish("lobbies"),
            "watch_inbox" => Kind::Wish("inbox"),
            "unwatch_inbox" => Kind::Unwish("inbox"),
            "attention" => Kind::Wish("attention"),
            "watch_tournament" => Kind::Wish("tournament"),
            "watch_entrant" if body["player_id"].is_null() => {
                Kind::Wish("tournament's own entrant")
            }
            "watch_entrant" => Kind::Wish("tournament's other entrant"),
            "unwatch_tournament" => Kind::Unwish("tournament"),
            "watch" | "unwatch" | "cancel_pairing" => Kind::Patient,
            "quick_pair" => Kind::Seek,
            "move" => Kind::Move,
            _ => Kind::Other,
        };
        let reference = body.get("ref").map(Value::to_string).filter(|it| json::may_echo(it));
        let game_id = body["game_id"].as_str().filter(|it| json::may_echo(it)).map(str::to_owned);
        Gist { kind, reference: reference.map(Into::into), game_id, body }
    }
}

impl Kind {
    /// Whether it may be carried out however late. Anything else is refused once it is late.
    pub fn can_wait(self) -> bool {
        !matches!(self, Kind::Move | Kind::Other)
    }
}
