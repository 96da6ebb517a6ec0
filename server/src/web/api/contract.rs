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

pub fn open_api() -> Value {
    let mut document = json!(Messages::openapi().merge_from(super::routes().into_openapi()));
    // Relative to the document, so that it holds under any base path.
    document["servers"] = json!([{"url": "."}]);
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer"}});
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut())
    {
        let schema = json!({"$ref": "#/components/schemas/Problem"});
        operation["responses"]["default"] = json!({"description": "A refusal", "content": {"application/json": {"schema": schema}}});
    }
    document
}

pub fn socket_schema() -> Value {
    let schemas = json!(Messages::openapi())["components"]["schemas"].to_string();
    let definitions: Value =
        serde_json::from_str(&schemas.replace("#/components/schemas/", "#/$defs/"))
            .expect("still JSON");
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Catch Me If You Can socket messages",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": definitions,
    })
}
