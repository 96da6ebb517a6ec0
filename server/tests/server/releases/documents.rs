//! The OpenAPI document and the socket's schema only grow.

use super::schemas::{Comparison, Writer};
use super::*;

/// What a program written against `then` would trip over in `now`.
fn breaks(then: &Value, now: &Value) -> Vec<String> {
    let mut comparison = Comparison { then, now, breaks: Vec::new() };
    for (path, methods) in members(&then["paths"]) {
        for (method, old) in members(methods) {
            let (new, place) = (&now["paths"][path][method], format!("{method} {path}"));
            if comparison.require(new.is_object(), &place, "has gone") {
                comparison.route(old, new, &place);
            }
        }
    }
    let types = if then["$defs"].is_object() { "#/$defs" } else { "#/components/schemas" };
    for (name, writer) in [("ClientMessage", Writer::Client), ("ServerMessage", Writer::Server)] {
        let message = json!({"$ref": format!("{types}/{name}")});
        comparison.schema(&message, &message, writer, name);
    }
    comparison.breaks
}

impl Comparison<'_> {
    fn route(&mut self, old: &Value, new: &Value, place: &str) {
        let ways = |route: &Value| match items(&route["security"]) {
            [] => vec![json!({})],
            listed => listed.to_vec(),
        };
        let admits = |way| ways(new).contains(way) || ways(new).contains(&json!({}));
        self.require(ways(old).iter().all(admits), place, "asks for other credentials");

        let find = |route: &Value, wanted: &Value| {
            let is_it = |one: &&Value| one["name"] == wanted["name"] && one["in"] == wanted["in"];
            items(&route["parameters"]).iter().find(is_it).cloned().unwrap_or_default()
        };
        for parameter in items(&old["parameters"]) {
            let place = format!("{place} ?{}", text(&parameter["name"]));
            let heir = find(new, parameter);
            if self.require(heir.is_object(), &place, "has gone") {
                self.schema(&parameter["schema"], &heir["schema"], Writer::Client, &place);
            }
        }
        for parameter in items(&new["parameters"]) {
            let place = format!("{place} ?{}", text(&parameter["name"]));
            self.no_more_required(&find(old, parameter), parameter, &place);
        }

        let (old_body, new_body) = (&old["requestBody"], &new["requestBody"]);
        self.no_more_required(old_body, new_body, &format!("{place} body"));
        self.content(old_body, new_body, Writer::Client, &format!("{place} body"));
        for (status, response) in members(&old["responses"]) {
            let (heir, place) = (&new["responses"][status], format!("{place} {status}"));
            if self.require(heir.is_object(), &place, "has gone") {
                self.content(response, heir, Writer::Server, &place);
            }
        }
    }

    fn no_more_required(&mut self, old: &Value, new: &Value, place: &str) {
        self.require(old["required"] == true || new["required"] != true, place, "is now required");
    }

    fn content(&mut self, old: &Value, new: &Value, writer: Writer, place: &str) {
        for (media, content) in members(&old["content"]) {
            let heir = &new["content"][media];
            if self.require(heir.is_object(), place, &format!("is no longer {media}"))
                && content["schema"].is_object()
            {
                self.schema(&content["schema"], &heir["schema"], writer, place);
            }
        }
    }
}

#[tokio::test]
async fn nothing_released_has_gone_or_changed_shape() {
    let server = Server::start().await;
    for name in ["openapi.json", "socket.schema.json"] {
        let now = server.get(&format!("/{name}")).await;
        for release in RELEASES {
            let breaks = breaks(&release.json(name), &now);
            assert!(breaks.is_empty(), "{name} of {release:?}:\n{}", breaks.join("\n"));
        }
    }
}

/// What it would break to make that change to the first release's OpenAPI document.
fn breaks_after(change: impl FnOnce(&mut Value)) -> Vec<String> {
    let then = RELEASES[0].json("openapi.json");
    let mut now = then.clone();
    change(&mut now);
    breaks(&then, &now)
}

#[test]
fn the_comparison_notices_each_kind_of_break() {
    let types = |path: &str| format!("/components/schemas/{path}");
    let route = |path: &str| format!("/paths/~1{path}");
    let page = json!({"in": "query", "name": "page", "required": true});
    // Null removes.
    for (parent, key, value, complaint) in [
        (types("Moved/properties"), "wall", json!(null), "(moved).wall has gone"),
        (types("Wall/properties/from/items"), "type", json!("string"), "[] is no longer integer"),
        (types("Session/properties/token"), "type", json!(["string", "null"]), "may now be null"),
        (types("Session"), "required", json!(["player"]), "200.token may now be missing"),
        (types("ServerMessage/oneOf"), "0", json!(null), "(your_games) is no longer object"),
        (types("ClientMessage/oneOf"), "1", json!(null), "(cancel_lobby) is no longer object"),
        (types("Reason/enum"), "0", json!(null), ".reason(caught) is no longer string"),
        (types("Terms"), "required", json!(["role"]), "(create_lobby).role is now required"),
        (types("Deletion"), "required", json!(["why"]), "delete /me body.why is now required"),
        (types("GuestName/properties/name"), "maxLength", json!(8), "has a tighter maxLength"),
        (route("me"), "patch", json!(null), "patch /me has gone"),
        (route("me/delete/responses"), "204", json!(null), "delete /me 204 has gone"),
        (route("games/get/parameters"), "0", json!(null), "get /games ?player has gone"),
        (route("me/get"), "parameters", json!([page]), "get /me ?page is now required"),
        (route("games/get"), "security", json!([{"token": []}]), "asks for other credentials"),
    ] {
        let breaks = breaks_after(|now| match (now.pointer_mut(&parent).unwrap(), value) {
            (Value::Array(items), Value::Null) => drop(items.remove(key.parse().unwrap())),
            (Value::Object(members), Value::Null) => drop(members.remove(key)),
            (parent, value) => parent[key] = value,
        });
        assert!(breaks.iter().any(|found| found.ends_with(complaint)), "{complaint}: {breaks:?}");
    }
}

#[test]
fn the_comparison_lets_additions_through() {
    let breaks = breaks_after(|now| {
        now["servers"][0]["url"] = json!("/api/v1");
        now["paths"]["/houses/{id}"]["delete"] = json!({"responses": {"204": {}}});
        now["paths"]["/games"]["get"]["security"] = json!([{}, {"token": []}]);
        let types = &mut now["components"]["schemas"];
        types["Player"]["description"] = json!("Somebody");
        types["Terms"]["properties"]["theme"] = json!({"type": "string"});
        types["Reason"]["enum"].as_array_mut().unwrap().push(json!("agreed"));
        for name in ["ClientMessage", "ServerMessage"] {
            let variants = types[name]["oneOf"].as_array_mut().unwrap();
            variants.push(json!({"type": "object", "properties": {"type": {"enum": ["news"]}}}));
            variants.reverse();
            for variant in variants {
                *variant =
                    json!({"allOf": [variant, {"type": "object", "properties": {"ref": {}}}]});
            }
        }
    });
    assert!(breaks.is_empty(), "{breaks:?}");
}
