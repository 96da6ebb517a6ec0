//! What the engine is asked. Each job is plain data: it holds all that it needs, and touches
//! nothing else. Its time starts when it runs, so waiting for a worker costs no search time.

use std::time::Duration;

use catchme_engine::{self as engine, Level, Limits, Size};
use catchme_protocol::{Analysis, HouseSize, Mistake, Report, Review, Verdict, WallId};
use catchme_rules::{House, IllegalLine, Position};

use crate::base::workers::Job;

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;
/// Leaves the rest of a second for storage and the network.
const STUDY: Duration = Duration::from_millis(900);
const REPORT: Duration = Duration::from_secs(3);

/// The limits of a search on a worker, which start now.
pub fn within(time: Duration) -> Limits {
    Limits { memory_bytes: MEMORY_BYTES, ..Limits::within(time) }
}

pub struct ChooseMove {
    pub house: House,
    pub position: Position,
    pub level: Level,
    pub seed: u64,
    pub time: Duration,
}

impl Job for ChooseMove {
    type Answer = Option<WallId>;

    fn run(self) -> Option<WallId> {
        engine::choose(&self.house, &self.position, self.level, self.seed, &within(self.time))
    }
}

pub struct Generate {
    pub size: HouseSize,
    pub seed: u64,
}

impl Job for Generate {
    type Answer = House;

    fn run(self) -> House {
        let size = match self.size {
            HouseSize::Small => Size::Small,
            HouseSize::Medium => Size::Medium,
            HouseSize::Large => Size::Large,
        };
        engine::generate(size, self.seed)
    }
}

pub struct ReviewGame {
    pub house: House,
    pub moves: Vec<WallId>,
}

impl Job for ReviewGame {
    type Answer = Result<Review, IllegalLine>;

    fn run(self) -> Self::Answer {
        let review = engine::review(&self.house, &self.moves, &within(STUDY))?;
        let mistake = |made: engine::Mistake| Mistake {
            ply: made.ply as u32,
            role: made.role,
            wall: made.wall,
            better: made.better,
            exact: made.exact,
        };
        Ok(Review {
            positions: review.positions.into_iter().map(to_wire).collect(),
            mistakes: review.mistakes.into_iter().map(mistake).collect(),
        })
    }
}

pub struct Analyse {
    pub house: House,
    pub position: Position,
}

impl Job for Analyse {
    type Answer = Analysis;

    fn run(self) -> Analysis {
        to_wire(engine::analyse(&self.house, &self.position, &within(STUDY)))
    }
}

pub struct ReportOn(pub House);

impl Job for ReportOn {
    type Answer = Report;

    fn run(self) -> Report {
        let report = engine::report(&self.0, &within(REPORT));
        Report {
            winner: report.winner,
            gangster_share: f64::from(report.gangster_wins) / f64::from(report.games.max(1)),
            games: report.games,
            typical_plies: report.typical_plies,
            odd_spaces: report.odd_spaces,
            gangster_can_win: report.gangster_can_win,
        }
    }
}

fn to_wire(analysis: engine::Analysis) -> Analysis {
    let verdict = |v: engine::Verdict| Verdict {
        wall: v.wall,
        winner: v.winner,
        exact: v.exact,
        plies: v.plies,
    };
    Analysis {
        winner: analysis.winner,
        exact: analysis.exact,
        plies: analysis.plies,
        moves: analysis.moves.into_iter().map(verdict).collect(),
        line: analysis.line,
    }
}
