//! Stepping through a game with its review, and trying other moves.

mod view;

use std::collections::HashMap;
use std::time::Duration;

use catchme_protocol::{
    Analysis, Game, Line, Mark, Note, Record, Review, Role, RoleChoice, WallId,
};
use catchme_rules::{House, Position};
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::input::Input;
use super::people::People;
use super::picker::{self, Picker};
use super::places::{Go, Place};
use super::plan_view::PlanView;
use super::screen::Event;
use super::{Screen, moves};
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::files;
use crate::job::Job;
use crate::phrases;
use crate::referee::Referee;

const AUTOPLAY_STEP: Duration = Duration::from_millis(900);
const SPARRING_LEVEL: u8 = 5;

/// It is a page of its own, and also what a finished game shows during its review.
pub struct Replay {
    game: Game,
    analyst: Analyst,
    board: PlanView,
    picker: Picker,
    /// The moves in the list: the game's, or a line being tried.
    line: Vec<WallId>,
    /// How many of them are on the board.
    ply: usize,
    /// `None` while it is being worked out.
    review: Option<Result<Review>>,
    /// While the user looks for a better move than the one at this ply, nothing is given away.
    retrying: Option<u32>,
    /// What is known of positions off the game's own line.
    tried: HashMap<Vec<WallId>, Result<Analysis>>,
    /// When autoplay takes its next step.
    autoplay: Option<Instant>,
    /// Shown until the next key.
    pub notice: Option<String>,
    reviewing: Job<Review>,
    /// The analysis of `studied`, while it is being worked out.
    study: Job<Analysis>,
    studied: Vec<WallId>,
}

pub(super) async fn visit(screen: &mut Screen, replay: &mut Replay) -> Result<Go> {
    let my_id = screen.session.as_ref().map(|session| session.me.player.id.clone());
    let people = |game: &Game| People::of(game, my_id.as_ref()?);
    loop {
        let mut page = replay.page();
        page.keys.extend(people(&replay.game).map(|_| ("p", "player")));
        screen.show(page, |buffer, area| replay.draw(buffer, area))?;
        tokio::select! {
            () = replay.work() => {}
            event = screen.next() => match event? {
                Event::Input(Input::Key(KeyCode::Char('q'))) => return Ok(Go::Back),
                Event::Input(Input::Key(KeyCode::Char('p'))) if let Some(place) = people(&replay.game) => {
                    return Ok(Go::To(place));
                }
                Event::Input(Input::Key(KeyCode::Char('o'))) if let Some(place) = replay.play_on() => {
                    return Ok(Go::To(place));
                }
                Event::Input(input) => replay.take(&input),
                Event::News(news) => screen.overhear(news),
                Event::Go(place) => return Ok(Go::To(place)),
            },
        }
    }
}

/// Saves a game's record in the working folder, and says how that went.
pub fn save(game: &Game, house: &House) -> String {
    let mut record = Record::of(game, house);
    record.game_id.take_if(|id| id.is_empty());
    match files::save(&record) {
        Ok(path) => say!("saved", path = path.to_string_lossy()),
        Err(failure) => failure.to_string(),
    }
}

impl Replay {
    /// Shows `game` from its start, or from its end.
    pub fn new(game: Game, analyst: Analyst, at_end: bool) -> Replay {
        Replay {
            board: PlanView::new(analyst.house.clone()),
            picker: Picker::default(),
            line: game.moves.clone(),
            ply: if at_end { game.moves.len() } else { game.opening.len() },
            retrying: None,
            review: None,
            tried: HashMap::new(),
            autoplay: None,
            notice: None,
            reviewing: Job::start(analyst.clone().review(game.clone(), false)),
            study: Job::default(),
            studied: Vec::new(),
            game,
            analyst,
        }
    }

    /// Waits until the analyst has found something more. Safe to cancel.
    pub(super) async fn work(&mut self) {
        if !self.study.is_running() && self.analysis().is_none() && !self.is_on_game() {
            self.studied = self.shown().to_vec();
            let line = Line { house_id: self.game.house_id.clone(), moves: self.studied.clone() };
            self.study = Job::start(self.analyst.clone().analyse(line));
        }
        tokio::select! {
            found = self.reviewing.done() => self.take_review(found),
            found = self.study.done() => drop(self.tried.insert(self.studied.clone(), found)),
        }
    }

    fn take_review(&mut self, found: Result<Review>) {
        match (found, self.reviewed()) {
            // What is known already stays.
            (Err(failure), Some(_)) => self.notice = Some(failure.to_string()),
            (found, _) => {
                if found.as_ref().is_ok_and(|lesson| lesson.proving) {
                    self.reviewing =
                        Job::start(self.analyst.clone().review(self.game.clone(), true));
                }
                self.review = Some(found);
            }
        }
    }

    /// A game against the computer from the position on the board, if that has a move.
    pub(super) fn play_on(&self) -> Option<Place> {
        let role = match self.position().turn(&self.board.house)? {
            Role::Gangster => RoleChoice::Gangster,
            Role::Sheriff => RoleChoice::Sheriff,
        };
        let referee = Referee::against_computer(self.board.house.clone(), SPARRING_LEVEL, role);
        Some(Place::Offline(self.board.house.clone(), referee.after(self.shown().to_vec()).into()))
    }

