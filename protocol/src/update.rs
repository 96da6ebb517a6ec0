//! What a socket is told of the API's answers that it watches.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::Problem;

/// What `GET` of a watched path answers now. It has at most one field beside `path`. With none, the
/// answer has changed but is too large for a socket, so read it over HTTP.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Update {
    /// The path, as `watch_paths` spelled it.
    pub path: String,
    /// The whole answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
    /// The contacts or pupils that have changed. Each one's fields replace those of the row with the
    /// same `player.id`. A pupil who has no row yet is new.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Value>,
    /// Stands for a whole set of homework. Read the set over HTTP, unless your copy has this `digest`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Why the request is refused. The path stays watched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
}
