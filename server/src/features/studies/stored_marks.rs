//! How a study's marks name spaces in the database.
//!
//! A room's id is one of its author's words, so it can change when the house is hidden or its author
//! leaves. A space's number in the house never changes. So marks are stored with those numbers.

use catchme_protocol::{Spot, StudyPosition};
use catchme_rules::House;

/// Replaces each space's id with its number.
pub fn number_spaces(plan: &House, positions: &mut [StudyPosition]) {
    for name in space_names(positions) {
        if let Some(space) = plan.spaces().find(|&space| plan.space_id(space) == name) {
            *name = space.index().to_string();
        }
    }
}

/// Replaces each space's number with the id that the space has now.
pub fn name_spaces(plan: &House, positions: &mut [StudyPosition]) {
    for name in space_names(positions) {
        let number = name.parse().ok();
        if let Some(space) = plan.spaces().find(|space| Some(space.index()) == number) {
            *name = plan.space_id(space).to_owned();
        }
    }
}

fn space_names(positions: &mut [StudyPosition]) -> impl Iterator<Item = &mut String> {
    let marks = positions.iter_mut().flat_map(|position| &mut position.marks);
    let spots = marks.flat_map(|mark| [Some(&mut mark.at), mark.to.as_mut()]).flatten();
    spots.filter_map(|spot| match spot {
        Spot::Space(name) => Some(name),
        Spot::Wall(_) => None,
    })
}
