//! *Questions* for a class to discuss: a finished tournament's most instructive mistakes.
//!
//! Finding them means reviewing the games. Each request reviews a few more, and answers with the
//! best questions so far.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use catchme_protocol::{
    Analysis, GameId, HouseId, Mistake, Question, Questions, Review, TournamentId, WallId,
};

use super::Dependencies;
use super::registry::Registry;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::reviews::{IfUnproved, Reviews};
use crate::features::{games, houses};
use crate::game::scoresheet::Scoresheet;

/// Only the latest games are reviewed. This many is all that a class plays.
const MOST_GAMES: usize = 60;
const MOST_QUESTIONS: usize = 6;
/// A request begins no more reviews after this long.
const TIME_PER_REQUEST: Duration = Duration::from_secs(2);
/// A win in about this many plies is not obvious, and can still be worked out at the board.
const BEST_DEPTH: u32 = 5;

pub struct QuestionFinder {
    db: Arc<Db>,
    reviews: Arc<Reviews>,
    registry: Arc<Registry>,
}

/// How far the search for one tournament's questions has got.
pub struct QuestionSearch {
    games_left: Vec<GameId>,
    /// By the house, and the moves before the mistake.
    candidates: HashMap<(HouseId, Vec<WallId>), Candidate>,
}

struct Candidate {
    question: Question,
    /// See [`dullness`].
    dullness: u32,
}

impl QuestionFinder {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> QuestionFinder {
        QuestionFinder {
            db: dependencies.db.clone(),
            reviews: dependencies.reviews.clone(),
            registry,
        }
    }

    pub async fn find(&self, id: &TournamentId, client: &Client) -> Result<Questions> {
        let tournament = self.registry.lock(id).await?;
        if !tournament.state.is_finished() {
            return Err(Code::TournamentNotOver.into());
        }
        let newest_first = tournament.state.pairings().iter().rev();
        let game_ids = newest_first.flat_map(|pairing| &pairing.game_ids);
        let games_left = game_ids.take(MOST_GAMES).cloned().collect();
        let shared_search = tournament.question_search.clone();
        drop(tournament);

        let began = Instant::now();
        let mut search = shared_search.lock().await;
        let search =
            search.get_or_insert_with(|| QuestionSearch { games_left, candidates: HashMap::new() });
        while began.elapsed() < TIME_PER_REQUEST
            && let Some(game_id) = search.games_left.last()
        {
            let sheet = games::find(&self.db, game_id).await?;
            if sheet.both_have_moved() {
                let review = self.reviews.review_game(client, game_id, IfUnproved::Leave).await?;
                search.add_mistakes(&sheet, &review);
            }
            search.games_left.pop();
        }
        let best = search.best_so_far();
        // One of the houses may have been sealed since its games were reviewed.
        for question in &best.items {
            let house = houses::find_house(&self.db, &question.house_id).await?;
            houses::check_unsealed(&self.db, &house.plan, None).await?;
        }
        Ok(best)
    }
}

impl QuestionSearch {
    fn add_mistakes(&mut self, sheet: &Scoresheet, review: &Review) {
        let walls = sheet.walls();
        for mistake in review.mistakes.iter().filter(|mistake| mistake.exact) {
            let plies_before = mistake.ply as usize - 1;
            let analysis = &review.positions[plies_before];
            let Some(dullness) = dullness(mistake, analysis) else { continue };
            let moves = walls[..plies_before].to_vec();
            let position = (sheet.house.id.clone(), moves.clone());
            if let Some(known) = self.candidates.get_mut(&position) {
                known.question.times += 1;
                continue;
            }
            let question = Question {
                game_id: sheet.id.clone(),
                house_id: sheet.house.id.clone(),
                moves,
                role: mistake.role,
                played: mistake.wall,
                winning: winning_walls(analysis).collect(),
                line: mistake.better.clone(),
                times: 1,
            };
            self.candidates.insert(position, Candidate { question, dullness });
        }
    }

    /// At most one question from each game. A position in which several players went wrong counts
    /// for more.
    fn best_so_far(&self) -> Questions {
        let mut candidates: Vec<_> = self.candidates.iter().collect();
        candidates.sort_by_key(|&(position, Candidate { question, dullness })| {
            let bonus_for_repeats = 2 * (question.times - 1);
            (dullness.saturating_sub(bonus_for_repeats), Reverse(question.times), position)
        });
        let mut used_games = HashSet::new();
        let mut items = Vec::new();
        for (_, Candidate { question, .. }) in candidates {
            if items.len() < MOST_QUESTIONS && used_games.insert(&question.game_id) {
                items.push(question.clone());
            }
        }
        Questions { items, games_left: self.games_left.len() as u32 }
    }
}

fn winning_walls(analysis: &Analysis) -> impl Iterator<Item = WallId> {
    let winning = analysis.moves.iter().filter(|verdict| verdict.winner == analysis.winner);
    winning.map(|verdict| verdict.wall)
}

/// How poor a question the mistake makes: the lower, the better. A missed win in 3 plies, where one
/// wall of two wins, scores 2 for its depth and 4 for luck.
///
/// `None` unless every wall's verdict is proved, since the class may answer with any wall.
fn dullness(mistake: &Mistake, before: &Analysis) -> Option<u32> {
    if before.moves.iter().any(|verdict| !verdict.exact) {
        return None;
    }
    // In a large house there is seldom time to find the shortest win, but a proved one will do.
    let depth = before.plies.unwrap_or(mistake.better.len() as u32);
    // Where most walls win, a guess is as good as a thought.
    let luck = 8 * winning_walls(before).count() / before.moves.len();
    Some(depth.abs_diff(BEST_DEPTH) + luck as u32)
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
