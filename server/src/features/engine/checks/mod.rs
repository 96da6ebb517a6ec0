//! What the core makes sure of before it uses a worker's answer: that it is legal, and fits the
//! question. Whether a verdict is true cannot be told without doing the search again.

#[cfg(test)]
mod tests;

use catchme_protocol::{Analysis, Mistake, Note, Report, Review, Role, WallId};
use catchme_rules::{House, Position};

use super::jobs::{
    Analyse, ChooseMove, Deal, Generate, Generated, ProveGame, ReportOn, ReviewGame, Search,
};
use crate::cluster::job_wire::own_space_id;

pub trait Checked: Search {
    /// The answer as the core would have given it, or `None` if it is wrong.
    fn accept(&self, answer: Self::Answer) -> Option<Self::Answer>;
}

impl Checked for ChooseMove {
    fn accept(&self, wall: Option<WallId>) -> Option<Option<WallId>> {
        let position = Position::after(&self.house, &self.moves).ok()?;
        position.play(&self.house, wall?).ok().map(|_| wall)
    }
}

impl Checked for Generate {
    fn accept(&self, made: Generated) -> Option<Generated> {
        let opens_as_asked = match self.kind.head_start {
            true => is_head_start(&made.plan, &made.opening),
            false => made.opening.is_empty(),
        };
        (opens_as_asked && self.size().walls().contains(&made.plan.walls().len())).then_some(made)
    }
}

impl Checked for Deal {
    fn accept(&self, found: Self::Answer) -> Option<Self::Answer> {
        found.iter().all(|opening| is_head_start(&self.house, opening)).then_some(found)
    }
}

impl Checked for Analyse {
    fn accept(&self, analysis: Analysis) -> Option<Analysis> {
        let position = Position::after(&self.house, &self.moves).ok()?;
        is_analysis_of(&self.house, &position, &analysis).then_some(analysis)
    }
}

impl Checked for ReportOn {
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

impl Checked for ProveGame {
    fn accept(&self, lesson: Review) -> Option<Review> {
        self.0.accept(lesson)
    }
}

impl Checked for ReviewGame {
    fn accept(&self, mut lesson: Review) -> Option<Review> {
        let causes = lesson.notes.iter_mut().flat_map(|note| &mut note.cause);
        for id in causes.flat_map(|cause| &mut cause.spaces) {
            *id = own_space_id(&self.house, id)?.to_owned();
        }
        let mut positions = vec![Position::start()];
        for &wall in &self.moves {
            positions.push(positions.last()?.play(&self.house, wall).ok()?);
        }
        Replay { game: self, positions }.fits(&lesson).then_some(lesson)
    }
}

/// A game, with its start and the position after each move.
struct Replay<'a> {
    game: &'a ReviewGame,
    positions: Vec<Position>,
}

impl Replay<'_> {
    fn fits(&self, lesson: &Review) -> bool {
        let (house, positions) = (&self.game.house, &self.positions);
        let (mut analyses, mut tries) =
            (positions.iter().zip(&lesson.positions), positions.iter().zip(&lesson.tries));
        let own_moves = |role| {
            let plies = self.game.opening..self.game.moves.len();
            plies.filter(|&ply| Role::to_move_after(ply) == role).count()
        };
        [lesson.positions.len(), lesson.tries.len()] == [positions.len(); 2]
            && analyses.all(|(position, analysis)| is_analysis_of(house, position, analysis))
            && tries.all(|(at, tries)| tries.iter().all(|it| at.play(house, it.wall).is_ok()))
            && lesson.mistakes.is_sorted_by(|one, next| one.ply < next.ply)
            && lesson.mistakes.iter().all(|mistake| self.fits_mistake(mistake))
            && lesson.notes.is_sorted_by(|one, next| one.ply < next.ply)
            && lesson.notes.iter().all(|note| self.fits_note(note))
            && Role::BOTH.iter().all(|&it| lesson.summary[it].moves as usize == own_moves(it))
            && (!lesson.proving || house.walls().len() <= Review::PROVED_WALLS)
    }

    fn fits_mistake(&self, mistake: &Mistake) -> bool {
        self.index(mistake.ply, mistake.role).is_some_and(|index| {
            mistake.wall == self.game.moves[index]
                && is_line(&self.game.house, &self.positions[index], &mistake.better)
        })
    }

    fn fits_note(&self, note: &Note) -> bool {
        let house = &self.game.house;
        self.index(note.ply, note.role).is_some_and(|index| {
            note.better.iter().all(|&wall| self.positions[index].play(house, wall).is_ok())
                && note.cause.iter().all(|it| is_line(house, &self.positions[index + 1], &it.line))
        })
    }

    /// The place of that ply among the moves, if `role` made it after the opening.
    fn index(&self, ply: u32, role: Role) -> Option<usize> {
        let index = (ply as usize).checked_sub(1)?;
        let is_own = (self.game.opening..self.game.moves.len()).contains(&index);
        (is_own && Role::to_move_after(index) == role).then_some(index)
    }
}

fn is_analysis_of(house: &House, position: &Position, analysis: &Analysis) -> bool {
    let follows_from_the_walls = match (position.ending(house), position.turn(house)) {
        (_, Some(mover)) => {
            (analysis.winner == mover) == analysis.moves.iter().any(|it| it.winner == mover)
        }
        (ending, None) => ending.is_some_and(|it| it.winner() == analysis.winner),
    };
    analysis.moves.iter().map(|verdict| verdict.wall).eq(position.legal(house))
        && is_line(house, position, &analysis.line)
        && follows_from_the_walls
}

fn is_line(house: &House, from: &Position, line: &[WallId]) -> bool {
    line.iter().try_fold(*from, |position, &wall| position.play(house, wall)).is_ok()
}

/// A head start leaves the Gangster to move.
fn is_head_start(house: &House, opening: &[WallId]) -> bool {
    let mover = Position::after(house, opening).ok().and_then(|position| position.turn(house));
    !opening.is_empty() && mover == Some(Role::Gangster)
}
