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
    /// A grid's rows, as faults count them, and clipped to the limit. A room's letter is a capital,
    /// the outside is `.`, and a bad cell is as it was.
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
    /// Why it is not valid.
    pub faults: Vec<Remark>,
    /// Guesses made in reading the file, and likely slips.
    pub notices: Vec<Remark>,
}

/// A room as its file draws it, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DraftRoom {
    /// Empty if it has none.
    pub id: String,
    /// What its author calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    /// Its points, without the bad ones.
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
