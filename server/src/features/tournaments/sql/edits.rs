//! Writing tournaments.

use std::sync::Arc;

use catchme_protocol::PlayerId;
use jiff::Timestamp;
use rusqlite::params;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written, to_json, to_word};
use crate::features::game_setup::FreshHouseRow;
use crate::features::tournaments::rules::{Entrant, Header, Pairing};
use crate::features::{houses, players};
use crate::game::house::StoredHouse;

/// A change to one tournament, which is stored whole or not at all.
#[derive(Default)]
pub struct Edit {
    pub header: Header,
    /// New ones, and those that have changed.
    pub entrants: Vec<Entrant>,
    pub pairings: Vec<Pairing>,
    pub new_organiser: Option<PlayerId>,
    /// A player who gets a seat by this, and so must not have been deleted or banned meanwhile.
    pub newcomer: Option<PlayerId>,
    /// The house of a round that this begins, and its row if it is a fresh one.
    pub house: Option<(Arc<StoredHouse>, Option<FreshHouseRow>)>,
}

/// Gives it a code that no unfinished tournament has. A schedule's is not stored if the schedule
/// has gone, or has one already.
pub async fn add_tournament(db: &Db, header: Header, schedule: Option<i64>) -> Result<()> {
    db.write(move |tx| {
        let maker = header.maker.as_ref().map(|maker| &maker.id);
        maker.into_iter().try_for_each(|maker| check_maker(tx, maker))?;
        let sql = "SELECT 1 FROM schedules s WHERE seq = ? AND NOT EXISTS
                (SELECT 1 FROM tournaments WHERE schedule_seq = s.seq AND status <> 'finished')";
        if schedule.is_some() && !tx.exists(sql, [schedule])? {
            return Ok(());
        }
        let sql = "INSERT INTO tournaments (id, code, terms, private, maker_id, schedule_seq,
                created_at, touched_at) VALUES (?, ?, '', ?, ?, ?, ?, 0)";
        let (id, private) = (&header.id, header.terms.private);
        let created_at = header.created_at.as_millisecond();
        tx.run(sql, (id, free_code(tx)?, private, maker, schedule, created_at))?;
        let new_organiser = maker.cloned();
        Edit { header, new_organiser, ..Edit::default() }.write(tx)
    })
    .await
}

/// Gives the edit back once it is on disk.
pub async fn edit_tournament(db: &Db, edit: Edit) -> Result<Edit> {
    db.write(move |tx| edit.write(tx).map(|()| edit)).await
}

impl Edit {
    fn write(&self, tx: &Tx) -> Written<()> {
        let Edit { header, entrants, pairings, new_organiser, newcomer, house } = self;
        let id = &header.id;
        newcomer.iter().try_for_each(|player| players::check_active_in_tx(tx, player))?;
        if let Some((house, fresh)) = house {
            if let Some(fresh) = fresh {
                fresh.store(tx)?;
            }
            houses::check_open(tx, &house.id)?;
            // Its plan then outlasts a deletion, for duels that have yet to start.
            houses::note_played(tx, &house.id)?;
        }
        let sql = "UPDATE tournaments SET terms = ?, status = ?, round = ?, house_id = ?, opening = ?, locked = ?,
            chat = ?, players = ?, playing = ?, ends_at = ?, touched_at = ?, wake_at = ? WHERE id = ?";
        let row = params![
            to_json(&header.terms),
            to_word(&header.status),
            header.round,
            header.house_id,
            to_json(&header.opening),
            header.locked,
            header.chat,
            header.players,
            header.playing,
            header.ends_at.map(Timestamp::as_millisecond),
            header.touched_at.as_millisecond(),
            header.wake_at().map(Timestamp::as_millisecond),
            id,
        ];
        tx.run(sql, row)?;
        if let Some(player) = new_organiser {
            tx.run("INSERT OR IGNORE INTO organisers VALUES (?, ?)", (id, player))?;
        }
        for Entrant { number, player, name, state, final_rank } in entrants {
            let sql = "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?)";
            tx.run(sql, (id, *number as i64, &player.id, name, to_word(state), final_rank))?;
        }
        for pairing in pairings {
            let row = params![
                id,
                pairing.number as i64,
                pairing.round,
                to_json(&pairing.entrants),
                pairing.house_id,
                pairing.duel_id,
                pairing.called_off,
                to_json(&pairing.game_ids),
                pairing.points.as_ref().map(to_json),
                to_json(&pairing.opening),
            ];
            tx.run("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }
}

fn check_maker(tx: &Tx, id: &str) -> Written<()> {
    players::check_active_in_tx(tx, &id.into())?;
    let sql = "SELECT 1 FROM organisers CROSS JOIN tournaments ON id = tournament_id
        WHERE player_id = ?1 AND maker_id = ?1 AND status <> 'finished' LIMIT 1 OFFSET ?2";
    let limit = limits::TOURNAMENTS_PER_PLAYER;
    let is_full = tx.exists(sql, (id, limit as i64 - 1))?;
    if is_full { Err(Error::too_many("tournaments", limit).into()) } else { Ok(()) }
}

fn free_code(tx: &Tx) -> Written<String> {
    for _ in 0..100 {
        let code = rand::random_range(100_000..1_000_000).to_string();
        if !tx
            .exists("SELECT 1 FROM tournaments WHERE code = ? AND status <> 'finished'", [&code])?
        {
            return Ok(code);
        }
    }
    Err(Code::ServerFull.into())
}
