//! What is known about one position: proved where the budget reaches, and estimated elsewhere.

use catchme_rules::{House, Position, Role, WallId};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::Limits;
use crate::board::{crossings, walls_along};
use crate::classic::watch;
use crate::estimate::prospects;
use crate::limits::Searched;
use crate::search::{Search, ranked};
use crate::solver::{best, fits_u32, solution};
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// The share of the budget for finding winners. Estimates and distances get the rest.
pub(crate) const PROOF_SHARE: f64 = 0.75;
/// More playouts than this hardly change an estimate.
const ESTIMATE_NODES: u64 = 1_000_000;
/// How far ahead a line without distances looks for the quickest win and the slowest loss.
const LINE_WATCH_PLIES: u32 = 4;

/// Who is winning a position, and by which walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Who wins with perfect play, or who probably does.
    pub winner: Role,
    /// Whether `winner` is proved.
    pub exact: bool,
    /// The moves left if the winner hurries and the loser delays. `None` if the budget ran out
    /// first.
    pub plies: Option<u32>,
    /// One for each legal wall, lowest first.
    pub moves: Vec<Verdict>,
    /// Best play from here. Unless `plies` is known, it may stop short of the end.
    pub line: Vec<WallId>,
}

/// What crossing one wall leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The wall.
    pub wall: WallId,
    /// Who wins after it, or who probably does.
    pub winner: Role,
    /// Whether `winner` is proved.
    pub exact: bool,
    /// The moves left, this one included. `None` if the budget ran out first.
    pub plies: Option<u32>,
}

/// Analyses any position. Without a deadline or a node cap it runs until all is exact.
pub fn analyse(house: &House, position: &Position, limits: &Limits) -> Analysis {
    match fits_u32(house) {
        true => analysis::<u32>(house, position, limits),
        false => analysis::<u128>(house, position, limits),
    }
}

fn analysis<W: Word>(house: &House, position: &Position, limits: &Limits) -> Analysis {
    let mut search = Search::<W>::new(house, position, limits);
    let mut analyser = Analyser::new(house, position);
    if search.rationed(PROOF_SHARE, u64::MAX, |search| analyser.prove(search)).is_ok() {
        analyser.measure(&mut search).ok();
    } else {
        analyser.estimate(&mut search, 1.0, 0.5);
    }
    analyser.analysis
}

/// Works out the analysis of one position. The analysis is consistent after every step, so a search
/// may be stopped at any time.
pub(crate) struct Analyser<'a> {
    pub house: &'a House,
    pub position: Position,
    /// Each legal wall and the space that it leads to, in the order of `analysis.moves`.
    crossings: Vec<(WallId, SpaceId)>,
    /// The moves whose verdicts are final.
    judged: Spaces,
    pub analysis: Analysis,
}

