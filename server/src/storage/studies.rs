//! The engine's work that is worth keeping: reviews and puzzles.

use catchme_protocol::{Review, WallId};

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
    pub async fn review(&self, game_id: &str) -> Result<Option<Review>> {
        let query =
            sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?").bind(game_id);
        let json: Option<String> = query.fetch_optional(&self.reader).await?;
        json.as_deref().map(parse).transpose()
    }

    pub async fn add_review(&self, game_id: &str, review: &Review) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?)";
        sqlx::query(sql).bind(game_id).bind(to_json(review)).execute(&self.writer.pool).await?;
        Ok(())
    }

    pub async fn puzzles(&self) -> Result<Vec<StoredPuzzle>> {
        let sql = "SELECT id, house_id, moves, depth FROM puzzles ORDER BY seq";
        let rows: Vec<(String, String, String, u32)> =
            sqlx::query_as(sql).fetch_all(&self.reader).await?;
        let puzzle = |(id, house_id, moves, depth): (String, String, String, u32)| {
            Ok(StoredPuzzle { id, house_id, moves: parse(&moves)?, depth })
        };
        rows.into_iter().map(puzzle).collect()
    }

    pub async fn add_puzzles(&self, puzzles: &[StoredPuzzle]) -> Result<()> {
        let rows: Vec<_> =
            puzzles.iter().map(|p| (&p.id, &p.house_id, &p.moves, p.depth)).collect();
        let sql = "INSERT INTO puzzles (id, house_id, moves, depth)
            SELECT value->>0, value->>1, value->2, value->>3 FROM json_each(?)";
        sqlx::query(sql).bind(to_json(&rows)).execute(&self.writer.pool).await?;
        Ok(())
    }
}
