//! The OpenAPI document, and the JSON Schema of the socket's messages.

use catchme_protocol::{
    ClientMessage, FullGame, InboxMessage, InboxRequest, LobbyMessage, LobbyRequest, MatchMessage,
    PauseMessage, Problem, ServerMessage, TournamentMessage, TournamentRequest,
};
use serde_json::{Value, json};
use utoipa::OpenApi;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Catch Me If You Can",
        description = "The HTTP API. Moves are made on the WebSocket at `/ws`."
    ),
    components(schemas(
        ClientMessage,
        ServerMessage,
        FullGame,
        InboxMessage,
        InboxRequest,
        LobbyMessage,
        LobbyRequest,
        MatchMessage,
        PauseMessage,
        Problem,
        TournamentMessage,
        TournamentRequest
    ))
)]
struct Messages;

/// In Rust, later messages are in an enum for each feature. On the wire each side has one set.
const LATER_MESSAGES: [(&str, &str); 8] = [
    ("ClientMessage", "InboxRequest"),
    ("ServerMessage", "InboxMessage"),
    ("ClientMessage", "LobbyRequest"),
    ("ServerMessage", "LobbyMessage"),
    ("ServerMessage", "MatchMessage"),
    ("ServerMessage", "PauseMessage"),
    ("ClientMessage", "TournamentRequest"),
    ("ServerMessage", "TournamentMessage"),
];

/// `base` is the path that the server is served under.
pub fn open_api(base: &str) -> Value {
    let mut document = json!(Messages::openapi().merge_from(super::routes().into_openapi()));
    document["servers"] = json!([{"url": format!("{base}{}", super::PREFIX)}]);
    complete_messages(&mut document["components"]["schemas"]);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut())
    {
        let schema = json!({"$ref": "#/components/schemas/Problem"});
        operation["responses"]["default"] = json!({"description": "A refusal", "content": {"application/json": {"schema": schema}}});
        if operation["security"].is_null() {
            // A route that needs no token still takes one.
            operation["security"] = json!([{}, {"token": []}]);
        }
    }
    document
}

pub fn socket_schema() -> Value {
    let mut schemas = json!(Messages::openapi())["components"]["schemas"].take();
    complete_messages(&mut schemas);
    let schemas = schemas.to_string().replace("#/components/schemas/", "#/$defs/");
    let definitions: Value = serde_json::from_str(&schemas).expect("still JSON");
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Catch Me If You Can socket messages",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": definitions,
    })
}

/// Gathers each side's messages in one schema, and gives every message its `ref`. A later form of a
/// message takes the place of the earlier.
fn complete_messages(schemas: &mut Value) {
    complete_game(schemas);
    for (side, name) in LATER_MESSAGES {
        let mut feature =
            schemas.as_object_mut().and_then(|all| all.remove(name)).expect("a schema");
        let all = variants(&mut schemas[side]);
        for later in variants(&mut feature).drain(..).filter(|it| tag(it) != Some("unknown")) {
            match all.iter_mut().find(|earlier| tag(earlier) == tag(&later)) {
                Some(earlier) => *earlier = later,
                None => all.push(later),
            }
        }
    }
    for (name, description) in [
        ("ClientMessage", "Any value. The direct answer or the error echoes it."),
        (
            "ServerMessage",
            "In a direct answer or an error: the `ref` of the message that it answers.",
        ),
    ] {
        for variant in variants(&mut schemas[name]) {
            // A message that flattens another type has its own fields in the last part of an `allOf`.
            let own = match variant["allOf"].as_array().map(Vec::len) {
                Some(parts) => &mut variant["allOf"][parts - 1],
                None => variant,
            };
            own["properties"]["ref"] = json!({"description": description});
        }
    }
}

/// On the wire every `Game` has the fields that Rust keeps in `FullGame`.
fn complete_game(schemas: &mut Value) {
    let mut full =
        schemas.as_object_mut().and_then(|all| all.remove("FullGame")).expect("a schema");
    schemas["Game"]["allOf"].as_array_mut().expect("parts").push(full["allOf"][1].take());
}

/// A message's `type`.
fn tag(variant: &Value) -> Option<&str> {
    let mut parts = variant["allOf"].as_array().into_iter().flatten().chain([variant]);
    parts.find_map(|part| part["properties"]["type"]["enum"][0].as_str())
}

fn variants(schema: &mut Value) -> &mut Vec<Value> {
    schema["oneOf"].as_array_mut().expect("an enum")
}
