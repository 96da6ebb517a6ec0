//! Which puzzles a teacher is offered for a set, and in what order.

use std::collections::HashMap;

use catchme_protocol::{HomeworkId, OfferedPuzzle, Page, Puzzle};

use super::sources::Setter;
use super::{HomeworkSets, sql};
use crate::base::error::Result;
use crate::base::time::timestamp;
use crate::db::Window;
use crate::features::puzzles::{PuzzleFilter, is_small_house, mixed_order};

impl HomeworkSets {
    /// A page of the puzzles that fit. Each says when the class last had it, or without a class, when
    /// the teacher last set it. The set `except` does not count, so that adding puzzles to that set
    /// does not move the others from page to page.
    pub(super) async fn offer_puzzles(
        &self,
        setter: Setter<'_>,
        except: Option<&HomeworkId>,
        filter: &PuzzleFilter,
        window: Window,
    ) -> Result<Page<OfferedPuzzle>> {
        self.check_teaches(setter).await?;
        let last_set = sql::tasks::last_set(&self.db, setter, except).await?;
        let mut offers = Vec::new();
        for puzzle in self.puzzles.fitting(filter).await? {
            let position = (puzzle.house_id.clone(), puzzle.moves.clone());
            offers.push((puzzle, last_set.get(&position).copied()));
        }

        // A page's cursor counts down, so the offers are numbered from the last.
        let numbered = (0..offers.len() as i64).rev().zip(in_order(offers));
        let rest = numbered.filter(|&(seq, _)| seq < window.before).collect();
        let page = window.page(rest, |&(seq, _)| seq);
        let items = page.items.into_iter().map(|(_, (puzzle, set_at))| OfferedPuzzle {
            puzzle: puzzle.clone(),
            last_set_at: set_at.map(timestamp),
        });
        Ok(Page { items: items.collect(), next: page.next })
    }
}

/// A puzzle, and when it was last set.
type Offer<'a> = (&'a Puzzle, Option<i64>);

/// New puzzles come first, and then those that were set longest ago. Among those, easier grades come
/// first. Within a grade, small houses come first. The houses take turns, since one house's puzzles can be
/// much alike, and each round goes from short puzzles to long ones. So the first few offers make a good set.
fn in_order(mut offers: Vec<Offer>) -> Vec<Offer> {
    offers.sort_by(|(one, _), (other, _)| mixed_order(one, other));
    let mut turns_taken = HashMap::new();
    let mut ranked = Vec::new();
    for (puzzle, set_at) in offers {
        let grade = puzzle.grade as u8;
        let turn = turns_taken.entry((set_at, grade, &puzzle.house_id)).or_insert(0);
        *turn += 1;
        ranked.push((
            (set_at, grade, !is_small_house(&puzzle.house_id), *turn, puzzle.depth),
            (puzzle, set_at),
        ));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, offer)| offer).collect()
}
