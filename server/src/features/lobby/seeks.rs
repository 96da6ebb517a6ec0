//! Who is looking for an opponent. A *seek* goes through three stages, and can be cancelled in the
//! first two: waiting for an opponent, matched and waiting for a house, and committed to a game.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{GameId, LobbyEnd, Player, PlayerId, PlayerKind, QuickPair, ServerMessage};
use serde_json::json;
use tokio::time::Instant;

use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::ids::SocketId;
use crate::delivery::{Caller, Frame, Hub};

/// What a guest is paired as.
const UNRATED: f64 = 1500.0;

#[derive(Clone)]
pub struct Seek {
    pub caller: Caller,
    pub player: Player,
    pub wish: QuickPair,
    since: Instant,
    offered_computer: bool,
}

/// Two seeks that have been matched, and the id that their game will have.
#[derive(Clone)]
pub struct Pair {
    pub game: GameId,
    pub seeks: [Seek; 2],
}

impl Pair {
    pub fn has_head_start(&self) -> bool {
        self.seeks.iter().all(|seek| seek.wish.head_start)
    }
}

/// A player has one seek at most, in any stage.
pub struct Seeks {
    hub: Arc<Hub>,
    /// Oldest first.
    waiting: Vec<Seek>,
    matched: Vec<Pair>,
    /// Kept until the game ends, since a cancellation can cross with its snapshot.
    committed: HashMap<PlayerId, Commitment>,
}

struct Commitment {
    game: GameId,
    socket: SocketId,
    /// Whether the player has tried to cancel, and so does not wait on if the game fails to start.
    regretted: bool,
}

impl Seek {
    pub fn new(caller: Caller, player: Player, wish: QuickPair) -> Seek {
        Seek { caller, player, wish, since: Instant::now(), offered_computer: false }
    }

    fn rating(&self) -> f64 {
        self.player.rating.map_or(UNRATED, |rating| rating.value)
    }

    /// The gap in rating to a `later` seek, if the two can be paired. The allowed gap grows with
    /// the wait.
    fn gap(&self, later: &Seek, hub: &Hub) -> Option<f64> {
        let wish =
            |seek: &Seek| (seek.wish.clock, seek.wish.rated, seek.player.kind == PlayerKind::Bot);
        let gap = (self.rating() - later.rating()).abs();
        let fits =
            wish(self) == wish(later) && gap <= 200.0 + 50.0 * self.since.elapsed().as_secs_f64();
        (fits && !hub.ignores.keep_apart(&self.player.id, &later.player.id)).then_some(gap)
    }

    pub fn tell(&self, hub: &Hub, message: &ServerMessage) {
        hub.send(self.caller.socket, &Frame::new(message));
    }
}

impl Seeks {
    pub fn new(hub: Arc<Hub>) -> Seeks {
        Seeks { hub, waiting: Vec::new(), matched: Vec::new(), committed: HashMap::new() }
    }

    /// Takes the place of the player's earlier seek. Returns a pair if somebody fits.
    pub fn add(&mut self, seek: Seek) -> Option<Pair> {
        self.committed.remove(seek.player.id.as_str());
        self.close_others(&seek.caller, &seek.player.id);
        match closest(self.waiting.iter().map(|earlier| earlier.gap(&seek, &self.hub))) {
            Some(index) => Some(self.pair(index, seek)),
            None => {
                self.wait(self.waiting.len(), seek);
                None
            }
        }
    }

    /// Pairs those whose allowed gaps have grown to meet, and offers the computer to those who
    /// have waited for `patience`.
    pub fn pair_waiting(&mut self, patience: Duration) -> Vec<Pair> {
        let (mut pairs, mut index) = (Vec::new(), 0);
        while let Some((seek, later)) = self.waiting[index..].split_first_mut() {
            if let Some(offset) = closest(later.iter().map(|later| seek.gap(later, &self.hub))) {
                let second = self.waiting.remove(index + 1 + offset);
                pairs.push(self.pair(index, second));
                continue;
            }
            if seek.since.elapsed() >= patience
                && !std::mem::replace(&mut seek.offered_computer, true)
            {
                let level = (3.0 + (seek.rating() - UNRATED) / 200.0).round().clamp(1.0, 6.0) as u8;
                seek.tell(&self.hub, &ServerMessage::ComputerOffered { level });
            }
            index += 1;
        }
        pairs
    }

