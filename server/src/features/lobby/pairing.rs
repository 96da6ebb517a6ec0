//! Quick pairing: from a seek to a duel in a fresh house, or to the game of an open lobby.

use std::sync::Arc;

use catchme_protocol::{HouseSize, LobbyEnd, QuickPair, Role, RoleChoice, ServerMessage, Terms};

use super::Lobbies;
use super::seeks::{Pair, Seek};
use super::terms::new_game;
use crate::base::error::{Code, Error, Result};
use crate::base::listeners::NewsQueue;
use crate::delivery::Caller;
use crate::features::game_setup::{Readiness, Setup, SetupRequest};
use crate::features::matches::{GameEvent, GameNews};
use crate::features::players;

impl Lobbies {
    pub async fn seek(self: &Arc<Self>, caller: &Caller, terms: QuickPair) -> Result<()> {
        let player = self.check_proposer(caller).await?;
        // The game that the seek has led to would otherwise get it refused as `already_playing`.
        if terms.resume {
            self.seeks.lock().check_not_committed(&player.id)?;
        }
        self.check_can_play(&player, terms.clock, terms.rated)?;
        let class = self.class_of(&player).await?;
        let seek = Seek::new(caller.clone(), player, terms, class);
        let lobbies = self.attended_lobbies();
        if let Some(pair) = self.seeks.lock().add(seek, &lobbies)? {
            tokio::spawn(self.clone().bring_together(pair));
        }
        Ok(())
    }

    pub fn cancel_seek(&self, caller: &Caller) -> Result<()> {
        self.seeks.lock().cancel(caller)
    }

    /// Pairs the seeks that have come to fit each other by waiting. Call it once a tick.
    pub fn pair_waiting(self: &Arc<Self>) {
        let lobbies = self.attended_lobbies();
        for pair in self.seeks.lock().pair_waiting(&lobbies, self.waits.computer_offer) {
            tokio::spawn(self.clone().bring_together(pair));
        }
    }

    /// The news of games that [`Lobbies::update_seeks`] must be given.
    pub fn listen_to_games(&self) -> NewsQueue<GameNews> {
        self.matches.listen(|news| matches!(news.event, GameEvent::Started | GameEvent::Ended))
    }

    /// A timed game withdraws its players' timed seeks, and a game's ending is the end of the seeks
    /// that led to it.
    pub fn update_seeks(&self, news: &GameNews) {
        let mut seeks = self.seeks.lock();
        for role in Role::BOTH {
            let player_id = &news.players[role];
            match news.event {
                GameEvent::Started if news.is_timed => seeks.withdraw_timed(player_id),
                GameEvent::Ended => _ = seeks.end_commitment(player_id, &news.game_id),
                _ => {}
            }
        }
    }

    /// Gets the pair a house and starts their game, unless either cancels first.
    async fn bring_together(self: Arc<Self>, pair: Pair) {
        let Some(setup) = self.setup_for(&pair).await.transpose() else { return };
        if !self.seeks.lock().commit(&pair.game_id) {
            return;
        }
        let started = match setup {
            Ok(setup) if pair.lobby.is_some() => {
                self.take(&pair.seeks[0].caller, &pair.game_id, RoleChoice::Random, setup).await
            }
            Ok(setup) => self.start_duel(&pair, setup).await,
            Err(error) => Err(error),
        };
        if let Err(error) = started {
            self.break_up(pair, &error);
        }
    }

    /// `None` if the pair has broken up during the wait.
    async fn setup_for(&self, pair: &Pair) -> Result<Option<Setup>> {
        let head_start = pair.has_head_start();
        let request = match &pair.lobby {
            Some(lobby) => self.setup_request(&lobby.terms).await?,
            None => SetupRequest::FreshHouse { size: HouseSize::Medium, head_start },
        };
        let callers: Vec<_> = pair.seeks.iter().map(|seek| &seek.caller).collect();
        let clients: Vec<_> = callers.iter().map(|caller| &caller.client).collect();
        match self.setups.request(request, &clients).await? {
            Readiness::Ready(setup) => Ok(Some(setup)),
            Readiness::Pending(pending) => {
                let is_wanted = || self.seeks.lock().is_paired(&pair.game_id);
                self.wait_for_setup(pending, &callers, is_wanted).await
            }
        }
    }

    async fn start_duel(&self, pair: &Pair, setup: Setup) -> Result<()> {
        let (first, second) = (&pair.seeks[0], &pair.seeks[1]);
        // Either may have taken a name or finished a rated duel while they waited.
        let host = players::find(&self.db, &first.player.id).await?;
        let guest = players::find(&self.db, &second.player.id).await?;
        let rated = first.terms.rated && second.terms.rated;
        let terms = Terms { clock: first.terms.clock, duel: true, rated, ..Terms::default() };
        let game = new_game(pair.game_id.clone(), host, guest, &terms, setup);
        self.matches.start(game, vec![first.caller.clone(), second.caller.clone()]).await
    }

    /// The game could not start. If that was because of a player or their lobby, whoever still can play
    /// goes back to waiting. Otherwise both are refused.
    fn break_up(&self, pair: Pair, error: &Error) {
        let is_due_to_a_player = matches!(
            error.code,
            Code::AlreadyPlaying
                | Code::OpponentBusy
                | Code::Blocked
                | Code::PlayerNotFound
                | Code::LobbyTaken
                | Code::LobbyNotFound
                | Code::HouseNotFound
        );
        let mut seeks = self.seeks.lock();
        for seek in pair.seeks {
            let still_wants_game = seeks.end_commitment(&seek.player.id, &pair.game_id);
            if !is_due_to_a_player {
                self.hub.refuse(&seek.caller, error.clone(), None);
            } else if still_wants_game
                && self.check_can_play(&seek.player, seek.terms.clock, seek.terms.rated).is_ok()
            {
                seeks.put_back(seek);
            } else {
                seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Withdrawn });
            }
        }
    }
}
