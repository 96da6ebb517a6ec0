//! Who is looking for an opponent by quick pairing. Each such request is a *seek*.
//!
//! A seek is first *waiting* for an opponent, then *paired* and waiting for a house, and last
//! *committed* to a game. It can be cancelled in the first two stages. Its opponent is another seek,
//! or the host of an open lobby.
//!
//! A seek ends with its socket. A browser has a new socket on every page, and sends its seek again. So
//! a seek that has lost its socket stays listed for a moment, and the next one takes over its place.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ClassId, GameId, Lobby, LobbyEnd, Player, PlayerId, PlayerKind, QuickPair, ServerMessage,
};
use serde_json::json;
use tokio::time::Instant;

use super::fit;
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

/// What the list of those who wait needs to know of a seek.
#[derive(Clone)]
pub struct Listing {
    pub number: u32,
    pub player_id: PlayerId,
    pub terms: QuickPair,
    pub class: Option<ClassId>,
    since: Instant,
}

/// Two who fit each other, and the id that their game will have.
#[derive(Clone)]
pub struct Pair {
    pub game_id: GameId,
    /// Two seeks, or one and a `lobby`.
    pub seeks: Vec<Seek>,
    pub lobby: Option<Lobby>,
}

/// A player has one seek at most, in any stage.
pub struct Seeks {
    hub: Arc<Hub>,
    /// Oldest first.
    waiting: Vec<Seek>,
    paired: Vec<Pair>,
    /// These are kept until the game ends, since a cancellation can cross with the game's snapshot.
    committed: HashMap<PlayerId, Commitment>,
    /// The seeks that have lost their sockets, each with the time until which it stays listed.
    departed: HashMap<PlayerId, (Listing, Instant)>,
    time_to_return: Duration,
    /// Makes a seek's number, from which nobody can work out a hidden player.
    numbering: RandomState,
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

    /// How far `other`'s rating is from this player's, if that is near enough by now.
    fn gap_to(&self, other: &Player) -> Option<f64> {
        let gap = (rating_of(&self.player) - rating_of(other)).abs();
        let widest = FIRST_RATING_GAP + RATING_GAP_PER_SECOND * self.since.elapsed().as_secs_f64();
        (gap <= widest).then_some(gap)
    }

    fn fits(&self, other: &Seek, hub: &Hub) -> bool {
        fit::searches_fit(&self.terms, &other.terms)
            && self.class == other.class
            && fit::may_meet(&self.player, &other.player, hub)
    }

    /// How far the rating of a `later` seek is from this one's, if the two can be paired.
    fn rating_gap(&self, later: &Seek, hub: &Hub) -> Option<f64> {
        self.gap_to(&later.player).filter(|_| self.fits(later, hub))
    }

    /// The same for the host of a public lobby, which is never a pupil's to take.
    fn rating_gap_to_host(&self, lobby: &Lobby, hub: &Hub) -> Option<f64> {
        let fits = self.class.is_none()
            && fit::search_fits_lobby(&self.terms, &lobby.terms)
            && fit::may_meet(&self.player, &lobby.host, hub);
        self.gap_to(&lobby.host).filter(|_| fits)
    }

    /// Level 3 at a rating of 1500, and one level more or less for each 200 points.
    fn computer_level(&self) -> u8 {
        (3.0 + (rating_of(&self.player) - GUEST_RATING) / 200.0).round().clamp(1.0, 6.0) as u8
    }
}

impl Seeks {
    /// A seek that loses its socket stays listed for `time_to_return`.
    pub fn new(hub: Arc<Hub>, time_to_return: Duration) -> Seeks {
        Seeks {
            hub,
            waiting: Vec::new(),
            paired: Vec::new(),
            committed: HashMap::new(),
            departed: HashMap::new(),
            time_to_return,
            numbering: RandomState::new(),
        }
    }

    /// Adds a seek in place of the player's earlier one. Returns a pair if another seek fits, or
    /// else one of the `lobbies`.
    pub fn add(&mut self, mut seek: Seek, lobbies: &[Lobby]) -> Result<Option<Pair>> {
        let player_id = &seek.player.id;
        if seek.terms.resume {
            self.check_not_committed(player_id)?;
        }
        self.committed.remove(player_id);
        if let Some((earlier, _)) = self.departed.get(player_id)
            && earlier.number == self.number_of(&seek)
        {
            seek.since = earlier.since;
        }
        self.remove_seek_of(player_id, seek.caller.socket);

        let chosen = self.waiting.iter().position(|earlier| {
            seek.terms.search == Some(self.number_of(earlier)) && earlier.fits(&seek, &self.hub)
        });
        let gaps = self.waiting.iter().map(|earlier| earlier.rating_gap(&seek, &self.hub));
        if let Some(index) = chosen.or_else(|| index_of_smallest(gaps)) {
            return Ok(Some(self.pair_with(index, seek)));
        }
        if let Some(lobby) = self.lobby_for(&seek, lobbies) {
            return Ok(Some(self.pair_with_host(seek, lobby)));
        }
        let place = self.waiting.iter().position(|other| other.since > seek.since);
        self.start_waiting(place.unwrap_or(self.waiting.len()), seek);
        Ok(None)
    }

