//! Judges the answers at stops that teach an idea or set puzzles.

use catchme_protocol::{self as wire, Judgement, PlayerId, StepAnswer, StepJudgement, WallId};
use catchme_rules::Position;

use super::progress::{FEWEST_STARS, Outcome, stars_for};
use super::stops::{self, Step, Task};
use super::{Journeys, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::db::to_json;
use crate::features::houses;
use crate::game::house::StoredHouse;

impl Journeys {
    /// Judges an answer, and adds it to the player's try.
    pub(super) async fn answer(
        &self,
        client: &Client,
        player: PlayerId,
        stop_id: &str,
        answer: StepAnswer,
    ) -> Result<StepJudgement> {
        let plan = stops::find(stop_id)?;
        let index = answer.step as usize;
        let no_such_step = || Code::BadRequest.because("this stop has no such `step`");
        let step = plan.steps.get(index).ok_or_else(no_such_step)?;
        let house = houses::find_house(&self.db, &step.house).await?;
        let judgement = self.judge(client, &house, step, &answer).await?;
        let solved = match step.task {
            Task::Win => judgement.is_won(),
            Task::Cross(_) | Task::Count { .. } => judgement.correct,
        };
        let outcome = match (solved, judgement.correct) {
            (true, _) => Outcome::Solved,
            (false, true) => Outcome::GoesOn,
            (false, false) => Outcome::Mistake(to_json(&answer)),
        };
        let tried = sql::add_answer(&self.db, player, plan, index, outcome).await?;

        let mut cue = None;
        if !judgement.correct && stars_for(tried.mistakes) == FEWEST_STARS {
            cue = self.right_wall(client, &house, step, &answer.moves).await?;
        }
        Ok(StepJudgement { judgement, solved, cue, visit: self.visit(client, stop_id).await? })
    }

    /// Counts the steps of these names as solved, on a device's word.
    pub(super) async fn carry_over(&self, player: PlayerId, names: &[String]) -> Result<()> {
        let mut solved_by_stop = Vec::new();
        for plan in stops::all() {
            let mut solved = 0;
            for (index, step) in plan.steps.iter().enumerate() {
                if step.name.as_ref().is_some_and(|name| names.contains(name)) {
                    solved |= 1 << index;
                }
            }
            if solved != 0 {
                solved_by_stop.push((plan, solved));
            }
        }
        sql::add_solved_steps(&self.db, player, solved_by_stop).await
    }

    async fn judge(
        &self,
        client: &Client,
        house: &StoredHouse,
        step: &Step,
        answer: &StepAnswer,
    ) -> Result<Judgement> {
        let correct = match (&step.task, &answer.moves[..], answer.choice) {
            (Task::Win, moves, None) => {
                return self.puzzles.judge().judge(client, house, &step.moves, moves).await;
            }
            (Task::Cross(walls), [wall], None) => walls.contains(wall),
            (Task::Count { choices, right }, [], Some(choice)) if choices.contains(&choice) => {
                choice == *right
            }
            (task, ..) => {
                let wanted = match task {
                    Task::Win => "`moves`, and no `choice`",
                    Task::Cross(_) => "one wall in `moves`, and no `choice`",
                    Task::Count { .. } => "one of its `choices` as `choice`, and no `moves`",
                };
                return Err(Code::BadRequest.because(format!("this step takes {wanted}")));
            }
        };
        let after = Position::after(&house.plan, &[&step.moves[..], &answer.moves].concat())?;
        let position = wire::Position::new(&house.plan, &after, None);
        Ok(Judgement { correct, line: Vec::new(), position })
    }

    /// A wall that would have been right instead of the last of `moves`.
    async fn right_wall(
        &self,
        client: &Client,
        house: &StoredHouse,
        step: &Step,
        moves: &[WallId],
    ) -> Result<Option<WallId>> {
        match (&step.task, moves.split_last()) {
            (Task::Cross(walls), _) => Ok(walls.first().copied()),
            (Task::Win, Some((_, earlier))) => {
                let before = [&step.moves[..], earlier].concat();
                let answer = self.puzzles.judge().answer(client, house, &before).await?;
                Ok(answer.line.first().copied())
            }
            _ => Ok(None),
        }
    }
}
