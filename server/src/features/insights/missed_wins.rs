//! A player's own missed wins, as puzzles.
//!
//! A try is remembered by its position, so a mistake that was made in five games is one puzzle. It
//! changes no puzzle rating, since nobody else is set the same positions.

use std::collections::HashSet;

use catchme_protocol::{
    self as wire, MissedWin, MissedWinJudgement, MissedWinProgress, MissedWinState, PlayerId,
    Puzzle, PuzzleId, WallId,
};

use super::sql::{self, Position, RecentGame, RecentMistake, Try};
use super::{PlayerInsights, Seals};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::time::{now_ms, timestamp};
use crate::features::puzzles::{grade_of, show_solution};
use crate::features::{games, houses};
use crate::game::scoresheet::Scoresheet;

/// A failed puzzle comes back after this long, when its answer is no longer fresh in the mind.
const RETURNS_AFTER_MS: i64 = 12 * 60 * 60 * 1000;

/// A mistake that makes a puzzle.
#[derive(Clone, Copy)]
struct Posed<'a> {
    game: &'a RecentGame,
    mistake: &'a RecentMistake,
    position: &'a Position,
}

impl<'a> Posed<'a> {
    fn all_in(game: &'a RecentGame) -> impl Iterator<Item = Posed<'a>> {
        game.mistakes.iter().filter_map(move |mistake| {
            Some(Posed { game, mistake, position: mistake.puzzle.as_ref()? })
        })
    }

    fn id(&self) -> PuzzleId {
        format!("{}-{}", self.game.id, self.mistake.ply).into()
    }

    /// A try from before the game does not count, since the player has made the mistake again.
    fn last_try(&self) -> Option<Try> {
        self.mistake.last_try.filter(|tried| tried.at >= self.game.started_at)
    }

    fn state(&self, now: i64) -> MissedWinState {
        match self.last_try() {
            Some(Try { solved: true, .. }) => MissedWinState::Solved,
            Some(Try { at, .. }) if now < at + RETURNS_AFTER_MS => MissedWinState::Failed,
            _ => MissedWinState::Open,
        }
    }
}

/// Each position once, from the latest game in which it arose.
fn distinct(games: &[RecentGame]) -> Vec<Posed<'_>> {
    let mut seen = HashSet::new();
    let all = games.iter().flat_map(Posed::all_in);
    all.filter(|posed| seen.insert((&posed.game.house_id, &posed.position.moves))).collect()
}

pub(super) fn progress(games: &[RecentGame], now: i64) -> MissedWinProgress {
    let mut progress = MissedWinProgress::default();
    for posed in distinct(games) {
        match posed.state(now) {
            MissedWinState::Open => progress.open += 1,
            MissedWinState::Solved => progress.solved += 1,
            MissedWinState::Failed => {
                progress.failed += 1;
                let due_at = posed.last_try().map(|tried| timestamp(tried.at + RETURNS_AFTER_MS));
                progress.next_due_at = progress.next_due_at.into_iter().chain(due_at).min();
            }
        }
    }
    progress
}

/// A missed win of the caller's, with its game.
struct Found {
    sheet: Scoresheet,
    missed_win: MissedWin,
}

impl PlayerInsights {
    /// An open puzzle. One that has come back goes first, then the easiest grade, and then the
    /// latest game. With `leaving`, it is the one after that in this order, so that skipping goes
    /// through them all.
    pub(super) async fn next_missed_win(
        &self,
        client: &Client,
        player: &PlayerId,
        leaving: Option<&PuzzleId>,
    ) -> Result<Option<MissedWin>> {
        let games = self.recent_games(player, None).await?;
        self.queue_unfinished(client, player, &games);
        let mut open = distinct(&games);
        open.retain(|posed| posed.state(now_ms()) == MissedWinState::Open);
        open.sort_by_key(|it| (it.last_try().is_none(), grade_of(it.position.depth) as u8));
        if let Some(index) = open.iter().position(|posed| Some(&posed.id()) == leaving) {
            open.rotate_left(index + 1);
        }
        let mut seals = Seals::new(&self.db, client, player);
        for posed in open {
            if !seals.is_sealed(&posed.game.house_id).await? {
                let sheet = games::find(&self.db, &posed.game.id).await?;
                return self.describe(posed, &sheet, &games).await.map(Some);
            }
        }
        Ok(None)
    }