impl<'a> Analyser<'a> {
    /// An analysis before any search. Only the moves that end the game at once are judged.
    pub fn new(house: &'a House, position: &Position) -> Analyser<'a> {
        let crossings = crossings(house, position);
        let ending = position.ending(house);
        let unknown = |wall| Verdict { wall, winner: Role::Sheriff, exact: false, plies: None };
        let analysis = Analysis {
            winner: ending.map_or(Role::Sheriff, |ending| ending.winner()),
            exact: ending.is_some(),
            plies: ending.map(|_| 0),
            moves: crossings.iter().map(|crossing| unknown(crossing.0)).collect(),
            line: Vec::new(),
        };
        let judged = Spaces::default();
        let mut analyser = Analyser { house, position: *position, crossings, judged, analysis };
        for wall in position.legal(house) {
            let after = position.play(house, wall).ok().and_then(|next| next.ending(house));
            if let Some(ending) = after {
                analyser.take_verdict(wall, ending.winner(), true);
            }
        }
        analyser
    }

    /// Accepts a verdict on `wall`, and on the walls that lead to the same space.
    pub fn take_verdict(&mut self, wall: WallId, winner: Role, exact: bool) {
        if let Some(&(_, to)) = self.crossings.iter().find(|crossing| crossing.0 == wall) {
            self.judge(to, winner, exact);
        }
    }

    /// Finds the winner after every move, and a line that keeps the win.
    pub fn prove<W: Word>(&mut self, search: &mut Search<W>) -> Searched<()> {
        search.board.set(self.house, &self.position);
        let mover = self.mover();
        for to in ranked(&search.board, search.board.moves()) {
            if self.open().contains(to) {
                let wins = search.together(|search| search.wins_by(to))?;
                self.judge(to, if wins { mover } else { mover.other() }, true);
            }
        }
        let mut line = Vec::new();
        let finished = proved_line(search, &mut line);
        self.analysis.line = walls_along(self.house, &self.position, &line);
        finished
    }

    /// Judges the moves that have no verdict yet by playouts, on `share` of the budget. A move
    /// counts as winning if its share of won playouts is above `threshold`.
    pub fn estimate<W: Word>(&mut self, search: &mut Search<W>, share: f64, threshold: f32) {
        search.board.set(self.house, &self.position);
        let (mover, moves) = (self.mover(), self.crossings.iter().map(|crossing| crossing.1));
        let moves = moves.filter(|&to| search.board.moves().contains(to)).collect();
        let mut random = Pcg64Mcg::seed_from_u64(self.position.plies() as u64);
        let prospects =
            search.rationed(share, ESTIMATE_NODES, |s| prospects(s, moves, &mut random));
        for prospect in &prospects {
            if self.open().contains(prospect.to) {
                let winner = if prospect.chance > threshold { mover } else { mover.other() };
                self.judge(prospect.to, winner, false);
            }
        }
        // From best to worst: a proved win, an estimated win, an estimated loss, a proved loss.
        let merit =
            |to| self.verdict(to).map(|v| (v.winner == mover, v.exact == (v.winner == mover)));
        let line = match prospects.iter().rev().max_by_key(|prospect| merit(prospect.to)) {
            Some(best) => best.line.clone(),
            None => self.crossings.iter().map(|crossing| crossing.1).take(1).collect(),
        };
        self.analysis.line = walls_along(self.house, &self.position, &line);
    }

    /// Finds every move's distance to the end, and the line of perfect play.
    pub fn measure<W: Word>(&mut self, search: &mut Search<W>) -> Searched<()> {
        let (mut position, mut line) = (self.position, Vec::new());
        let own = solution(search, self.house, &position)?;
        let mut moves = own.moves.clone();
        while let Some(best) = best(&moves, Role::to_move_after(position.plies())) {
            line.push(best.wall);
            position = position.play(self.house, best.wall).expect("solutions hold legal walls");
            moves = solution(search, self.house, &position)?.moves;
        }
        for (verdict, value) in self.analysis.moves.iter_mut().zip(own.moves) {
            verdict.plies = Some(value.plies);
        }
        (self.analysis.plies, self.analysis.line) = (Some(own.plies), line);
        Ok(())
    }

    pub fn mover(&self) -> Role {
        Role::to_move_after(self.position.plies())
    }

    /// The moves that have no verdict yet.
    fn open(&self) -> Spaces {
        self.crossings.iter().map(|c| c.1).filter(|&to| !self.judged.contains(to)).collect()
    }

    fn verdict(&self, to: SpaceId) -> Option<&Verdict> {
        self.analysis.moves.get(self.crossings.iter().position(|crossing| crossing.1 == to)?)
    }

    /// Gives a verdict on every wall that leads to `to`, and brings the position's own verdict up
    /// to date.
    fn judge(&mut self, to: SpaceId, winner: Role, exact: bool) {
        let mover = self.mover();
        self.judged = self.judged.with(to);
        let Analysis { moves, .. } = &mut self.analysis;
        for (verdict, _) in moves.iter_mut().zip(&self.crossings).filter(|(_, c)| c.1 == to) {
            (verdict.winner, verdict.exact) = (winner, exact);
        }
        let wins = moves.iter().any(|verdict| verdict.winner == mover);
        self.analysis.exact = match wins {
            true => moves.iter().any(|verdict| verdict.winner == mover && verdict.exact),
            false => moves.iter().all(|verdict| verdict.exact),
        };
        self.analysis.winner = if wins { mover } else { mover.other() };
    }
}

/// Adds to `line` a game to its end, in which the winner never throws the win away.
fn proved_line<W: Word>(search: &mut Search<W>, line: &mut Vec<SpaceId>) -> Searched<()> {
    let watched = watch(search, LINE_WATCH_PLIES)?;
    let moves = ranked(&search.board, watched);
    let Some(&(mut chosen)) = moves.first() else {
        // The Gangster's forced walk into the Sheriff, if there is one.
        line.extend(search.board.neighbours(search.board.mover()));
        return Ok(());
    };
    for to in search.by_promise(moves) {
        if search.together(|search| search.wins_by(to))? {
            chosen = to;
            break;
        }
    }
    line.push(chosen);
    search.after(chosen, |next| proved_line(next, line))
}
