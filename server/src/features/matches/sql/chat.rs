//! The table `chat`: what was said at games.

use catchme_protocol::{ChatLine, ChatLineId, ChatRoom, PlayerId};
use sqlx_macros::FromRow;

use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::db::{Db, Pending, Tx, Written, parse};
use crate::features::games::player_at_game_json;
use crate::features::orders::{self, Order};
use crate::features::{moderation_log, players};

#[derive(FromRow)]
struct LineRow {
    id: ChatLineId,
    from_player: bool,
    /// A `Player` as JSON.
    author: String,
    text: String,
}

/// Refuses if the author has been deleted, banned or silenced, or if the game's tournament has its
/// chat switched off. A pupil is refused outside their class's games, where their name must not show.
pub fn add_line(
    db: &Db,
    game_seq: i64,
    room: ChatRoom,
    author_id: PlayerId,
    text: String,
) -> Pending<ChatLine> {
    let id = ChatLineId::from(ids::new_id());
    db.write(move |tx| {
        check_may_chat(tx, game_seq, &author_id)?;
        let sql = "INSERT INTO chat (id, game_seq, from_player, author_id, text, created_at)
            VALUES (?, ?, ?, ?, ?, ?)";
        tx.run(sql, (&id, game_seq, room == ChatRoom::Players, &author_id, &text, tx.now))?;

        let sql = concat!(
            "SELECT ",
            player_at_game_json!("?1", "e.player_id = ?1"),
            " FROM games g WHERE seq = ?2"
        );
        let (author,): (String,) =
            tx.row(sql, (&author_id, game_seq))?.ok_or(Code::PlayerNotFound)?;
        Ok(ChatLine { id, room, author: parse(&author)?, text })
    })
}

fn check_may_chat(tx: &Tx, game_seq: i64, author_id: &PlayerId) -> Written<()> {
    players::check_active_in_tx(tx, author_id)?;
    moderation_log::check_unsilenced_in_tx(tx, author_id)?;
    let sql = "SELECT 1 FROM players, games
        WHERE players.id = ? AND kind = 'pupil' AND games.seq = ? AND games.class_id IS NULL";
    if tx.exists(sql, (author_id, game_seq))? {
        return Err(Code::OutsideClass.into());
    }
    let sql = "SELECT 1 FROM games g CROSS JOIN tournaments t ON t.id = tournament_id
        WHERE g.seq = ? AND NOT t.chat";
    if tx.exists(sql, [game_seq])? {
        return Err(Code::ChatClosed.into());
    }
    Ok(())
}

/// The latest lines of each of a game's two rooms, oldest first, without the hidden ones.
pub async fn latest_chat(db: &Db, game_seq: i64, lines_per_room: usize) -> Result<Vec<ChatLine>> {
    let sql = concat!(
        "SELECT chat.id, from_player, text, ",
        player_at_game_json!("author_id", "e.player_id = author_id"),
        " AS author FROM chat CROSS JOIN games g ON g.seq = ?1 WHERE chat.seq IN (
            SELECT * FROM (SELECT seq FROM chat
                WHERE game_seq = ?1 AND from_player = 1 AND NOT hidden ORDER BY seq DESC LIMIT ?2)
            UNION ALL SELECT * FROM (SELECT seq FROM chat
                WHERE game_seq = ?1 AND from_player = 0 AND NOT hidden ORDER BY seq DESC LIMIT ?2)
        ) ORDER BY chat.seq"
    );
    let query = sqlx::query_as(sql).bind(game_seq).bind(lines_per_room as i64);
    let mut lines = Vec::new();
    for LineRow { id, from_player, author, text } in query.fetch_all(&db.reader).await? {
        let room = if from_player { ChatRoom::Players } else { ChatRoom::Spectators };
        lines.push(ChatLine { id, room, author: parse(&author)?, text });
    }
    Ok(lines)
}

/// Hides the line from everybody, or shows it again. Returns whether that changed anything.
pub fn set_line_hidden(tx: &Tx, line_id: &ChatLineId, is_hidden: bool) -> Written<bool> {
    let sql = "SELECT (SELECT id FROM games WHERE seq = game_seq), hidden FROM chat WHERE id = ?";
    let (game_id, was_hidden): (_, bool) = tx.row(sql, [line_id])?.ok_or(Code::MessageNotFound)?;
    if was_hidden == is_hidden {
        return Ok(false);
    }
    tx.run("UPDATE chat SET hidden = ? WHERE id = ?", (is_hidden, line_id))?;
    if is_hidden {
        orders::give(tx, Order::HideLine { game_id, line_id: line_id.clone() })?;
    } else {
        orders::give(tx, Order::RefreshChat { game_id })?;
    }
    Ok(true)
}
