//! Writing tournaments.

use catchme_protocol::{HouseId, PlayerId, TournamentId};
use jiff::Timestamp;
use rusqlite::params;

use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written, to_json, to_word};
use crate::features::game_setup::FreshHouseRow;
use crate::features::tournaments::rules::{Entrant, Header, Pairing};
use crate::features::{houses, players};

/// A change to one tournament, which is stored whole or not at all.
#[derive(Default)]
pub struct Edit {
    /// The whole header, as it is to be.
    pub header: Header,
    /// The entrants who are new or have changed.
    pub entrants: Vec<Entrant>,
    /// The pairings that are new or have changed.
    pub pairings: Vec<Pairing>,
    pub new_organiser: Option<PlayerId>,
    /// A player who gets a place or rights by this edit. The edit is refused if they have been
    /// deleted or banned meanwhile.
    pub newcomer: Option<PlayerId>,
    /// The house of the round that this edit begins.
    pub round_house: Option<HouseId>,
    /// If that house is a fresh one, it is stored with the edit.
    pub fresh_house: Option<FreshHouseRow>,
}

/// Stores a new tournament, with a code that no unfinished tournament has.
///
/// `schedule` is the number of the schedule that it is made from, if any. Nothing is stored if that
/// schedule has gone, or already has an unfinished arena.
pub async fn add_tournament(db: &Db, header: Header, schedule: Option<i64>) -> Result<()> {
    db.write(move |tx| {
        let maker = header.maker.as_ref().map(|maker| maker.id.clone());
        if let Some(maker) = &maker {
            check_may_make_another(tx, maker)?;
        }
        if let Some(schedule) = schedule
            && !needs_arena(tx, schedule)?
        {
            return Ok(());
        }
        // The edit below fills in the other columns.
        let sql = "INSERT INTO tournaments
            (id, code, terms, private, maker_id, schedule_seq, created_at, touched_at)
            VALUES (?, ?, '', ?, ?, ?, ?, 0)";
        let created_at = header.created_at.as_millisecond();
        tx.run(
            sql,
            (&header.id, free_code(tx)?, header.terms.private, &maker, schedule, created_at),
        )?;
        Edit { header, new_organiser: maker, ..Edit::default() }.write(tx)
    })
    .await
}

/// Gives the edit back once it is on disk.
pub async fn write_edit(db: &Db, edit: Edit) -> Result<Edit> {
    db.write(move |tx| {
        edit.write(tx)?;
        Ok(edit)
    })
    .await
}

impl Edit {
    fn write(&self, tx: &Tx) -> Written<()> {
        let id = &self.header.id;
        if let Some(player) = &self.newcomer {
            players::check_active_in_tx(tx, player)?;
        }
        if let Some(fresh_house) = &self.fresh_house {
            fresh_house.store(tx)?;
        }
        if let Some(house_id) = &self.round_house {
            houses::check_open(tx, house_id)?;
            // The house's plan then outlasts a deletion, which duels that have yet to start need.
            houses::note_played(tx, house_id)?;
        }
        write_header(tx, &self.header)?;
        if let Some(player) = &self.new_organiser {
            tx.run("INSERT OR IGNORE INTO organisers VALUES (?, ?)", (id, player))?;
        }
        for entrant in &self.entrants {
            write_entrant(tx, id, entrant)?;
        }
        for pairing in &self.pairings {
            write_pairing(tx, id, pairing)?;
        }
        Ok(())
    }
}

fn write_header(tx: &Tx, header: &Header) -> Written<()> {
    let sql = "UPDATE tournaments SET terms = ?, status = ?, round = ?, house_id = ?, opening = ?,
        locked = ?, chat = ?, players = ?, playing = ?, ends_at = ?, touched_at = ?, wake_at = ?
        WHERE id = ?";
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
        header.id,
    ];
    tx.run(sql, row)?;
    Ok(())
}

fn write_entrant(tx: &Tx, id: &TournamentId, entrant: &Entrant) -> Written<()> {
    let Entrant { number, player, name, state, final_rank } = entrant;
    let sql = "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?)";
    tx.run(sql, (id, *number as i64, &player.id, name, to_word(state), final_rank))?;
    Ok(())
}

fn write_pairing(tx: &Tx, id: &TournamentId, pairing: &Pairing) -> Written<()> {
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
    Ok(())
}

/// Refuses a player who is banned or deleted, or who has made too many unfinished tournaments.
fn check_may_make_another(tx: &Tx, maker: &PlayerId) -> Written<()> {
    players::check_active_in_tx(tx, maker)?;
    let sql = "SELECT count(*) FROM organisers CROSS JOIN tournaments ON id = tournament_id
        WHERE player_id = ?1 AND maker_id = ?1 AND status <> 'finished'";
    tx.check_below_limit(sql, [maker], "tournaments", limits::TOURNAMENTS_PER_PLAYER)
}

fn needs_arena(tx: &Tx, schedule: i64) -> Written<bool> {
    let sql = "SELECT 1 FROM schedules s WHERE seq = ? AND NOT EXISTS
        (SELECT 1 FROM tournaments WHERE schedule_seq = s.seq AND status <> 'finished')";
    Ok(tx.exists(sql, [schedule])?)
}

/// Draws six digits that no unfinished tournament has.
fn free_code(tx: &Tx) -> Written<String> {
    let sql = "SELECT 1 FROM tournaments WHERE code = ? AND status <> 'finished'";
    for _ in 0..100 {
        let code = rand::random_range(100_000..1_000_000).to_string();
        if !tx.exists(sql, [&code])? {
            return Ok(code);
        }
    }
    Err(Code::ServerFull.into())
}
