//! The tables `counted_games`, `missed_wins` and `missed_win_tries`.

pub mod player_data;

use catchme_protocol::{
    ByRole, CauseKind, ClassId, GameId, HouseId, PlayerId, Puzzle, Role, WallId,
};
use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::db::{Db, flag_json, from_word, to_json, to_word};
use crate::features::players;

/// How much of a counted game is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    Whole,
    /// Some moves stay estimates.
    Partial,
    /// A longer search will prove more.
    Due,
}

/// What is kept of a game's review.
pub struct Count {
    pub chances: ByRole<u32>,
    pub proof: Proof,
    pub mistakes: Vec<StoredMistake>,
}

pub struct StoredMistake {
    pub ply: u32,
    pub cause: CauseKind,
    pub puzzle: Option<Position>,
}

/// The position before a mistake.
#[derive(Clone, Deserialize)]
pub struct Position {
    pub moves: Vec<WallId>,
    /// The plies that the win takes from there.
    pub depth: u32,
}

/// A finished game, from one player's side.
#[derive(Deserialize)]
pub struct RecentGame {
    pub id: GameId,
    pub house_id: HouseId,
    pub role: Role,
    pub started_at: i64,
    /// `None` until the game has been counted.
    pub proof: Option<Proof>,
    pub chances: u32,
    /// The player's own, in the order of play.
    pub mistakes: Vec<RecentMistake>,
}

#[derive(Deserialize)]
pub struct RecentMistake {
    pub ply: u32,
    pub cause: CauseKind,
    pub puzzle: Option<Position>,
    pub last_try: Option<Try>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Try {
    pub solved: bool,
    pub at: i64,
}

/// SQL that selects a JSON list of [`RecentGame`]s for the player `?1`. Add conditions on the game `g`.
#[rustfmt::skip]
macro_rules! select_games {
    () => {
        concat!(
            "SELECT json_group_array(json_object(
                'id', g.id, 'house_id', g.house_id, 'started_at', g.started_at, 'proof', c.proof,
                'role', iif(g.gangster_id = ?1, 'gangster', 'sheriff'),
                'chances', coalesce(iif(g.gangster_id = ?1, gangster_chances, sheriff_chances), 0),
                'mistakes', json((
                    SELECT json_group_array(json_object('ply', m.ply, 'cause', m.cause,
                        'puzzle', iif(m.moves IS NULL, NULL,
                            json_object('moves', json(m.moves), 'depth', m.depth)),
                        'last_try', json((
                            SELECT json_object('at', tried_at, 'solved', ", flag_json!("solved"), ")
                            FROM missed_win_tries t
                            WHERE t.player_id = ?1 AND t.house_id = g.house_id AND t.moves = m.moves))
                    ) ORDER BY m.ply)
                    FROM missed_wins m WHERE m.game_seq = g.seq AND m.ply % 2 = (g.gangster_id = ?1)))
            ) ORDER BY g.seq DESC)
            FROM games g LEFT JOIN counted_games c ON c.game_seq = g.seq "
        )
    };
}

/// Those of the player's games `seqs` in which anybody made a move of their own, and with a `class`
/// only that class's. The newest comes first.
pub async fn recent_games(
    db: &Db,
    player: &PlayerId,
    seqs: &[i64],
    class: Option<&ClassId>,
) -> Result<Vec<RecentGame>> {
    let sql = concat!(
        select_games!(),
        "WHERE g.seq IN (SELECT value FROM json_each(?2)) AND (?3 IS NULL OR +g.class_id = ?3)
            AND EXISTS (SELECT 1 FROM moves WHERE moves.game_seq = g.seq AND moves.ply > g.opening)"
    );
    db.parsed_list(sqlx::query_scalar(sql).bind(player).bind(to_json(&seqs)).bind(class)).await
}

/// `None` unless the player played in the game.
pub async fn own_game(db: &Db, player: &PlayerId, id: &GameId) -> Result<Option<RecentGame>> {
    let sql = concat!(select_games!(), "WHERE g.id = ?2 AND ?1 IN (+g.gangster_id, +g.sheriff_id)");
    Ok(db.parsed_list(sqlx::query_scalar(sql).bind(player).bind(id)).await?.pop())
}

/// `None` if the game has not been counted.
pub async fn proof_of(db: &Db, id: &GameId) -> Result<Option<Proof>> {
    let sql =
        "SELECT proof FROM counted_games WHERE game_seq = (SELECT seq FROM games WHERE id = ?)";
    let word: Option<String> = sqlx::query_scalar(sql).bind(id).fetch_optional(&db.reader).await?;
    word.map(|word| from_word(&word)).transpose()
}

/// Replaces all that was stored of the game. A game that has been deleted meanwhile is passed over.
pub async fn add_count(db: &Db, id: GameId, count: Count) -> Result<()> {
    db.write(move |tx| {
        let Some((seq,)) = tx.row::<(i64,)>("SELECT seq FROM games WHERE id = ?", [id])? else {
            return Ok(());
        };
        let Count { chances, proof, mistakes } = count;
        tx.run("DELETE FROM counted_games WHERE game_seq = ?", [seq])?;
        let row = (seq, chances.gangster, chances.sheriff, to_word(&proof));
        tx.run("INSERT INTO counted_games VALUES (?, ?, ?, ?)", row)?;
        for StoredMistake { ply, cause, puzzle } in mistakes {
            let (moves, depth) = puzzle.map(|it| (to_json(&it.moves), it.depth)).unzip();
            let row = (seq, ply, to_word(&cause), moves, depth);
            tx.run("INSERT INTO missed_wins VALUES (?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    })
    .await
}

/// Stores a try, unless another has been stored since the caller `looked_at` the puzzle.
pub async fn set_try(
    db: &Db,
    player: PlayerId,
    puzzle: Puzzle,
    solved: bool,
    looked_at: i64,
) -> Result<()> {
    let sql = "INSERT INTO missed_win_tries (player_id, house_id, moves, solved, tried_at)
        VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET solved = ?4, tried_at = ?5 WHERE tried_at < ?6";
    db.write(move |tx| {
        players::check_active_in_tx(tx, &player)?;
        tx.run(sql, (player, puzzle.house_id, to_json(&puzzle.moves), solved, tx.now, looked_at))?;
        Ok(())
    })
    .await
}
