//! A finished tournament's most instructive mistakes, found a few games at a time.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use catchme_protocol::{Analysis, GameId, HouseId, Mistake, Question, Questions, Review, WallId};

use super::Tournaments;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::features::reviews::Patience;
use crate::features::{games, houses};
use crate::game::scoresheet::Scoresheet;

/// The latest games are reviewed, and this many is all of a class's.
const GAMES: usize = 60;
const QUESTIONS: usize = 6;
/// A request begins no more reviews after this long.
const TIME: Duration = Duration::from_secs(2);
/// A win in about this many moves is not obvious, and can still be worked out at the board.
const BEST_DEPTH: u32 = 5;

pub struct Sifting {
    /// The ids of the games that are still to be reviewed.
    left: Vec<GameId>,
    /// By the house and the moves.
    found: HashMap<(HouseId, Vec<WallId>), Found>,
}

struct Found {
    question: Question,
    /// Lower is better.
    dullness: u32,
}

impl Tournaments {
    pub async fn questions(&self, id: &str, client: &Client) -> Result<Questions> {
        let opened = self.open(id).await?;
        if !opened.is_finished() {
            return Err(Code::TournamentNotOver.into());
        }
        let games = opened.stored.pairings.iter().rev().flat_map(|pairing| &pairing.game_ids);
        let (left, shared) = (games.take(GAMES).cloned().collect(), opened.sifting.clone());
        drop(opened);

        let (began, mut sifting) = (Instant::now(), shared.lock().await);
        let sifting = sifting.get_or_insert_with(|| Sifting { left, found: HashMap::new() });
        while let Some(game_id) = sifting.left.last().filter(|_| began.elapsed() < TIME) {
            let sheet = games::find(&self.parts.db, game_id).await?;
            if sheet.both_have_moved() {
                let lesson = self.parts.reviews.review(client, game_id, Patience::None).await?;
                sifting.add(&sheet, &lesson);
            }
            sifting.left.pop();
        }
        // Another round may have begun in one of the houses since its games were reviewed.
        let best = sifting.best();
        for question in &best.items {
            let house = houses::find_house(&self.parts.db, &question.house_id).await?;
            houses::check_unsealed(&self.parts.db, &house.plan, None).await?;
        }
        Ok(best)
    }
}

impl Sifting {
    fn add(&mut self, sheet: &Scoresheet, review: &Review) {
        let walls = sheet.walls();
        for mistake in review.mistakes.iter().filter(|mistake| mistake.exact) {
            let before = mistake.ply as usize - 1;
            let analysis = &review.positions[before];
            let Some(dullness) = dullness(mistake, analysis) else { continue };
            let moves = walls[..before].to_vec();
            let question = Question {
                game_id: sheet.id.clone(),
                house_id: sheet.house.id.clone(),
                moves: moves.clone(),
                role: mistake.role,
                played: mistake.wall,
                winning: winning_walls(analysis).collect(),
                line: mistake.better.clone(),
                times: 1,
            };
            (self.found.entry((sheet.house.id.clone(), moves)))
                .and_modify(|found| found.question.times += 1)
                .or_insert(Found { question, dullness });
        }
    }

    /// One from each game at most. A mistake that several made counts for more.
    fn best(&self) -> Questions {
        let mut found: Vec<_> = self.found.iter().collect();
        found.sort_by_key(|&(position, Found { question, dullness })| {
            (dullness.saturating_sub(2 * (question.times - 1)), Reverse(question.times), position)
        });
        let mut games = HashSet::new();
        let best = found.into_iter().map(|(_, found)| &found.question);
        let items = best.filter(|it| games.insert(&it.game_id)).take(QUESTIONS).cloned().collect();
        Questions { items, games_left: self.left.len() as u32 }
    }
}

fn winning_walls(analysis: &Analysis) -> impl Iterator<Item = WallId> {
    analysis.moves.iter().filter(|it| it.winner == analysis.winner).map(|verdict| verdict.wall)
}

/// `None` unless every wall's verdict is proved, since the class may answer with any.
fn dullness(mistake: &Mistake, before: &Analysis) -> Option<u32> {
    // In a large house there is seldom time to find the shortest win, but a proved one will do.
    let depth = before.plies.unwrap_or(mistake.better.len() as u32);
    // Where most walls win, a guess is as good as a thought.
    let luck = 8 * winning_walls(before).count() / before.moves.len();
    before.moves.iter().all(|it| it.exact).then_some(depth.abs_diff(BEST_DEPTH) + luck as u32)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    #[test]
    fn a_question_needs_every_verdict_proved_but_no_distance() {
        let dullness = |plies: Option<u32>, exact: bool| {
            let mistake = json!({"ply": 1, "role": "gangster", "wall": 2, "better": [1, 3, 4], "exact": true});
            let before = json!({"winner": "gangster", "exact": true, "plies": plies, "line": [], "moves": [
                {"wall": 1, "winner": "gangster", "exact": true, "plies": null},
                {"wall": 2, "winner": "sheriff", "exact": exact, "plies": null},
            ]});
            super::dullness(&from_value(mistake).unwrap(), &from_value(before).unwrap())
        };
        assert_eq!([dullness(Some(5), true), dullness(None, true)], [Some(4), Some(6)]);
        assert_eq!(dullness(Some(5), false), None);
    }
}
