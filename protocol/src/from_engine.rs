//! The engine's answers in their wire forms, for programs that run the engine.

use catchme_engine as engine;
use catchme_rules::House;

use crate::{
    Analysis, ByRole, Cause, CauseKind, Mark, Mistake, Note, Report, Review, Role, Summary, Try,
    Verdict,
};

impl From<engine::Analysis> for Analysis {
    fn from(engine::Analysis { winner, exact, plies, moves, line }: engine::Analysis) -> Analysis {
        let verdict =
            |engine::Verdict { wall, winner, exact, plies }| Verdict { wall, winner, exact, plies };
        Analysis { winner, exact, plies, moves: moves.into_iter().map(verdict).collect(), line }
    }
}

impl From<engine::Mistake> for Mistake {
    fn from(mistake: engine::Mistake) -> Mistake {
        let engine::Mistake { ply, role, wall, better, exact } = mistake;
        Mistake { ply: ply as u32, role, wall, better, exact }
    }
}

impl From<engine::Report> for Report {
    fn from(report: engine::Report) -> Report {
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

impl Review {
    /// The review of a game in `house`, whose first `opening` moves were not its players' own.
    ///
    /// It is marked as `proving` if the engine was cut short in a house small enough for every
    /// review to be proved in the end.
    pub fn from_engine(found: engine::Lesson, house: &House, opening: usize) -> Review {
        let note = |note: engine::Note| {
            let cause = note.cause.map(|it| cause(it, house));
            let role = Role::to_move_after(note.ply - 1);
            Note { ply: note.ply as u32, role, mark: mark(note.mark), better: note.better, cause }
        };
        let one_try = |it: &engine::Try| Try {
            wall: it.wall,
            replies: it.replies,
            keeping: it.keeping,
            trap: it.is_trap,
        };
        let tries = found.tries.iter().map(|all| all.iter().map(one_try).collect()).collect();
        let notes: Vec<_> = found.notes.into_iter().map(note).collect();
        let proving = !found.is_whole && house.walls().len() <= Review::PROVED_WALLS;
        let positions: Vec<_> = found.review.positions.into_iter().map(Analysis::from).collect();
        let mistakes: Vec<_> = found.review.mistakes.into_iter().map(Mistake::from).collect();
        let summary = ByRole::from_fn(|role| summary(&positions, &mistakes, &notes, opening, role));
        let mut review = Review { positions, mistakes, proving, notes, tries, summary };
        review.add_winning_replies();
        review
    }
}

/// Counts what `role` did after the opening.
fn summary(
    positions: &[Analysis],
    mistakes: &[Mistake],
    notes: &[Note],
    opening: usize,
    role: Role,
) -> Summary {
    let plies = opening..positions.len() - 1;
    let own = plies.filter(|&ply| Role::to_move_after(ply) == role);
    let marked = |mark| notes.iter().filter(move |it| it.role == role && it.mark == mark);
    let sprang = |trap: &&Note| mistakes.iter().any(|it| it.ply == trap.ply + 1);
    Summary {
        moves: own.clone().count() as u32,
        winning: own.filter(|&ply| positions[ply].winner == role).count() as u32,
        mistakes: marked(Mark::Mistake).count() as u32,
        only_moves: marked(Mark::OnlyMove).count() as u32,
        traps: marked(Mark::Trap).count() as u32,
        traps_sprung: marked(Mark::Trap).filter(sprang).count() as u32,
        best_tries: marked(Mark::BestTry).count() as u32,
        missed_traps: marked(Mark::MissedTrap).count() as u32,
        gave_up: marked(Mark::GaveUp).count() as u32,
    }
}

fn mark(mark: engine::Mark) -> Mark {
    match mark {
        engine::Mark::Mistake => Mark::Mistake,
        engine::Mark::OnlyMove => Mark::OnlyMove,
        engine::Mark::Trap => Mark::Trap,
        engine::Mark::BestTry => Mark::BestTry,
        engine::Mark::MissedTrap => Mark::MissedTrap,
        engine::Mark::GaveUp => Mark::GaveUp,
    }
}

fn cause(cause: engine::Cause, house: &House) -> Cause {
    let kind = match cause.kind {
        engine::CauseKind::Caught => CauseKind::Caught,
        engine::CauseKind::NoWayOut => CauseKind::NoWayOut,
        engine::CauseKind::OneWayOut => CauseKind::OneWayOut,
        engine::CauseKind::DeadEnds => CauseKind::DeadEnds,
        engine::CauseKind::CutOff => CauseKind::CutOff,
        engine::CauseKind::Forced => CauseKind::Forced,
    };
    let spaces = cause.spaces.iter().map(|&space| house.space_id(space).to_owned()).collect();
    Cause { kind, loser: cause.loser, line: cause.line, spaces, estimate: false }
}
