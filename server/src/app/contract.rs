//! The OpenAPI document, and the JSON Schema of the socket's messages.

use std::sync::Arc;

use axum::routing::get;
use axum::{Extension, Json};
use catchme_protocol::{ClientMessage, Problem, ServerMessage};
use serde_json::{Value, json};
use utoipa::{OpenApi, openapi};

use crate::http::{API_PREFIX, Routes, Site};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Catch Me If You Can",
        description = "The HTTP API. Moves are made on the WebSocket at `/ws`."
    ),
    components(schemas(ClientMessage, ServerMessage, Problem))
)]
struct Messages;

/// The routes that serve the two documents. `api` describes all the other routes.
pub fn routes(api: openapi::OpenApi) -> Routes {
    let api = Arc::new(api);
    let document = async move |Extension(site): Extension<Site>| Json(open_api(&api, &site.base));
    Routes::new()
        .undocumented_api("/openapi.json", get(document))
        .undocumented_api("/socket.schema.json", get(async || Json(socket_schema())))
}

/// The whole OpenAPI document, for a server that is served under the path `base`.
fn open_api(api: &openapi::OpenApi, base: &str) -> Value {
    let mut document = json!(Messages::openapi().merge_from(api.clone()));
    document["servers"] = json!([{"url": format!("{base}{API_PREFIX}")}]);
    describe_references(&mut document["components"]["schemas"]);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    for methods in document["paths"].as_object_mut().expect("an object").values_mut() {
        for operation in methods.as_object_mut().expect("an object").values_mut() {
            complete_operation(operation);
        }
    }
    document
}

/// Adds what is true of every route, so that no handler has to repeat it.
fn complete_operation(operation: &mut Value) {
    let content = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}});
    operation["responses"]["default"] = json!({"description": "A refusal", "content": content});
    if operation["security"].is_null() {
        // A route that needs no token still takes one.
        operation["security"] = json!([{}, {"token": []}]);
    }
}

fn socket_schema() -> Value {
    let mut schemas = json!(Messages::openapi())["components"]["schemas"].take();
    describe_references(&mut schemas);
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
