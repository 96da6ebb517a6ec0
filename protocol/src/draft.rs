//! A house file as the server read it, for an editor.

use catchme_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{House, Remark};

/// All that could be read of a house file, valid or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Draft {
    /// The decoded file. Empty if it is not text.
    pub text: String,
    /// The file's own title, or else the name that was sent with it, or else nothing.
    pub name: String,
    /// The cells of a letter grid, row by row, cut off at the largest size that a grid may have. A
    /// fault's `row` and `column` count in these, from 1. A room's letter is a capital, the outside
    /// is `.`, and a bad cell keeps its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cells: Option<Vec<Vec<String>>>,
    /// What could be read of a JSON house's rooms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rooms: Option<Vec<DraftRoom>>,
    /// The house, if it is valid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub house: Option<House>,
    /// Why the file is not a valid house. Empty if it is one.
    pub faults: Vec<Remark>,
    /// Guesses made in reading the file, and likely slips.
    pub notices: Vec<Remark>,
}

/// A room as its file draws it, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DraftRoom {
    /// The room's id. Empty if the file gives none.
    pub id: String,
    /// What its author calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    /// The room's corners, without those that could not be read.
    pub outline: Vec<[i32; 2]>,
}

impl From<rules::Draft> for Draft {
    fn from(draft: rules::Draft) -> Draft {
        let room = |rules::Room { id, name, outline, .. }| DraftRoom { id, name, outline };
        let faults = draft.house.as_ref().err().into_iter().flat_map(|refusal| &refusal.faults);
        Draft {
            faults: faults.map(Remark::fault).collect(),
            text: draft.text,
            name: draft.name,
            cells: draft.cells,
            rooms: draft.rooms.map(|rooms| rooms.into_iter().map(room).collect()),
            house: draft.house.ok().map(|house| House::new("", &house)),
            notices: draft.notices.iter().map(Remark::notice).collect(),
        }
    }
}
