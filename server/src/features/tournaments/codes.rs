//! What people type at `/join`: a tournament's code, or a pass for a seat or for an organiser's rights.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use catchme_protocol::{
    self as wire, EntrantState, Player, PlayerId, PlayerKind, TournamentId, TournamentSummary,
};
use jiff::Timestamp;
use serde_json::json;

use super::loaded::Loaded;
use super::rules::Entrant;
use super::{Tournaments, sql};
use crate::base::allowance::Allowance;
use crate::base::client::{Client, Network};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::rates::slow_down;

const PASS_LASTS: Duration = Duration::from_mins(10);
const ROOM_LASTS: Duration = Duration::from_hours(12);

pub struct Codes {
    /// By their digits.
    passes: HashMap<String, Pass>,
    /// For each tournament, the address at which its organiser last was, and when.
    rooms: HashMap<String, (Network, Instant)>,
    limits_guesses: bool,
    /// Of wrong codes. Right ones cost nothing, so a school behind one address can all come at once.
    by_player: Allowance<PlayerId>,
    by_network: Allowance<Network>,
}

#[derive(Clone)]
struct Pass {
    tournament_id: TournamentId,
    /// The entrant's number. Without one, it is for an organiser.
    seat: Option<usize>,
    made_at: Instant,
    /// The id of whoever has used it. They can send it again, in case the answer was lost.
    used_by: Option<PlayerId>,
}

impl Codes {
    pub fn new(limits_guesses: bool) -> Codes {
        Codes {
            passes: HashMap::new(),
            rooms: HashMap::new(),
            limits_guesses,
            by_player: Allowance::new(10, Duration::from_secs(10)),
            by_network: Allowance::new(120, Duration::from_secs(10)),
        }
    }

    pub fn note_room(&mut self, id: &str, network: Network) {
        self.rooms.insert(id.to_owned(), (network, Instant::now()));
    }

    /// Counts a wrong code. Whoever has guessed too often is refused a right one too, or the refusal
    /// would tell them apart. But no guesser can lock a class out of its own tournament.
    fn judge(&mut self, client: &Client, is_right: bool, tournament: Option<&str>) -> Result<()> {
        let room = tournament.and_then(|id| self.rooms.get(id));
        client
            .player
            .iter()
            .try_for_each(|player| self.by_player.check(player, 1))
            .map_err(slow_down)?;
        if room.is_none_or(|&(network, _)| network != client.network) {
            self.by_network.check(&client.network, 1).map_err(slow_down)?;
        }
        if !is_right && self.limits_guesses {
            client.player.iter().for_each(|player| self.by_player.charge(player.clone(), 1));
            self.by_network.charge(client.network, 1);
        }
        if is_right { Ok(()) } else { Err(Code::WrongDigits.into()) }
    }

    fn pass(&self, digits: &str, client: &Client) -> Option<Pass> {
        let pass = self.passes.get(digits).filter(|pass| pass.made_at.elapsed() < PASS_LASTS)?;
        let is_open = pass.used_by.is_none() || pass.used_by.as_deref() == client.player.as_deref();
        is_open.then(|| pass.clone())
    }

    /// A seat has one pass at a time, and asking again gives the same one more time.
    fn issue(&mut self, pass: Pass) -> String {
        let is_same = |it: &Pass| it.tournament_id == pass.tournament_id && it.seat == pass.seat;
        self.passes.retain(|_, it| !is_same(it) || it.used_by.is_none());
        let mut digits = self.passes.iter().find(|(_, it)| is_same(it)).map(|it| it.0.clone());
        while digits.is_none() {
            let drawn = rand::random_range(10_000_000..100_000_000).to_string();
            digits = Some(drawn).filter(|drawn| !self.passes.contains_key(drawn));
        }
        let digits = digits.unwrap_or_default();
        self.passes.insert(digits.clone(), pass);
        digits
    }
}

impl Tournaments {
    pub fn forget_idle(&self) {
        let mut codes = self.codes.lock();
        codes.passes.retain(|_, pass| pass.made_at.elapsed() < PASS_LASTS);
        codes.rooms.retain(|_, (_, at)| at.elapsed() < ROOM_LASTS);
        codes.by_player.forget_idle();
        codes.by_network.forget_idle();
    }

