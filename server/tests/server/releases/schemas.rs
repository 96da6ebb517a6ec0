//! Compares two JSON Schemas by what they allow, however each is written.

use super::*;

/// Who writes the value. A client must be asked for no more, and the server must give no less.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    Client,
    Server,
}

/// A released document, today's, and what has been broken between them.
pub struct Comparison<'a> {
    pub then: &'a Value,
    pub now: &'a Value,
    pub breaks: Vec<String>,
}

impl Comparison<'_> {
    pub fn require(&mut self, holds: bool, place: &str, complaint: &str) -> bool {
        self.breaks.extend((!holds).then(|| format!("{place} {complaint}")));
        holds
    }

    pub fn schema(&mut self, old: &Value, new: &Value, writer: Writer, place: &str) {
        let (old, new) = (forms(self.then, old), forms(self.now, new));
        for form in &old {
            let tag = tag(self.then, form);
            let place = tag.as_ref().map_or(place.to_owned(), |tag| format!("{place}({tag})"));
            let heir = new.iter().find(|heir| {
                let new_tag = self::tag(self.now, heir);
                // A listed value may become any string, and the server may list what it sends.
                let is_loose = heir["type"] != "object"
                    && (new_tag.is_none() || tag.is_none() && writer == Writer::Server);
                heir["type"] == form["type"] && (new_tag == tag || is_loose)
            });
            match heir {
                Some(heir) => self.form(form, heir, writer, &place),
                None => self.breaks.push(format!("{place} is no longer {}", kind(form))),
            }
        }
        for form in new.iter().filter(|_| writer == Writer::Server) {
            let is_known = old.iter().any(|known| known["type"] == form["type"]);
            self.require(is_known, place, &format!("may now be {}", kind(form)));
        }
    }

    fn form(&mut self, old: &Value, new: &Value, writer: Writer, place: &str) {
        self.require(old["format"] == new["format"], place, "has another format");
        for (name, field) in members(&old["properties"]) {
            let (heir, place) = (&new["properties"][name], format!("{place}.{name}"));
            if self.require(!heir.is_null(), &place, "has gone") {
                self.schema(field, heir, writer, &place);
            }
        }
        if old["items"].is_object() {
            self.schema(&old["items"], &new["items"], writer, &format!("{place}[]"));
        }
        let (fewer, more, complaint) = match writer {
            Writer::Client => (new, old, "is now required"),
            Writer::Server => (old, new, "may now be missing"),
        };
        for name in items(&fewer["required"]) {
            let place = format!("{place}.{}", text(name));
            self.require(items(&more["required"]).contains(name), &place, complaint);
        }
        if writer == Writer::Client {
            for (bound, limit) in members(new) {
                let (was, is) = (old[bound].as_f64(), limit.as_f64());
                let is_tighter = bound.starts_with("min") && was.is_none_or(|_| is > was)
                    || bound.starts_with("max") && was.is_none_or(|_| is < was);
                self.require(!is_tighter, place, &format!("has a tighter {bound}"));
            }
        }
    }
}

fn kind(form: &Value) -> &str {
    form["type"].as_str().unwrap_or("anything")
}

/// What tells a form from its fellows: an enum's value, a message's `type`, or an item's `kind`.
fn tag(document: &Value, form: &Value) -> Option<String> {
    let fields = ["type", "kind"].into_iter().filter_map(|name| form["properties"].get(name));
    let fixed = fields.map(|field| forms(document, field)).find(|values| values.len() == 1);
    fixed.as_ref().map_or(form, |values| &values[0])["const"].as_str().map(str::to_owned)
}

/// The alternatives that a schema allows, each with one type and no references or combinators.
fn forms(document: &Value, schema: &Value) -> Vec<Value> {
    let mut found = vec![json!({})];
    let mut combine = |choices: Vec<Value>| {
        let pairs = found.iter().flat_map(|form| choices.iter().map(move |choice| (form, choice)));
        found = pairs.map(|(form, choice)| merged(form, choice)).collect();
    };
    for (keyword, value) in members(schema) {
        let each = items(value).iter();
        match keyword.as_str() {
            "$ref" => combine(forms(document, document.pointer(&text(value)[1..]).unwrap())),
            "allOf" => each.for_each(|part| combine(forms(document, part))),
            "oneOf" | "anyOf" => combine(each.flat_map(|one| forms(document, one)).collect()),
            "enum" => combine(each.map(|one| json!({"const": one})).collect()),
            "type" if value.is_array() => combine(each.map(|one| json!({"type": one})).collect()),
            _ => combine(vec![json!({keyword: value})]),
        }
    }
    // A format says nothing about null.
    let plain = |form: Value| if form["type"] == "null" { json!({"type": "null"}) } else { form };
    found.into_iter().map(plain).collect()
}

fn merged(form: &Value, other: &Value) -> Value {
    let mut form = form.clone();
    for (keyword, value) in members(other) {
        match (keyword.as_str(), &mut form[keyword]) {
            ("properties", Value::Object(own)) => own.extend(value.as_object().unwrap().clone()),
            ("required", Value::Array(own)) => own.extend_from_slice(items(value)),
            (_, own) => *own = value.clone(),
        }
    }
    form
}
