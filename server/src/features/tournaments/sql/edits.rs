//! Writing tournaments.

use catchme_protocol::{ClassId, HouseId, PlayerId, TournamentId};
use jiff::Timestamp;
use rusqlite::params;

use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written, to_json, to_word};
use crate::features::game_setup::FreshHouseRow;
use crate::features::tournaments::rules::{Entrant, Header, Pairing};
use crate::features::{class_members, houses, players};

const CODE_IN_USE: &str = "SELECT 1 FROM tournaments WHERE code = ? AND status <> 'finished'";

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
    /// The players who get a place or rights by this edit. The edit is refused if one has been
    /// deleted or banned meanwhile, or is not in the tournament's class.
    pub newcomers: Vec<PlayerId>,
    /// Whether a finished tournament runs again. If another has taken its code, it gets a new one.
    pub is_reopening: bool,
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
        let class = header.terms.class_id.clone();
        if let Some(maker) = &maker {
            check_may_make_another(tx, maker, class.as_ref())?;
        }
        if let Some(schedule) = schedule
            && !needs_arena(tx, schedule)?
        {
            return Ok(());
        }
        // The edit below fills in the other columns.
        let sql = "INSERT INTO tournaments
            (id, code, terms, private, class_id, maker_id, schedule_seq, created_at, touched_at)
            VALUES (?, ?, '', ?, ?, ?, ?, ?, 0)";
        let created_at = header.created_at.as_millisecond();
        tx.run(
            sql,
            (
                &header.id,
                free_code(tx)?,
                header.terms.private,
                &class,
                &maker,
                schedule,
                created_at,
            ),
        )?;
        let new_organiser = maker.filter(|_| class.is_none());
        Edit { header, new_organiser, ..Edit::default() }.write(tx)
    })
    .await
}

/// Gives the edit back once it is on disk.
pub async fn write_edit(db: &Db, mut edit: Edit) -> Result<Edit> {
    db.write(move |tx| {
        edit.write(tx)?;
        Ok(edit)
    })
    .await
}

impl Edit {
    fn write(&mut self, tx: &Tx) -> Written<()> {
        let id = &self.header.id;
        for player in &self.newcomers {
            players::check_active_in_tx(tx, player)?;
            if let Some(class) = &self.header.terms.class_id {
                class_members::role_in_tx(tx, class, player)?.ok_or(Code::PlayerNotFound)?;
            }
        }
        if self.is_reopening && tx.exists(CODE_IN_USE, [&self.header.code])? {
            self.header.code = free_code(tx)?;
            tx.run("UPDATE tournaments SET code = ? WHERE id = ?", (&self.header.code, id))?;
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
        locked = ?, chat = ?, players = ?, playing = ?, ends_at = ?, paused_at = ?, revision = ?,
        touched_at = ?, wake_at = ?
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
        header.paused_at.map(Timestamp::as_millisecond),
        header.revision,
        header.touched_at.as_millisecond(),
        header.wake_at().map(Timestamp::as_millisecond),
        header.id,
    ];
    tx.run(sql, row)?;
    Ok(())
}

fn write_entrant(tx: &Tx, id: &TournamentId, entrant: &Entrant) -> Written<()> {
    let final_row = entrant.final_row;
    let row = params![
        id,
        entrant.number as i64,
        entrant.player.id,
        entrant.name,
        to_word(&entrant.state),
        final_row.map(|row| row.rank),
        final_row.map(|row| row.points),
        final_row.map(|row| row.buchholz),
        final_row.map(|row| row.sonneborn_berger),
        final_row.map(|row| row.duels),
        final_row.and_then(|row| row.latest_pairing).map(|number| number as i64),
    ];
    tx.run("INSERT OR REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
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
        pairing.decided.as_ref().map(to_word),
        pairing.void,
        pairing.taken_back,
    ];
    tx.run("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
    Ok(())
}

/// Refuses a player who is banned or deleted, or who has made too many unfinished tournaments.
/// A class's tournaments are counted by the class, since one teacher may have many classes.
fn check_may_make_another(tx: &Tx, maker: &PlayerId, class: Option<&ClassId>) -> Written<()> {
    players::check_active_in_tx(tx, maker)?;
    if let Some(class) = class {
        class_members::check_teacher(tx, class, maker)?;
        let sql = "SELECT count(*) FROM tournaments WHERE class_id = ? AND status <> 'finished'";
        return tx.check_below_limit(
            sql,
            [class],
            "class_tournaments",
            limits::TOURNAMENTS_PER_CLASS,
        );
    }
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
    for _ in 0..100 {
        let code = rand::random_range(100_000..1_000_000).to_string();
        if !tx.exists(CODE_IN_USE, [&code])? {
            return Ok(code);
        }
    }
    Err(Code::ServerFull.into())
}