    pub(super) async fn missed_win(&self, player: &PlayerId, id: &PuzzleId) -> Result<MissedWin> {
        Ok(self.find(player, id).await?.missed_win)
    }

    /// Judges the last of `moves`. A wrong move or a win ends an open try.
    pub(super) async fn play(
        &self,
        client: &Client,
        player: &PlayerId,
        id: &PuzzleId,
        moves: &[WallId],
    ) -> Result<MissedWinJudgement> {
        let found = self.find(player, id).await?;
        let opening = &found.missed_win.puzzle.moves;
        let judgement =
            self.puzzles.judge().judge(client, &found.sheet.house, opening, moves).await?;
        let has_ended = judgement.is_won() || !judgement.correct;
        let missed_win = self.end_try(player, id, has_ended.then_some(judgement.correct)).await?;
        Ok(MissedWinJudgement { judgement, missed_win })
    }

    /// Shows the whole solution. An open try counts as failed.
    pub(super) async fn reveal(
        &self,
        client: &Client,
        player: &PlayerId,
        id: &PuzzleId,
    ) -> Result<MissedWinJudgement> {
        let found = self.find(player, id).await?;
        let (house, opening) = (&found.sheet.house, &found.missed_win.puzzle.moves);
        let answer = self.puzzles.judge().answer(client, house, opening).await?;
        let judgement = show_solution(house, opening, answer.line)?;
        let missed_win = self.end_try(player, id, Some(false)).await?;
        Ok(MissedWinJudgement { judgement, missed_win })
    }

    /// Stores whether the try was `solved`, if that is known and the puzzle is open. The puzzle is
    /// looked up afresh, since its house may have been sealed while the judge was thinking.
    async fn end_try(
        &self,
        player: &PlayerId,
        id: &PuzzleId,
        solved: Option<bool>,
    ) -> Result<MissedWin> {
        let looked_at = now_ms();
        let missed_win = self.missed_win(player, id).await?;
        let Some(solved) = solved.filter(|_| missed_win.state == MissedWinState::Open) else {
            return Ok(missed_win);
        };
        sql::set_try(&self.db, player.clone(), missed_win.puzzle, solved, looked_at).await?;
        self.db.changes().note([Subject::InsightsOf(player.clone())]);
        self.missed_win(player, id).await
    }

    /// Refuses an id that is not of one of the player's own missed wins, and one in a sealed house.
    /// The game need not be a recent one, so an old link still works.
    async fn find(&self, player: &PlayerId, id: &PuzzleId) -> Result<Found> {
        let (game_id, _) = id.rsplit_once('-').ok_or(Code::PuzzleNotFound)?;
        let game = sql::own_game(&self.db, player, &game_id.into()).await?;
        let game = game.ok_or(Code::PuzzleNotFound)?;
        let posed = Posed::all_in(&game).find(|posed| posed.id() == *id);
        let posed = posed.ok_or(Code::PuzzleNotFound)?;
        let sheet = games::find(&self.db, &game.id).await?;
        houses::check_unsealed(&self.db, &sheet.house.plan, Some(player)).await?;
        let recent = self.recent_games(player, None).await?;
        Ok(Found { missed_win: self.describe(posed, &sheet, &recent).await?, sheet })
    }

    async fn describe(
        &self,
        posed: Posed<'_>,
        sheet: &Scoresheet,
        recent: &[RecentGame],
    ) -> Result<MissedWin> {
        let Position { moves, depth } = posed.position.clone();
        let plan = &sheet.house.plan;
        let start = catchme_rules::Position::after(plan, &moves)?;
        let now = now_ms();
        Ok(MissedWin {
            mistake: self.example(posed.game, posed.mistake.ply).await?,
            played: sheet.plies[moves.len()].wall,
            state: posed.state(now),
            progress: progress(recent, now),
            puzzle: Puzzle {
                id: posed.id(),
                house_id: sheet.house.id.clone(),
                role: posed.game.role,
                moves,
                depth,
                grade: grade_of(depth),
                position: wire::Position::new(plan, &start, None),
            },
        })
    }
}
