//! The OpenAPI document, and the JSON Schema of the socket's messages.

use catchme_protocol::{ClientMessage, LobbyMessage, MatchMessage, Problem, ServerMessage};
use serde_json::{Value, json};
use utoipa::OpenApi;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Catch Me If You Can",
        description = "The HTTP API. Moves are made on the WebSocket at `/ws`."
    ),
    components(schemas(ClientMessage, ServerMessage, LobbyMessage, MatchMessage, Problem))
)]
struct Messages;

/// In Rust, later messages are in an enum for each feature. On the wire they are all the server's.
const MORE_SERVER_MESSAGES: [&str; 2] = ["LobbyMessage", "MatchMessage"];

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

/// Gathers all that the server sends in `ServerMessage`, and gives every message its `ref`.
fn complete_messages(schemas: &mut Value) {
    for name in MORE_SERVER_MESSAGES {
        let mut feature =
            schemas.as_object_mut().and_then(|all| all.remove(name)).expect("a schema");
        let mut more = std::mem::take(variants(&mut feature));
        more.retain(|variant| variant["properties"]["type"]["enum"] != json!(["unknown"]));
        variants(&mut schemas["ServerMessage"]).extend(more);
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

fn variants(schema: &mut Value) -> &mut Vec<Value> {
    schema["oneOf"].as_array_mut().expect("an enum")
}
