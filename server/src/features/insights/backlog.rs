//! Games that wait to be reviewed in the background.
//!
//! Addresses take turns, one game each, and so do the players of one address. So a long history
//! delays nobody by much, and neither does a whole school.

use std::collections::{HashMap, VecDeque};

use catchme_protocol::{GameId, PlayerId};
use tokio::sync::Notify;

use crate::base::client::Network;
use crate::base::lock::Lock;

#[derive(Default)]
pub struct Backlog {
    waiting: Lock<Waiting>,
    has_grown: Notify,
}

#[derive(Default)]
struct Waiting {
    /// Whose turn comes next. Each player of `games` is in here once.
    turns: VecDeque<(Network, VecDeque<PlayerId>)>,
    games: HashMap<PlayerId, VecDeque<GameId>>,
}

impl Backlog {
    /// Replaces the player's waiting games, unless there are none. A player who is waiting already
    /// keeps their place.
    pub fn set(&self, network: Network, player: &PlayerId, games: Vec<GameId>) {
        if games.is_empty() {
            return;
        }
        let mut waiting = self.waiting.lock();
        if waiting.games.insert(player.clone(), games.into()).is_some() {
            return;
        }
        match waiting.turns.iter_mut().find(|(known, _)| *known == network) {
            Some((_, players)) => players.push_back(player.clone()),
            None => waiting.turns.push_back((network, [player.clone()].into())),
        }
        self.has_grown.notify_one();
    }

    /// Waits until there is a game. Only one task may call this.
    pub async fn next(&self) -> GameId {
        loop {
            if let Some(game) = self.take() {
                return game;
            }
            self.has_grown.notified().await;
        }
    }

    fn take(&self) -> Option<GameId> {
        let mut waiting = self.waiting.lock();
        let (network, mut players) = waiting.turns.pop_front()?;
        let player = players.pop_front()?;
        let mut games = waiting.games.remove(&player)?;
        let game = games.pop_front();
        if !games.is_empty() {
            waiting.games.insert(player.clone(), games);
            players.push_back(player);
        }
        if !players.is_empty() {
            waiting.turns.push_back((network, players));
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn addresses_take_turns_and_so_do_their_players() {
        let [school, home] = [1, 2].map(|last| Network::from(IpAddr::from([10, 0, 0, last])));
        let games = |ids: &str| ids.split(' ').map(GameId::from).collect();
        let backlog = Backlog::default();
        backlog.set(school, &"ann".into(), games("old"));
        backlog.set(school, &"ben".into(), games("b1 b2"));
        backlog.set(home, &"cat".into(), games("c1 c2"));
        backlog.set(home, &"ann".into(), games("a1 a2 a3"));
        let order: Vec<_> = std::iter::from_fn(|| backlog.take()).collect();
        assert_eq!(order, ["a1", "c1", "b1", "c2", "a2", "b2", "a3"]);
    }
}
