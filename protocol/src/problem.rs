//! Errors and notices. Each has a stable code, an English sentence, and the values that a client
//! needs to say the same in another language.

use catchme_rules::{Fault, IllegalLine, IllegalMove, Notice, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::Catalog;

/// Why a request was refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// Stable, and listed in the protocol's manual.
    pub code: String,
    /// The cause, in English.
    pub message: String,
    /// The values and places that the message names.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    #[schema(value_type = HashMap<String, Value>)]
    pub details: Map<String, Value>,
}

impl Problem {
    /// A problem with the English sentence for `code`. `details` is a JSON object of the values
    /// that the sentence names, or null for none.
    pub fn new(code: &str, details: Value) -> Problem {
        let details = if let Value::Object(details) = details { details } else { Map::new() };
        let mut problem = Problem { code: code.to_owned(), message: code.to_owned(), details };
        problem.message = Catalog::english().problem(&problem);
        problem
    }

    /// The faults of a refused house, or nothing.
    pub fn faults(&self) -> Vec<Remark> {
        let faults = self.details.get("faults").cloned().unwrap_or_default();
        serde_json::from_value(faults).unwrap_or_default()
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let faults: Vec<Remark> = refusal.faults.iter().map(Remark::fault).collect();
        Problem::new("bad_house", json!({"faults": faults}))
    }
}

impl From<IllegalLine> for Problem {
    fn from(IllegalLine { ply, wall, why }: IllegalLine) -> Self {
        let why = match why {
            IllegalMove::GameOver => "game_over",
            IllegalMove::NoSuchWall => "no_such_wall",
            IllegalMove::Used => "used",
            IllegalMove::OutOfReach => "out_of_reach",
        };
        Problem::new("illegal_move", json!({"ply": ply, "wall": wall, "why": why}))
    }
}

/// A fault in a house file, or a notice about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Remark {
    /// Stable, and listed in the manual of house files.
    pub code: String,
    /// The cause and its place, in English.
    pub message: String,
    /// The values that the message names, such as `row` and `column`, or `room` and `at`.
    #[serde(flatten)]
    #[schema(value_type = HashMap<String, Value>)]
    pub details: Map<String, Value>,
}

impl Remark {
    pub(crate) fn fault(fault: &Fault) -> Remark {
        let mut tagged = json!(fault);
        if let Fault::BadJson { cause, .. } = fault {
            tagged["why"] = json!(syntax_code(cause));
        }
        Remark::worded(tagged)
    }

    pub(crate) fn notice(notice: &Notice) -> Remark {
        Remark::worded(json!(notice))
    }

    /// Makes a remark of a JSON object that has its `code` and its details, by adding the English
    /// sentence.
    pub(crate) fn worded(mut tagged: Value) -> Remark {
        tagged["message"] = tagged["code"].clone();
        let mut remark: Remark = serde_json::from_value(tagged).expect("tagged by its code");
        remark.message = Catalog::english().remark(&remark);
        remark
    }
}

/// Turns the JSON parser's English message into a code that a translation can choose its wording
/// by. The first match counts, so "expected `:`" comes before "expected".
fn syntax_code(cause: &str) -> &'static str {
    let codes = [
        ("EOF", "cut_short"),
        ("expected `:`", "colon"),
        ("expected `,`", "comma"),
        ("trailing comma", "extra_comma"),
        ("trailing characters", "extra_text"),
        ("key must", "key"),
        ("expected", "value"),
        ("number", "number"),
        ("control character", "open_text"),
        ("escape", "escape"),
        ("recursion", "too_deep"),
    ];
    let found =
        codes.into_iter().find(|(words, _)| format!(" {cause}").contains(&format!(" {words}")));
    found.map_or("other", |(_, code)| code)
}