    /// After a cancellation is confirmed, no game comes of the seek.
    pub fn cancel(&mut self, caller: &Caller) -> Result<()> {
        let player = caller.player()?;
        if let Some(commitment) = self.committed.get_mut(player) {
            commitment.regretted = true;
            return Err(Code::AlreadyPaired.with(json!({"game_id": commitment.game})));
        }
        self.close_others(caller, player);
        self.hub.reply(caller, &ServerMessage::SeekClosed { reason: LobbyEnd::Cancelled });
        Ok(())
    }

    pub fn forget_socket(&mut self, socket: SocketId) {
        self.remove(|seek| seek.caller.socket == socket);
    }

    pub fn withdraw_timed(&mut self, player: &str) {
        for seek in self.remove(|seek| seek.player.id == player && seek.wish.clock.is_some()) {
            seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Withdrawn });
        }
    }

    pub fn is_matched(&self, game: &GameId) -> bool {
        self.matched.iter().any(|pair| pair.game == *game)
    }

    /// Moves a pair to the last stage. False if either has left it meanwhile.
    pub fn commit(&mut self, game: &GameId) -> bool {
        let hub = self.hub.clone();
        let seeks = self.matched.iter().filter(|pair| pair.game == *game).flat_map(|it| &it.seeks);
        let gone: Vec<_> =
            seeks.map(|seek| seek.caller.socket).filter(|&it| !hub.is_open(it)).collect();
        gone.into_iter().for_each(|socket| self.forget_socket(socket));
        let Some(pair) = self.matched.extract_if(.., |pair| pair.game == *game).next() else {
            return false;
        };
        for Seek { caller, player, .. } in pair.seeks {
            let commitment =
                Commitment { game: game.clone(), socket: caller.socket, regretted: false };
            self.committed.insert(player.id.as_str().into(), commitment);
        }
        true
    }

    /// The game has ended, or could not start. Returns whether the player still wanted it.
    pub fn end(&mut self, player: &str, game: &GameId) -> bool {
        let is_theirs = self.committed.get(player).is_some_and(|it| it.game == *game);
        let commitment = is_theirs.then(|| self.committed.remove(player)).flatten();
        commitment.is_some_and(|it| !it.regretted && self.hub.is_open(it.socket))
    }

    /// Puts somebody whose opponent has dropped out at the front of the queue.
    pub fn wait_on(&mut self, seek: Seek) {
        self.wait(0, seek);
    }

    fn wait(&mut self, place: usize, seek: Seek) {
        seek.tell(
            &self.hub,
            &ServerMessage::Seeking { clock: seek.wish.clock, rated: seek.wish.rated },
        );
        self.waiting.insert(place, seek);
    }

    fn pair(&mut self, index: usize, second: Seek) -> Pair {
        let seeks = [self.waiting.remove(index), second];
        self.matched.push_mut(Pair { game: ids::fresh().into(), seeks }).clone()
    }

    /// Removes the player's seek, and says so if it was made in another tab.
    fn close_others(&mut self, caller: &Caller, player: &str) {
        let removed = self.remove(|seek| seek.player.id == player);
        for seek in removed.iter().filter(|seek| seek.caller.socket != caller.socket) {
            seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Cancelled });
        }
    }

    fn remove(&mut self, test: impl Fn(&Seek) -> bool) -> Vec<Seek> {
        let mut removed: Vec<_> = self.waiting.extract_if(.., |seek| test(seek)).collect();
        let broken: Vec<_> = self.matched.extract_if(.., |it| it.seeks.iter().any(&test)).collect();
        for seek in broken.into_iter().flat_map(|pair| pair.seeks) {
            if test(&seek) { removed.push(seek) } else { self.wait_on(seek) }
        }
        removed
    }
}

fn closest(gaps: impl Iterator<Item = Option<f64>>) -> Option<usize> {
    let fitting = gaps.enumerate().filter_map(|(index, gap)| Some((index, gap?)));
    fitting.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
