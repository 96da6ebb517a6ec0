//! What a deletion, a guest's move and a download do with a player's games and ratings.

use catchme_protocol::{GameId, HouseId, PlayerId, Role};

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, Tx, Window, Written, time_json};
use crate::features::games::{self, GameFilter};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};
use crate::http::Archive;

/// How many finished games move in one write, so that other writes do not wait long.
const GAMES_AT_ONCE: i64 = 100;

const RESULTS: &str = account_list! {
    key: "results",
    fields: ["'role', role, 'won', won, 'lost', lost"],
    from: "tallies WHERE subject = ?1",
};

#[rustfmt::skip]
const RATINGS: &str = concat!(
    "SELECT game_seq, json_object('game_id', (SELECT id FROM games WHERE seq = game_seq),
        'value', value, 'at', ", time_json!("at"), ")
    FROM ratings WHERE player_id = ?1 AND game_seq > ?2 ORDER BY game_seq LIMIT ?3"
);

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "games",
            on_deletion: OnDeletion::ByOrder(
                "unfinished games are forfeited, and all stay for the opponents",
            ),
            on_move: OnMove::ByOrder(
                "each match replaces its player, and `move_finished_games` does the rest",
            ),
            in_download: vec![InDownload::Files(|archive, db, player| {
                Box::pin(add_games(archive, db, player))
            })],
        },
        PlayerTable {
            name: "player_games",
            on_deletion: OnDeletion::Nothing("the table only lists games, which stay"),
            on_move: OnMove::ByOrder("a game's rows move with the game"),
            in_download: vec![InDownload::Nothing("the table only lists games")],
        },
        PlayerTable {
            name: "tallies",
            on_deletion: OnDeletion::Nothing("the table only counts games, which stay"),
            on_move: OnMove::ByOrder("a game's result moves with the game"),
            in_download: vec![InDownload::AccountFields(RESULTS)],
        },
        PlayerTable {
            name: "ratings",
            on_deletion: OnDeletion::InSteps(&["DELETE FROM ratings WHERE player_id = ?1
                AND game_seq IN (SELECT game_seq FROM ratings WHERE player_id = ?1 LIMIT 500)"]),
            on_move: OnMove::Nothing("a guest has no rating"),
            in_download: vec![InDownload::LongList { file_name: "ratings.json", query: RATINGS }],
        },
    ]
}

/// Adds a record of each of the player's games, private or not.
async fn add_games(archive: &mut Archive, db: &Db, player: &PlayerId) -> Result<()> {
    let filter = GameFilter {
        player: Some(player.clone()),
        viewer: Some(player.clone()),
        ..GameFilter::default()
    };
    let mut window = Window::first(limits::LARGEST_PAGE);
    loop {
        let page = games::list(db, &filter, window).await?;
        games::add_records(archive, page.items).await?;
        let Some(cursor) = page.next else {
            return Ok(());
        };
        window = Window::after(&cursor, window.limit)?;
    }
}

/// The player's unfinished games outside tournaments, each with the player's role in it.
pub async fn live_games_outside_tournaments(
    db: &Db,
    player: &PlayerId,
) -> Result<Vec<(GameId, Role)>> {
    let sql = "SELECT id, as_sheriff FROM player_games own CROSS JOIN games USING (seq)
        WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND tournament_id IS NULL";
    let rows: Vec<(GameId, bool)> = sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?;
    Ok(rows.into_iter().map(|(id, as_sheriff)| (id, role_of(as_sheriff))).collect())
}

fn role_of(as_sheriff: bool) -> Role {
    if as_sheriff { Role::Sheriff } else { Role::Gangster }
}

/// A finished game, as one of its players' lists has it.
struct FinishedGame {
    seq: i64,
    as_sheriff: bool,
    won: bool,
    /// A game without a winner is not in `tallies`.
    has_winner: bool,
    house_id: HouseId,
    reason: String,
}

/// Gives the account the guest's finished games. A game between the two stays with the guest, and so does a
/// tournament's game whose entrant is not now the account.
pub async fn move_finished_games(db: &Db, guest: &PlayerId, account: &PlayerId) -> Result<()> {
    loop {
        let guest = guest.clone();
        let account = account.clone();
        if db.write(move |tx| move_some_games(tx, &guest, &account)).await? == 0 {
            return Ok(());
        }
    }
}

/// Returns how many have moved.
fn move_some_games(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<usize> {
    let sql = "SELECT seq, as_sheriff, won, winner IS NOT NULL, g.house_id, g.reason
        FROM player_games own CROSS JOIN games g USING (seq)
        WHERE player_id = ?1 AND own.house_id = '' AND own.reason <> ''
            AND ?2 NOT IN (gangster_id, sheriff_id)
            AND (g.tournament_id IS NULL OR EXISTS (SELECT 1 FROM entrants e
                WHERE e.tournament_id = g.tournament_id AND e.player_id = ?2
                    AND e.number = iif(as_sheriff, sheriff_entrant, gangster_entrant)))
        LIMIT ?3";
    let rows = tx.rows(sql, (guest, account, GAMES_AT_ONCE))?;
    let count = rows.len();
    for (seq, as_sheriff, won, has_winner, house_id, reason) in rows {
        move_game(
            tx,
            &FinishedGame { seq, as_sheriff, won, has_winner, house_id, reason },
            guest,
            account,
        )?;
    }
    Ok(count)
}

fn move_game(tx: &Tx, game: &FinishedGame, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    let role = role_of(game.as_sheriff);
    let sql = match role {
        Role::Gangster => "UPDATE games SET gangster_id = ? WHERE seq = ?",
        Role::Sheriff => "UPDATE games SET sheriff_id = ? WHERE seq = ?",
    };
    tx.run(sql, (account, game.seq))?;
    let sql = "UPDATE player_games SET player_id = ?
        WHERE player_id = ? AND house_id IN ('', ?) AND reason = ? AND won = ? AND as_sheriff = ? AND seq = ?";
    tx.run(
        sql,
        (account, guest, &game.house_id, &game.reason, game.won, game.as_sheriff, game.seq),
    )?;
    if game.has_winner {
        let add_results = "INSERT INTO tallies VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost";
        let wins = i64::from(game.won);
        let losses = 1 - wins;
        tx.run(add_results, (account, role.as_str(), wins, losses))?;
        tx.run(add_results, (guest, role.as_str(), -wins, -losses))?;
        tx.run("DELETE FROM tallies WHERE subject = ? AND won = 0 AND lost = 0", [guest])?;
    }
    Ok(())
}
