//! Puzzles.

use catchme_protocol::WallId;

use super::{Store, parse, to_json};
use crate::base::error::Result;

#[derive(Clone, Debug)]
pub struct StoredPuzzle {
    pub id: String,
    pub house_id: String,
    pub moves: Vec<WallId>,
    pub depth: u32,
}

impl Store {
    pub async fn puzzles(&self) -> Result<Vec<StoredPuzzle>> {
        let sql = "SELECT id, house_id, moves, depth FROM puzzles ORDER BY seq";
        let rows: Vec<(String, String, String, u32)> =
            sqlx::query_as(sql).fetch_all(&self.reader).await?;
        let puzzle = |(id, house_id, moves, depth): (String, String, String, u32)| {
            Ok(StoredPuzzle { id, house_id, moves: parse(&moves)?, depth })
        };
        rows.into_iter().map(puzzle).collect()
    }

    pub async fn add_puzzles(&self, puzzles: Vec<StoredPuzzle>) -> Result<()> {
        let sql = "INSERT INTO puzzles (id, house_id, moves, depth) VALUES (?, ?, ?, ?)";
        self.write(move |tx| {
            for StoredPuzzle { id, house_id, moves, depth } in puzzles {
                tx.run(sql, (id, house_id, to_json(&moves), depth))?;
            }
            Ok(())
        })
        .await
    }
}
