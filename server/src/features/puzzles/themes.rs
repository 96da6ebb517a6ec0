//! The ideas that a solution turns on.

use std::collections::HashSet;

use catchme_engine::Solution;
use catchme_protocol::Theme;
use catchme_rules::{House, Position, Role, Space};

/// A puzzle's themes. `line` is best play from the puzzle's position to the end.
pub fn themes(house: &House, line: &[(Position, Solution)]) -> Vec<Theme> {
    let [(start, _), (next, _), ..] = line else { return Vec::new() };
    let solver = Role::to_move_after(start.plies());
    // Where the winning move goes, and where else the solver could have gone.
    let target = next.at(solver);
    let options = safe_destinations(house, start);
    let gangster = start.at(Role::Gangster);
    let walls_left = |space| exits(house, start, space).count();
    let positions = || line.iter().map(|(position, _)| position);
    let applies = |theme: &Theme| match theme {
        Theme::Outside => target == Space::OUTSIDE,
        Theme::TightRoom => options.iter().any(|&other| walls_left(other) > walls_left(target)),
        Theme::Chase => solver == Role::Sheriff && target == gangster,
        Theme::KeepAway => {
            solver == Role::Sheriff && target != gangster && options.contains(&gangster)
        }
        Theme::ForcedLine => {
            let mut defenders_turns = positions().skip(1).step_by(2);
            defenders_turns.all(|position| safe_destinations(house, position).len() <= 1)
        }
        Theme::Cut => {
            let mut before_last_two = positions().rev().skip(2);
            !is_cut(house, start) && before_last_two.any(|position| is_cut(house, position))
        }
        _ => false,
    };
    Theme::ALL.iter().copied().filter(applies).collect()
}

/// The space beyond each of a space's unused walls.
fn exits(house: &House, position: &Position, from: Space) -> impl Iterator<Item = Space> {
    let unused = house.walls_of(from).iter().filter(|&&wall| !position.is_used(wall));
    unused.filter_map(move |&wall| house.wall(wall)?.beyond(from))
}

/// Where the player to move can go without being caught there and then.
fn safe_destinations(house: &House, position: &Position) -> HashSet<Space> {
    let Some(mover) = position.turn(house) else { return HashSet::new() };
    let is_safe = |to: &Space| mover == Role::Sheriff || *to != position.at(Role::Sheriff);
    exits(house, position, position.at(mover)).filter(is_safe).collect()
}

/// Whether no way through unused walls joins the players.
fn is_cut(house: &House, position: &Position) -> bool {
    let mut to_visit = vec![position.at(Role::Gangster)];
    let mut reached: HashSet<Space> = to_visit.iter().copied().collect();
    while let Some(space) = to_visit.pop() {
        to_visit.extend(exits(house, position, space).filter(|&next| reached.insert(next)));
    }
    !reached.contains(&position.at(Role::Sheriff))
}

#[cfg(test)]
mod tests {
    use catchme_rules::WallId;

    use super::*;
    use crate::base::pools::Job;
    use crate::features::puzzles::jobs::SolveLine;

    #[test]
    fn the_classic_game_is_won_by_keeping_away() {
        let house = catchme_houses::get("five-rooms").unwrap();
        let position =
            Position::after(house, &[1, 4, 8, 5, 13, 10, 11, 14, 6].map(WallId)).unwrap();
        let found = themes(house, &SolveLine { house: house.clone(), position }.run());
        assert!(found.contains(&Theme::KeepAway), "{found:?}");
        assert!(!found.contains(&Theme::Chase) && !found.contains(&Theme::Outside), "{found:?}");
    }
}
