//! Quick pairing: from a seek to a duel in a fresh house.

use std::sync::Arc;

use catchme_protocol::{HouseSize, LobbyEnd, QuickPair, ServerMessage, Terms};

use super::Lobbies;
use super::seeks::{Pair, Seek};
use crate::base::error::{Code, Error, Result};
use crate::delivery::Caller;
use crate::features::engine::HouseKind;
use crate::features::game_setup::FreshHouse;
use crate::features::players;

impl Lobbies {
    pub async fn seek(self: &Arc<Self>, caller: &Caller, wish: QuickPair) -> Result<()> {
        let player = self.proposer(caller).await?;
        self.check_player(&player, wish.clock, wish.rated)?;
        if let Some(pair) = self.seeks.lock().add(Seek::new(caller.clone(), player, wish)) {
            tokio::spawn(self.clone().seat(pair));
        }
        Ok(())
    }

    pub fn cancel_seek(&self, caller: &Caller) -> Result<()> {
        self.seeks.lock().cancel(caller)
    }

    pub fn pair_waiting(self: &Arc<Self>) {
        for pair in self.seeks.lock().pair_waiting(self.waits.computer_offer) {
            tokio::spawn(self.clone().seat(pair));
        }
    }

    async fn seat(self: Arc<Self>, pair: Pair) {
        let callers = pair.seeks.each_ref().map(|seek| seek.caller.clone());
        let kind = HouseKind { size: HouseSize::Medium, head_start: pair.has_head_start() };
        let take = |caller: &Caller| self.stock.take(kind, &caller.client);
        let fresh = match callers.iter().find_map(take) {
            Some(fresh) => Ok(Some(fresh)),
            None => {
                let is_wanted = || self.seeks.lock().is_matched(&pair.game);
                self.wait_for_house(kind, &callers, is_wanted).await
            }
        };
        if self.seeks.lock().commit(&pair.game)
            && let Err(error) = async { self.start_duel(&pair, fresh?, callers).await }.await
        {
            self.break_up(pair, &error);
        }
    }

    async fn start_duel(
        &self,
        pair: &Pair,
        fresh: Option<FreshHouse>,
        callers: [Caller; 2],
    ) -> Result<()> {
        let [first, second] = &pair.seeks;
        // Either may have taken a name or finished a rated duel while they waited.
        let players = [
            players::find(&self.db, &first.player.id).await?,
            players::find(&self.db, &second.player.id).await?,
        ];
        let QuickPair { clock, rated, .. } = first.wish;
        let head_start = pair.has_head_start();
        let terms = Terms { clock, duel: true, rated, head_start, ..Terms::default() };
        let game = self.new_game(pair.game.clone(), &terms, players, fresh).await?;
        self.matches.start(game, callers.into()).await
    }

    /// If the duel failed because of one player, the other waits on. Otherwise both are refused.
    fn break_up(&self, Pair { game, seeks }: Pair, error: &Error) {
        use Code::{AlreadyPlaying, Blocked, OpponentBusy, PlayerNotFound};
        let is_personal =
            matches!(error.code, AlreadyPlaying | OpponentBusy | Blocked | PlayerNotFound);
        let mut all = self.seeks.lock();
        for seek in seeks {
            let still_wanted = all.end(&seek.player.id, &game);
            if !is_personal {
                self.hub.refuse(&seek.caller, error.clone(), None);
            } else if still_wanted
                && self.check_player(&seek.player, seek.wish.clock, seek.wish.rated).is_ok()
            {
                all.wait_on(seek);
            } else {
                seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Withdrawn });
            }
        }
    }
}
