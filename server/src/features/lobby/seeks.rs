//! Who is looking for an opponent by quick pairing. Each such request is a *seek*.
//!
//! A seek is first *waiting* for an opponent, then *paired* and waiting for a house, and last
//! *committed* to a game. It can be cancelled in the first two stages.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ClassId, GameId, LobbyEnd, Player, PlayerId, PlayerKind, QuickPair, ServerMessage,
};
use serde_json::json;
use tokio::time::Instant;

use crate::base::error::{Code, Result};
use crate::base::ids::{self, SocketId};
use crate::delivery::{Caller, Frame, Hub};

/// The rating by which a guest is paired.
const GUEST_RATING: f64 = 1500.0;
/// How far apart two ratings may be at first, and how much that grows with each second of waiting.
const FIRST_RATING_GAP: f64 = 200.0;
const RATING_GAP_PER_SECOND: f64 = 50.0;

#[derive(Clone)]
pub struct Seek {
    pub caller: Caller,
    pub player: Player,
    pub terms: QuickPair,
    /// A pupil's class, within which alone they are paired.
    class: Option<ClassId>,
    since: Instant,
    was_offered_computer: bool,
}

/// Two seeks that fit each other, and the id that their game will have.
#[derive(Clone)]
pub struct Pair {
    pub game_id: GameId,
    pub seeks: [Seek; 2],
}

/// A player has one seek at most, in any stage.
pub struct Seeks {
    hub: Arc<Hub>,
    /// Oldest first.
    waiting: Vec<Seek>,
    paired: Vec<Pair>,
    /// These are kept until the game ends, since a cancellation can cross with the game's snapshot.
    committed: HashMap<PlayerId, Commitment>,
}

struct Commitment {
    game_id: GameId,
    socket: SocketId,
    /// If so, the player does not go back to waiting should the game fail to start.
    has_tried_to_cancel: bool,
}

impl Pair {
    pub fn has_head_start(&self) -> bool {
        self.seeks.iter().all(|seek| seek.terms.head_start)
    }
}

impl Seek {
    pub fn new(caller: Caller, player: Player, terms: QuickPair, class: Option<ClassId>) -> Seek {
        Seek { caller, player, terms, class, since: Instant::now(), was_offered_computer: false }
    }

    pub fn tell(&self, hub: &Hub, message: &ServerMessage) {
        hub.send(self.caller.socket, &Frame::new(message));
    }

    fn rating(&self) -> f64 {
        self.player.rating.map_or(GUEST_RATING, |rating| rating.value)
    }

    /// How far the rating of a `later` seek is from this one's, if the two can be paired. Bots are
    /// paired only with bots.
    fn rating_gap(&self, later: &Seek, hub: &Hub) -> Option<f64> {
        let is_bot = |seek: &Seek| seek.player.kind == PlayerKind::Bot;
        let gap = (self.rating() - later.rating()).abs();
        let fits = self.terms.clock == later.terms.clock
            && self.terms.rated == later.terms.rated
            && is_bot(self) == is_bot(later)
            && self.class == later.class
            && gap <= FIRST_RATING_GAP + RATING_GAP_PER_SECOND * self.since.elapsed().as_secs_f64()
            && !hub.ignores.keep_apart(&self.player.id, &later.player.id);
        fits.then_some(gap)
    }

    /// Level 3 at a rating of 1500, and one level more or less for each 200 points.
    fn computer_level(&self) -> u8 {
        (3.0 + (self.rating() - GUEST_RATING) / 200.0).round().clamp(1.0, 6.0) as u8
    }
}

impl Seeks {
    pub fn new(hub: Arc<Hub>) -> Seeks {
        Seeks { hub, waiting: Vec::new(), paired: Vec::new(), committed: HashMap::new() }
    }

    /// Adds a seek in place of the player's earlier one. Returns a pair if somebody fits.
    pub fn add(&mut self, seek: Seek) -> Option<Pair> {
        self.committed.remove(&seek.player.id);
        self.remove_seek_of(&seek.player.id, seek.caller.socket);
        let gaps = self.waiting.iter().map(|earlier| earlier.rating_gap(&seek, &self.hub));
        if let Some(index) = index_of_smallest(gaps) {
            return Some(self.pair_with(index, seek));
        }
        self.start_waiting(self.waiting.len(), seek);
        None
    }