    fn shown(&self) -> &[WallId] {
        &self.line[..self.ply]
    }

    /// Whether the position on the board came up in the game.
    fn is_on_game(&self) -> bool {
        self.game.moves.starts_with(self.shown())
    }

    fn position(&self) -> Position {
        Position::after(&self.board.house, self.shown()).unwrap_or(Position::start())
    }

    fn reviewed(&self) -> Option<&Review> {
        self.review.as_ref()?.as_ref().ok()
    }

    /// `None` while it is being worked out.
    fn analysis(&self) -> Option<Result<&Analysis, &crate::failure::Failure>> {
        match self.is_on_game() {
            true => self.review.as_ref()?.as_ref().map(|r| r.positions.get(self.ply)).transpose(),
            false => self.tried.get(self.shown()).map(Result::as_ref),
        }
    }

    fn tick(&mut self) {
        if self.autoplay.is_some_and(|due| due <= Instant::now()) {
            self.ply = self.line.len().min(self.ply + 1);
            self.autoplay = (self.ply < self.line.len()).then(|| Instant::now() + AUTOPLAY_STEP);
        }
    }

    pub(super) fn take(&mut self, input: &Input) {
        if *input == Input::Tick {
            return self.tick();
        }
        let was_playing = self.autoplay.take().is_some();
        self.notice = None;
        let key = input.key();
        if let Some(ply) = moves::step(key, self.ply, self.line.len()) {
            self.picker.clear();
            return (self.ply, self.retrying) = (ply, None);
        }
        let legal = self.position().legal(&self.board.house);
        match key {
            KeyCode::Char(' ') if !was_playing => {
                self.retrying = None;
                self.ply %= self.line.len().max(1);
                self.autoplay = Some(Instant::now() + AUTOPLAY_STEP / 2);
            }
            KeyCode::Char('m') => {
                let has_none = self.reviewed().is_some_and(|it| it.mistakes.is_empty());
                self.go_to_next_note(false, |note| {
                    note.mark == Mark::Mistake || has_none && !note.better.is_empty()
                });
            }
            KeyCode::Char('r') => {
                // The position on the board may be the very one to try again.
                let may_stay = self.retrying.is_none();
                self.retrying = self.go_to_next_note(may_stay, |note| !note.better.is_empty());
            }
            KeyCode::Char('b') if let Some(note) = self.retried() => {
                (self.notice, self.retrying) = (phrases::lesson::better(note), None);
            }
            KeyCode::Char('b') => {
                let best = self.analysis().and_then(|found| found.ok()?.line.first().copied());
                best.filter(|wall| legal.contains(wall))
                    .into_iter()
                    .for_each(|wall| self.try_wall(wall));
            }
            KeyCode::Char('s') => self.notice = Some(save(&self.game, &self.board.house)),
            KeyCode::Esc if !self.picker.clear() => self.return_to_game(),
            _ => match self.picker.take(input, &legal, &mut self.board) {
                Some(wall) if legal.contains(&wall) => self.try_wall(wall),
                Some(wall) if !legal.is_empty() => {
                    self.notice = Some(picker::refusal(wall, &legal))
                }
                _ => {}
            },
        }
    }

    /// The note on the move that the user is trying to better.
    fn retried(&self) -> Option<&Note> {
        self.reviewed()?.notes.iter().find(|note| Some(note.ply) == self.retrying)
    }

    fn try_wall(&mut self, wall: WallId) {
        if let Some(note) = self.retried() {
            let is_better = note.better.contains(&wall);
            let key = if is_better { "retry-right" } else { "retry-wrong" };
            self.notice = Some(say!(key, mark = note.mark, wall = wall));
            if !is_better {
                self.picker.clear();
                return;
            }
            self.retrying = None;
        }
        if self.line.get(self.ply) != Some(&wall) {
            self.line.truncate(self.ply);
            self.line.push(wall);
        }
        self.ply += 1;
        if self.is_on_game() {
            self.line.clone_from(&self.game.moves);
        }
        self.picker.clear();
        self.tried.retain(|_, found| found.is_ok());
    }

    /// Goes back to where the line being tried left the game.
    fn return_to_game(&mut self) {
        self.ply = self.shown().iter().zip(&self.game.moves).take_while(|(a, b)| a == b).count();
        self.line.clone_from(&self.game.moves);
        self.retrying = None;
    }

    /// Stops just before the next such move, where another wall can be tried, and returns its ply.
    /// With `may_stay`, the move from the position on the board counts as the next.
    fn go_to_next_note(
        &mut self,
        may_stay: bool,
        is_wanted: impl Fn(&Note) -> bool,
    ) -> Option<u32> {
        self.return_to_game();
        let passed = self.ply + usize::from(!may_stay);
        let lesson = self.reviewed()?;
        let is_proved = Role::BOTH.into_iter().all(|role| lesson.estimated_moves(role) == 0);
        let mut plies = lesson.notes.iter().filter(|it| is_wanted(it)).map(|it| it.ply);
        let next = plies.clone().find(|&ply| ply as usize > passed).or(plies.next());
        match next {
            Some(ply) => self.ply = (ply as usize).saturating_sub(1).min(self.line.len()),
            None if is_proved => self.notice = Some(say!("no-mistakes")),
            None => self.notice = Some(say!("no-mistakes-estimate")),
        }
        next
    }
}
