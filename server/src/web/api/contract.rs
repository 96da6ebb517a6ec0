//! The OpenAPI document, and the JSON Schema of the socket's messages.

use catchme_protocol::{ClientMessage, Problem, ServerMessage};
use serde_json::{Value, json};
use utoipa::OpenApi;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Catch Me If You Can",
        description = "The HTTP API. Moves are made on the WebSocket at `/ws`."
    ),
    components(schemas(ClientMessage, ServerMessage, Problem))
)]
struct Messages;

const ID_TYPES: [&str; 8] = [
    "ChatLineId",
    "GameId",
    "HomeworkId",
    "HouseId",
    "PlayerId",
    "PuzzleId",
    "TokenId",
    "TournamentId",
];

/// `base` is the path that the server is served under.
pub fn open_api(base: &str) -> Value {
    let mut document = json!(Messages::openapi().merge_from(super::routes().into_openapi()));
    document["servers"] = json!([{"url": format!("{base}{}", super::PREFIX)}]);
    describe_references(&mut document["components"]["schemas"]);
    inline_ids(&mut document);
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
    describe_references(&mut schemas);
    inline_ids(&mut schemas);
    let schemas = schemas.to_string().replace("#/components/schemas/", "#/$defs/");
    let definitions: Value = serde_json::from_str(&schemas).expect("still JSON");
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Catch Me If You Can socket messages",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": definitions,
    })
}

/// Gives every message its `ref`, which travels beside the fields of the message's Rust type.
fn describe_references(schemas: &mut Value) {
    for (name, description) in [
        ("ClientMessage", "Any value. The direct answer or the error echoes it."),
        (
            "ServerMessage",
            "In a direct answer or an error: the `ref` of the message that it answers.",
        ),
    ] {
        for variant in schemas[name]["oneOf"].as_array_mut().expect("an enum") {
            // A message that flattens another type has its own fields in the last part of an `allOf`.
            let own = match variant["allOf"].as_array().map(Vec::len) {
                Some(parts) => &mut variant["allOf"][parts - 1],
                None => variant,
            };
            own["properties"]["ref"] = json!({"description": description});
        }
    }
}

/// Writes each id out as a plain string where it is used: only Rust tells the kinds of id apart.
fn inline_ids(document: &mut Value) {
    match document {
        Value::Array(items) => items.iter_mut().for_each(inline_ids),
        Value::Object(members) => {
            let target = members.get("$ref").and_then(Value::as_str);
            if target
                .is_some_and(|path| ID_TYPES.iter().any(|id| path.ends_with(&format!("/{id}"))))
            {
                members.remove("$ref");
                members.insert("type".to_owned(), json!("string"));
            }
            members.retain(|name, _| !ID_TYPES.contains(&name.as_str()));
            members.values_mut().for_each(inline_ids);
        }
        _ => {}
    }
}
