//! What the crowd has in common: what there is, what it has done, and what it was told.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use tokio::sync::Mutex;

use super::deeds::DEEDS;
use super::tablet::Tablet;
use super::*;

/// What must have happened besides each deed.
const EVENTS: &[&str] = &[
    "move across a freeze",
    "ban",
    "hide-house",
    "public game",
    "private game",
    "timed game",
    "untimed game",
    "game in an uploaded house",
    "game in a fresh house",
    "paired game",
    "computer's move",
    "agreed rematch",
    "duel's second game",
    "rated result",
    "tournament's game",
    "changed row",
];

/// Ids, oldest first. Some of them name what has since gone.
#[derive(Default)]
pub struct Ids(RefCell<Vec<String>>);

impl Ids {
    pub fn add(&self, id: &str) {
        if !self.has(id) {
            self.0.borrow_mut().push(id.to_owned());
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.borrow().iter().rev().any(|known| known == id)
    }

    /// One of the latest few, so that people get in each other's way.
    pub fn recent(&self, random: &mut StdRng) -> Option<String> {
        self.0.borrow().rchunks(12).next()?.choose(random).cloned()
    }
}

#[derive(Default)]
pub struct World {
    pub is_open: Cell<bool>,
    pub deeds: Cell<usize>,
    pub players: Ids,
    /// The guests who have asked to move to an account.
    pub moved_guests: Ids,
    pub houses: Ids,
    pub lobbies: Ids,
    pub fresh_lobbies: Ids,
    pub games: Ids,
    /// By their paths.
    pub tournaments: Ids,
    /// By their paths.
    pub homework: Ids,
    /// By their paths.
    pub classes: Ids,
    pub studies: Ids,
    /// The studies that their authors have asked to delete.
    pub given_up_studies: Ids,
    /// The answer to each save of a study.
    pub saves: RefCell<Vec<Value>>,
    /// Lines of chat.
    pub lines_said: Ids,
    /// The moderator's.
    pub acts: Ids,
    /// The names of accounts.
    pub accounts: Ids,
    pub tablet: Mutex<Tablet>,
    pub teacher_id: OnceCell<String>,
    pub moderator: OnceCell<Person>,
    /// Who teaches `classes`.
    pub head_teacher: OnceCell<Person>,
    pub puzzles: OnceCell<[Known; 3]>,
    /// The latest, until somebody tries it.
    pub pass: Cell<Option<String>>,
    /// How often each kind of thing has succeeded.
    pub done: RefCell<BTreeMap<&'static str, usize>>,
    /// A game's moves at each version that anybody was told of.
    pub lines: RefCell<BTreeMap<(String, u64), Vec<Value>>>,
    pub results: RefCell<BTreeMap<String, Value>>,
}

impl World {
    pub fn note(&self, kind: &'static str) {
        *self.done.borrow_mut().entry(kind).or_default() += 1;
    }

    pub fn undone(&self) -> Vec<&'static str> {
        let kinds = DEEDS.iter().map(|(deed, _)| *deed).chain(EVENTS.iter().copied());
        kinds.filter(|kind| !self.done.borrow().contains_key(kind)).collect()
    }

    /// Waits until the crowd has tried that many more deeds.
    pub async fn after(&self, deeds: usize) {
        let enough = self.deeds.get() + deeds;
        eventually(async || self.deeds.get() >= enough).await;
    }

    /// Takes a game as somebody now knows it, which must agree with what others were told.
    pub fn witness(&self, game: &Value) {
        let (id, moves) = (text(&game["id"]), game["moves"].as_array().unwrap());
        let key = (id.clone(), game["version"].as_u64().unwrap());
        let earlier = self.lines.borrow_mut().insert(key, moves.clone());
        assert!(earlier.is_none_or(|earlier| earlier == *moves), "told two ways: {game}");
        if game["result"].is_object() {
            let earlier = self.results.borrow_mut().insert(id, game["result"].clone());
            assert!(earlier.is_none_or(|earlier| earlier == game["result"]), "ended twice: {game}");
        }
    }

    /// Notes what kind of game a snapshot shows, if it is a new one.
    pub fn discover(&self, snapshot: &Value) {
        let (game, id) = (&snapshot["game"], text(&snapshot["game"]["id"]));
        if self.games.has(&id) {
            return;
        }
        self.games.add(&id);
        self.note(if game["private"] == true { "private game" } else { "public game" });
        self.note(if game["clock"].is_object() { "timed game" } else { "untimed game" });
        let (is_next, is_second) =
            (snapshot["previous_game_id"].is_string(), game["duel"]["game"] == 2);
        let is_human = |role: &str| game["players"][role]["kind"] != "computer";
        let is_between_people = is_human("gangster") && is_human("sheriff");
        for (kind, is_so) in [
            ("game in an uploaded house", self.houses.has(&text(&game["house_id"]))),
            ("game in a fresh house", self.fresh_lobbies.has(&id)),
            ("agreed rematch", is_next && !is_second && is_between_people),
            ("duel's second game", is_second),
        ] {
            if is_so {
                self.note(kind);
            }
        }
    }
}