    /// Somebody is about to show the code. If they are an organiser, their class is at their address.
    pub async fn note_showing(&self, id: &str, client: &Client) -> Result<()> {
        let opened = self.open(id).await?;
        if client.player.as_ref().is_some_and(|player| opened.is_organiser(player)) {
            self.codes.lock().note_room(id, client.network);
        }
        Ok(())
    }

    pub async fn issue_pass(
        &self,
        id: &str,
        organiser: &str,
        player_id: Option<&str>,
    ) -> Result<wire::Pass> {
        let opened = self.open_for(id, organiser).await?;
        let entrant = player_id.map(|id| opened.entrant(id).ok_or(Code::NotEntered)).transpose()?;
        entrant.into_iter().try_for_each(|entrant| opened.check_transferable(entrant))?;
        let (tournament_id, seat) = (id.into(), entrant.map(|entrant| entrant.number));
        let new = Pass { tournament_id, seat, made_at: Instant::now(), used_by: None };
        let code = self.codes.lock().issue(new);
        Ok(wire::Pass { code, lasts_s: PASS_LASTS.as_secs() as u32 })
    }

    /// The tournament that `typed` leads to. A pass is redeemed for `bearer`.
    pub async fn follow_code(
        &self,
        client: &Client,
        bearer: Option<Player>,
        typed: &str,
    ) -> Result<TournamentSummary> {
        let is_padding = |c: &char| c.is_whitespace() || "-‐‑–—".contains(*c);
        let digits: String = typed.chars().filter(|c| !is_padding(c)).collect();
        let by_code = sql::lists::tournament_with_code(&self.parts.db, &digits).await?;
        let pass = self.codes.lock().pass(&digits, client);
        let id = by_code.clone().or_else(|| Some(pass.as_ref()?.tournament_id.clone()));
        self.codes.lock().judge(client, id.is_some(), by_code.as_deref())?;
        let mut opened = self.open(&id.unwrap_or_default()).await?;
        if pass.is_some() {
            let bearer = bearer.ok_or(Code::TokenRequired)?;
            // Somebody else may have used it during the wait.
            let pass = self.codes.lock().pass(&digits, client).ok_or(Code::WrongDigits)?;
            let used_by = Some(bearer.id.clone());
            match pass.seat {
                _ if pass.used_by.is_some() => {}
                Some(seat) => opened.give_seat(seat, bearer).await?,
                None => opened.add_organiser(bearer).await?,
            }
            self.codes.lock().passes.insert(digits, Pass { used_by, ..pass });
        }
        Ok(opened.header().summary(Timestamp::now()))
    }
}

impl Loaded {
    /// An account's games and rating are its own, whatever an organiser says.
    fn check_transferable(&self, entrant: &Entrant) -> Result<()> {
        self.header().check_unfinished()?;
        match entrant.player.kind {
            PlayerKind::Guest => Ok(()),
            PlayerKind::Deleted => Err(Code::PlayerNotFound.into()),
            _ => Err(Code::BadTerms.with(json!({"why": "account_seat"}))),
        }
    }

    async fn add_organiser(&mut self, bearer: Player) -> Result<()> {
        if self.is_organiser(&bearer.id) {
            return Ok(());
        } else if self.stored.organisers.len() >= limits::ORGANISERS {
            return Err(Error::too_many("organisers", limits::ORGANISERS));
        }
        let mut edit = self.edit();
        (edit.newcomer, edit.new_organiser) = (Some(bearer.id.clone()), Some(bearer.id));
        self.save(edit).await
    }

    /// The seat's name, results and game in play all go to `bearer`.
    async fn give_seat(&mut self, number: usize, bearer: Player) -> Result<()> {
        let mut seat = self.stored.entrants[number].clone();
        self.check_transferable(&seat)?;
        self.check_kind(&bearer)?;
        let mut edit = self.edit();
        // A pupil often enters again on the new tablet before asking for help. The old one gets that entry.
        if let Some(second) = self.entrant(&bearer.id).filter(|it| it.number != number) {
            if self.latest_pairing(second.number).is_some() {
                return Err(Code::AlreadyEntered.into());
            }
            let player = seat.player.clone();
            edit.entrants.push(Entrant { player, ..second.in_state(EntrantState::Withdrawn) });
        }
        if seat.state == EntrantState::Paused {
            seat.state = EntrantState::Active;
        }
        edit.newcomer = Some(bearer.id.clone());
        edit.entrants.push(Entrant { player: bearer, ..seat });
        self.save(edit).await?;
        let _ = self.advance().await;
        Ok(())
    }
}