    /// Pairs the seeks whose allowed gaps have grown enough. Whoever is left and has waited for
    /// `patience` is offered the computer.
    pub fn pair_waiting(&mut self, patience: Duration) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let mut index = 0;
        while let Some((seek, later_seeks)) = self.waiting[index..].split_first_mut() {
            let gaps = later_seeks.iter().map(|later| seek.rating_gap(later, &self.hub));
            if let Some(offset) = index_of_smallest(gaps) {
                let later = self.waiting.remove(index + 1 + offset);
                pairs.push(self.pair_with(index, later));
                continue;
            }
            if seek.since.elapsed() >= patience && !seek.was_offered_computer {
                seek.was_offered_computer = true;
                seek.tell(
                    &self.hub,
                    &ServerMessage::ComputerOffered { level: seek.computer_level() },
                );
            }
            index += 1;
        }
        pairs
    }

    /// Once a cancellation has been confirmed, no game comes of the seek.
    pub fn cancel(&mut self, caller: &Caller) -> Result<()> {
        let player_id = caller.player()?;
        if let Some(commitment) = self.committed.get_mut(player_id) {
            commitment.has_tried_to_cancel = true;
            return Err(Code::AlreadyPaired.with(json!({"game_id": commitment.game_id})));
        }
        self.remove_seek_of(player_id, caller.socket);
        self.hub.reply(caller, &ServerMessage::SeekClosed { reason: LobbyEnd::Cancelled });
        Ok(())
    }

    pub fn forget_socket(&mut self, socket: SocketId) {
        self.remove(|seek| seek.caller.socket == socket);
    }

    pub fn withdraw_timed(&mut self, player_id: &PlayerId) {
        for seek in self.remove(|seek| seek.player.id == *player_id && seek.terms.clock.is_some()) {
            seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Withdrawn });
        }
    }

    pub fn is_paired(&self, game_id: &GameId) -> bool {
        self.paired.iter().any(|pair| pair.game_id == *game_id)
    }

    /// Commits a pair to their game. Returns false if either of them has left meanwhile.
    pub fn commit(&mut self, game_id: &GameId) -> bool {
        let Some(index) = self.paired.iter().position(|pair| pair.game_id == *game_id) else {
            return false;
        };
        // A socket may have closed so recently that it has not been forgotten yet.
        let sockets = self.paired[index].seeks.each_ref().map(|seek| seek.caller.socket);
        let closed: Vec<_> =
            sockets.into_iter().filter(|&socket| !self.hub.is_open(socket)).collect();
        if !closed.is_empty() {
            self.remove(|seek| closed.contains(&seek.caller.socket));
            return false;
        }
        for seek in self.paired.remove(index).seeks {
            let commitment = Commitment {
                game_id: game_id.clone(),
                socket: seek.caller.socket,
                has_tried_to_cancel: false,
            };
            self.committed.insert(seek.player.id, commitment);
        }
        true
    }

    /// The game has ended, or could not start. Returns whether the player still wanted it.
    pub fn end_commitment(&mut self, player_id: &PlayerId, game_id: &GameId) -> bool {
        let Some(commitment) = self.committed.get(player_id) else { return false };
        if commitment.game_id != *game_id {
            return false;
        }
        let is_wanted = !commitment.has_tried_to_cancel && self.hub.is_open(commitment.socket);
        self.committed.remove(player_id);
        is_wanted
    }

    /// Puts somebody whose opponent has dropped out at the front of the queue.
    pub fn put_back(&mut self, seek: Seek) {
        self.start_waiting(0, seek);
    }

    fn start_waiting(&mut self, index: usize, seek: Seek) {
        let QuickPair { clock, rated, .. } = seek.terms;
        seek.tell(&self.hub, &ServerMessage::Seeking { clock, rated });
        self.waiting.insert(index, seek);
    }

    /// Pairs the waiting seek at `index` with a `later` one.
    fn pair_with(&mut self, index: usize, later: Seek) -> Pair {
        let pair =
            Pair { game_id: ids::new_id().into(), seeks: [self.waiting.remove(index), later] };
        self.paired.push(pair.clone());
        pair
    }

    /// Removes the player's seek. If it was made on another socket than `asking`, that socket is told.
    fn remove_seek_of(&mut self, player_id: &PlayerId, asking: SocketId) {
        for seek in self.remove(|seek| seek.player.id == *player_id) {
            if seek.caller.socket != asking {
                seek.tell(&self.hub, &ServerMessage::SeekClosed { reason: LobbyEnd::Cancelled });
            }
        }
    }

    /// Removes the waiting and paired seeks that pass `test`. A partner goes back to waiting.
    fn remove(&mut self, test: impl Fn(&Seek) -> bool) -> Vec<Seek> {
        let mut removed: Vec<Seek> = self.waiting.extract_if(.., |seek| test(seek)).collect();
        let broken: Vec<Pair> =
            self.paired.extract_if(.., |pair| pair.seeks.iter().any(&test)).collect();
        for seek in broken.into_iter().flat_map(|pair| pair.seeks) {
            if test(&seek) {
                removed.push(seek);
            } else {
                self.put_back(seek);
            }
        }
        removed
    }
}

/// A `None` among `gaps` is a seek that does not fit at all.
fn index_of_smallest(gaps: impl Iterator<Item = Option<f64>>) -> Option<usize> {
    let fitting = gaps.enumerate().filter_map(|(index, gap)| Some((index, gap?)));
    let (index, _) = fitting.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
    Some(index)
}
