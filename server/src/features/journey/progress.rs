//! The rules of stars, of a try at a stop's steps, and of which stop comes next.

use catchme_protocol::{JourneyProgress, Stop, StopTry};
use sqlx_macros::FromRow;

use super::stops::{self, StopPlan};

pub const MOST_STARS: u32 = 3;
pub const FEWEST_STARS: u32 = 1;

/// Three stars for no mistake, two for one, and one for more.
pub fn stars_for(mistakes: u32) -> u32 {
    MOST_STARS.saturating_sub(mistakes).max(FEWEST_STARS)
}

#[derive(FromRow)]
pub struct FinishedStop {
    pub stop: String,
    pub stars: u32,
    pub finished_at: i64,
}

/// One player's finished stops.
#[derive(Default)]
pub struct Progress {
    pub finished: Vec<FinishedStop>,
}

impl Progress {
    fn find(&self, plan: &StopPlan) -> Option<&FinishedStop> {
        self.finished.iter().find(|finished| finished.stop == plan.id)
    }

    pub fn stop(&self, plan: &StopPlan) -> Stop {
        Stop {
            id: plan.id.clone(),
            number: plan.index as u32 + 1,
            kind: plan.kind,
            house_id: plan.house.clone(),
            game: plan.game.clone(),
            stars: self.find(plan).map_or(0, |finished| finished.stars),
        }
    }

    /// Goes on from the stop that was finished last, so a player who skips ahead is not sent back.
    pub fn next(&self) -> Option<&'static StopPlan> {
        let finished = stops::all().iter().filter_map(|plan| Some((plan, self.find(plan)?)));
        match finished.max_by_key(|(_, finished)| finished.finished_at) {
            Some((last, _)) => self.next_after(last),
            None => stops::all().first(),
        }
    }

    /// The first unfinished stop after this one, going round to the start.
    pub fn next_after(&self, plan: &StopPlan) -> Option<&'static StopPlan> {
        let (earlier, later) = (&stops::all()[..plan.index], &stops::all()[plan.index + 1..]);
        later.iter().chain(earlier).find(|other| self.find(other).is_none())
    }

    pub fn sums(&self) -> JourneyProgress {
        let total = stops::all().len() as u32;
        JourneyProgress {
            stars: self.finished.iter().map(|finished| finished.stars).sum(),
            most_stars: MOST_STARS * total,
            finished: self.finished.len() as u32,
            total,
            next: self.next().map(|plan| self.stop(plan)),
        }
    }
}

/// A player's try at the steps of one stop. It lasts until all are solved, so a reload forgets no mistake.
#[derive(Clone, Default, PartialEq)]
pub struct Try {
    /// One bit for each solved step.
    pub solved: u32,
    pub mistakes: u32,
    pub last_mistake: Option<String>,
}

/// What an answer to a step came to.
pub enum Outcome {
    /// It was right, and there are more moves to make.
    GoesOn,
    Solved,
    /// It was wrong. The text is the same for the same answer.
    Mistake(String),
}

impl Try {
    fn has_solved(&self, step: usize) -> bool {
        self.solved & (1 << step) != 0
    }

    /// The stars that it has earned, once all the stop's `steps` are solved.
    pub fn stars(&self, steps: usize) -> Option<u32> {
        let is_complete = steps > 0 && (0..steps).all(|step| self.has_solved(step));
        is_complete.then(|| stars_for(self.mistakes))
    }

    /// The try after an answer. Answering the first step of a complete try begins a new one.
    pub fn after(self, steps: usize, step: usize, outcome: Outcome) -> Try {
        let begins_anew = step == 0 && self.stars(steps).is_some();
        let mut next = if begins_anew { Try::default() } else { self };
        if next.has_solved(step) {
            return next;
        }
        match outcome {
            Outcome::GoesOn => {}
            Outcome::Solved => next.solved |= 1 << step,
            Outcome::Mistake(answer) => {
                if next.last_mistake.as_ref() != Some(&answer) {
                    next.mistakes = next.mistakes.saturating_add(1);
                    next.last_mistake = Some(answer);
                }
            }
        }
        next
    }

    pub fn to_wire(&self, steps: usize) -> StopTry {
        StopTry {
            solved: (0..steps).map(|step| self.has_solved(step)).collect(),
            mistakes: self.mistakes,
            stars: self.stars(steps),
        }
    }
}