    /// Refuses with `already_paired` if the player's last seek has led to a game that is still on.
    pub fn check_not_committed(&self, player_id: &PlayerId) -> Result<()> {
        match self.committed.get(player_id) {
            Some(made) => Err(Code::AlreadyPaired.with(json!({"game_id": made.game_id}))),
            None => Ok(()),
        }
    }

    /// The people who wait, the longest first. Bots are left out, since no person could join them.
    pub fn listings(&self) -> Vec<Listing> {
        let departed = self.departed.values().map(|(listing, _)| listing.clone());
        let mut listings: Vec<Listing> =
            self.waiting.iter().filter_map(|seek| self.listing_of(seek)).chain(departed).collect();
        listings.sort_by_key(|listing| listing.since);
        listings
    }

    /// Pairs the seeks whose allowed gaps have grown enough, or for which one of the `lobbies` has
    /// opened. Whoever is left and has waited for `patience` is offered the computer.
    pub fn pair_waiting(&mut self, lobbies: &[Lobby], patience: Duration) -> Vec<Pair> {
        self.departed.retain(|_, (_, until)| Instant::now() < *until);
        let mut pairs = Vec::new();
        let mut index = 0;
        while let Some((seek, later_seeks)) = self.waiting[index..].split_first() {
            let gaps = later_seeks.iter().map(|later| seek.rating_gap(later, &self.hub));
            if let Some(offset) = index_of_smallest(gaps) {
                let later = self.waiting.remove(index + 1 + offset);
                pairs.push(self.pair_with(index, later));
                continue;
            }
            if let Some(lobby) = self.lobby_for(seek, lobbies) {
                let seek = self.waiting.remove(index);
                pairs.push(self.pair_with_host(seek, lobby));
                continue;
            }
            let seek = &mut self.waiting[index];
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
        }
        self.check_not_committed(player_id)?;
        self.remove_seek_of(player_id, caller.socket);
        self.hub.reply(caller, &ServerMessage::SeekClosed { reason: LobbyEnd::Cancelled });
        Ok(())
    }

    pub fn forget_socket(&mut self, socket: SocketId) {
        for seek in self.remove(|seek| seek.caller.socket == socket) {
            if let Some(listing) = self.listing_of(&seek) {
                let until = Instant::now() + self.time_to_return;
                self.departed.insert(seek.player.id, (listing, until));
            }
        }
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
        let sockets = self.paired[index].seeks.iter().map(|seek| seek.caller.socket);
        let closed: Vec<_> = sockets.filter(|&socket| !self.hub.is_open(socket)).collect();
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
        let seeks = vec![self.waiting.remove(index), later];
        let pair = Pair { game_id: ids::new_id().into(), seeks, lobby: None };
        self.paired.push(pair.clone());
        pair
    }

    fn pair_with_host(&mut self, seek: Seek, lobby: Lobby) -> Pair {
        let pair = Pair { game_id: lobby.id.clone(), seeks: vec![seek], lobby: Some(lobby) };
        self.paired.push(pair.clone());
        pair
    }

    /// The lobby that fits the seek best, of those that no other seek is about to take.
    fn lobby_for(&self, seek: &Seek, lobbies: &[Lobby]) -> Option<Lobby> {
        let gaps = lobbies.iter().map(|lobby| {
            seek.rating_gap_to_host(lobby, &self.hub).filter(|_| !self.is_paired(&lobby.id))
        });
        index_of_smallest(gaps).map(|index| lobbies[index].clone())
    }

    fn number_of(&self, seek: &Seek) -> u32 {
        let QuickPair { clock, rated, head_start, flexible, .. } = seek.terms;
        let clock = clock.map(|clock| (clock.initial_s, clock.increment_s));
        self.numbering.hash_one((&seek.player.id, clock, rated, head_start, flexible)) as u32
    }

    fn listing_of(&self, seek: &Seek) -> Option<Listing> {
        (seek.player.kind != PlayerKind::Bot).then(|| Listing {
            number: self.number_of(seek),
            player_id: seek.player.id.clone(),
            terms: seek.terms,
            class: seek.class.clone(),
            since: seek.since,
        })
    }

    /// Removes the player's seek. If it was made on another socket than `asking`, that socket is told.
    fn remove_seek_of(&mut self, player_id: &PlayerId, asking: SocketId) {
        self.departed.remove(player_id);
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

fn rating_of(player: &Player) -> f64 {
    player.rating.map_or(GUEST_RATING, |rating| rating.value)
}

/// A `None` among `gaps` is a seek that does not fit at all.
fn index_of_smallest(gaps: impl Iterator<Item = Option<f64>>) -> Option<usize> {
    let fitting = gaps.enumerate().filter_map(|(index, gap)| Some((index, gap?)));
    let (index, _) = fitting.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
    Some(index)
}
