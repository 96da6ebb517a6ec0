//! What the core makes sure of before it uses a worker's answer: that it is legal, and fits the
//! question. Whether a verdict is true cannot be told without doing the search again.

#[cfg(test)]
mod tests;

use catchme_protocol::{Analysis, Mistake, Note, Report, Review, Role, WallId};
use catchme_rules::{House, Position};

use super::house_wire::original_space_id;
use super::jobs::{
    AnalysePosition, ChooseMove, FindHeadStart, GenerateHouse, GeneratedHouse, ProveGame,
    ReportOnHouse, ReviewGame, Search,
};

/// A job whose answer from a worker can be checked.
pub trait CheckedSearch: Search {
    /// Returns a worker's answer as the core would have given it, or `None` if the answer is wrong.
    fn accept(&self, answer: Self::Answer) -> Option<Self::Answer>;
}

impl CheckedSearch for ChooseMove {
    fn accept(&self, wall: Option<WallId>) -> Option<Option<WallId>> {
        let position = Position::after(&self.house, &self.moves).ok()?;
        let is_legal = position.play(&self.house, wall?).is_ok();
        is_legal.then_some(wall)
    }
}

impl CheckedSearch for GenerateHouse {
    fn accept(&self, generated: GeneratedHouse) -> Option<GeneratedHouse> {
        let opens_as_asked = if self.kind.head_start {
            is_head_start(&generated.plan, &generated.opening)
        } else {
            generated.opening.is_empty()
        };
        let has_right_size = self.size().walls().contains(&generated.plan.walls().len());
        (opens_as_asked && has_right_size).then_some(generated)
    }
}

impl CheckedSearch for FindHeadStart {
    fn accept(&self, found: Self::Answer) -> Option<Self::Answer> {
        match &found {
            Some(opening) if !is_head_start(&self.house, opening) => None,
            _ => Some(found),
        }
    }
}

impl CheckedSearch for AnalysePosition {
    fn accept(&self, analysis: Analysis) -> Option<Analysis> {
        let position = Position::after(&self.house, &self.moves).ok()?;
        is_analysis_of(&self.house, &position, &analysis).then_some(analysis)
    }
}

impl CheckedSearch for ReportOnHouse {
    fn accept(&self, report: Report) -> Option<Report> {
        let house = &self.house;
        let odd_spaces = house.spaces().filter(|&space| house.walls_of(space).len() % 2 == 1);
        let is_hopeless = report.winner == Some(Role::Sheriff) && report.gangster_share == 0.0;
        let fits = report.odd_spaces as usize == odd_spaces.count()
            && report.typical_plies as usize <= house.walls().len()
            && (0.0..=1.0).contains(&report.gangster_share)
            && (report.gangster_can_win || is_hopeless);
        fits.then_some(report)
    }
}

impl CheckedSearch for ProveGame {
    fn accept(&self, review: Review) -> Option<Review> {
        self.0.accept(review)
    }
}

impl CheckedSearch for ReviewGame {
    fn accept(&self, mut review: Review) -> Option<Review> {
        // The worker saw a nameless copy of the house, whose spaces may have other ids.
        let causes = review.notes.iter_mut().flat_map(|note| &mut note.cause);
        for id in causes.flat_map(|cause| &mut cause.spaces) {
            *id = original_space_id(&self.house, id)?.to_owned();
        }
        let mut positions = vec![Position::start()];
        for &wall in &self.moves {
            positions.push(positions.last()?.play(&self.house, wall).ok()?);
        }
        Replay { game: self, positions }.fits(&review).then_some(review)
    }
}

/// A game, with its start and the position after each move.
struct Replay<'a> {
    game: &'a ReviewGame,
    positions: Vec<Position>,
}

impl Replay<'_> {
    fn fits(&self, review: &Review) -> bool {
        let can_be_proved = self.game.house.walls().len() <= Review::PROVED_WALLS;
        let counts_own_moves =
            |role: Role| review.summary[role].moves as usize == self.moves_by(role);
        self.fits_positions(review)
            && review.mistakes.is_sorted_by(|one, next| one.ply < next.ply)
            && review.mistakes.iter().all(|mistake| self.fits_mistake(mistake))
            && review.notes.is_sorted_by(|one, next| one.ply < next.ply)
            && review.notes.iter().all(|note| self.fits_note(note))
            && Role::BOTH.into_iter().all(counts_own_moves)
            && (can_be_proved || !review.proving)
    }

    /// Whether the review has an analysis of each position, and only legal tries in each.
    fn fits_positions(&self, review: &Review) -> bool {
        let house = &self.game.house;
        let count = self.positions.len();
        if review.positions.len() != count || review.tries.len() != count {
            return false;
        }
        self.positions.iter().enumerate().all(|(index, position)| {
            is_analysis_of(house, position, &review.positions[index])
                && review.tries[index].iter().all(|tried| position.play(house, tried.wall).is_ok())
        })
    }

    fn fits_mistake(&self, mistake: &Mistake) -> bool {
        let Some(index) = self.move_index(mistake.ply, mistake.role) else { return false };
        mistake.wall == self.game.moves[index]
            && is_legal_line(&self.game.house, &self.positions[index], &mistake.better)
    }

    fn fits_note(&self, note: &Note) -> bool {
        let Some(index) = self.move_index(note.ply, note.role) else { return false };
        let house = &self.game.house;
        let before = &self.positions[index];
        let after = &self.positions[index + 1];
        note.better.iter().all(|&wall| before.play(house, wall).is_ok())
            && note.cause.iter().all(|cause| is_legal_line(house, after, &cause.line))
    }

    /// How many moves `role` made after the opening.
    fn moves_by(&self, role: Role) -> usize {
        let indexes = self.game.opening..self.game.moves.len();
        indexes.filter(|&index| Role::to_move_after(index) == role).count()
    }

    /// Where a ply, which counts from 1, is in the game's moves. `None` unless `role` made that
    /// move after the opening.
    fn move_index(&self, ply: u32, role: Role) -> Option<usize> {
        let index = (ply as usize).checked_sub(1)?;
        let is_after_opening = (self.game.opening..self.game.moves.len()).contains(&index);
        (is_after_opening && Role::to_move_after(index) == role).then_some(index)
    }
}

/// Whether the analysis has a verdict on each legal wall, a legal line, and the winner that follows
/// from those verdicts.
fn is_analysis_of(house: &House, position: &Position, analysis: &Analysis) -> bool {
    let has_right_winner = match position.turn(house) {
        Some(mover) => {
            let mover_can_win = analysis.moves.iter().any(|verdict| verdict.winner == mover);
            mover_can_win == (analysis.winner == mover)
        }
        None => position.ending(house).is_some_and(|ending| ending.winner() == analysis.winner),
    };
    analysis.moves.iter().map(|verdict| verdict.wall).eq(position.legal(house))
        && is_legal_line(house, position, &analysis.line)
        && has_right_winner
}

fn is_legal_line(house: &House, from: &Position, line: &[WallId]) -> bool {
    line.iter().try_fold(*from, |position, &wall| position.play(house, wall)).is_ok()
}

/// A head start has moves, is legal, and leaves the Gangster to move.
fn is_head_start(house: &House, opening: &[WallId]) -> bool {
    let Ok(position) = Position::after(house, opening) else { return false };
    !opening.is_empty() && position.turn(house) == Some(Role::Gangster)
}
