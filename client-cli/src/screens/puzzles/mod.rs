//! Puzzles, one after another.

mod solving;
mod view;

use std::sync::Arc;

use catchme_protocol::{Grade, PuzzleCard, PuzzleId, PuzzleJudgement, Role, Theme, WallId};
use catchme_rules::House;
use crossterm::event::KeyCode;

use self::solving::Solving;
use super::input::Input;
use super::picker::{self, Picker};
use super::places::{Go, Place, load};
use super::screen::Event;
use super::{Screen, moves};
use crate::failure::Result;
use crate::job::Job;
use crate::server::{Api, PuzzleWish};

#[derive(Clone)]
pub enum WhichPuzzle {
    /// One that fits the wish, other than the one of that id.
    Next(Option<PuzzleId>),
    Daily,
    Named(PuzzleId),
}

impl WhichPuzzle {
    pub async fn card(&self, api: &Api, wish: PuzzleWish) -> Result<PuzzleCard> {
        match self {
            WhichPuzzle::Next(leaving) => api.next_puzzle(wish, leaving.as_ref()).await,
            WhichPuzzle::Daily => api.daily_puzzle().await,
            WhichPuzzle::Named(id) => api.puzzle(id).await,
        }
    }

    async fn fetch(self, api: Api, wish: PuzzleWish) -> Result<(PuzzleCard, Arc<House>)> {
        let card = self.card(&api, wish).await?;
        let house = api.house(&card.puzzle.house_id).await?;
        Ok((card, house))
    }
}

pub struct Puzzles {
    wish: PuzzleWish,
    solving: Solving,
    picker: Picker,
    /// A wall into the Sheriff, which waits for a yes.
    surrender: Option<WallId>,
    fetching: Job<(PuzzleCard, Arc<House>)>,
    /// The moves that were sent, and their judgement.
    judging: Job<(Vec<WallId>, PuzzleJudgement)>,
}

impl Puzzles {
    pub fn place(first: WhichPuzzle, wish: PuzzleWish) -> Place {
        Place::FirstPuzzle(first, wish)
    }

    pub(super) async fn open(
        screen: &mut Screen,
        first: WhichPuzzle,
        wish: PuzzleWish,
    ) -> Result<Go> {
        let fetch = first.fetch(screen.me().api.clone(), wish);
        Ok(match load(screen, fetch).await? {
            Ok((card, house)) => {
                let (picker, surrender, fetching, judging) = Default::default();
                let solving = Solving::new(card, house);
                let page = Puzzles { wish, solving, picker, surrender, fetching, judging };
                Go::Instead(Place::Puzzles(page.into()))
            }
            Err(go) => go,
        })
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        loop {
            screen.show(self.page(), |buffer, area| self.draw(buffer, area))?;
            tokio::select! {
                fetched = self.fetching.done() => match fetched {
                    Ok((card, house)) => {
                        self.solving = Solving::new(card, house);
                        (self.picker, self.surrender, self.judging) = Default::default();
                    }
                    Err(failure) => screen.say(failure),
                },
                judged = self.judging.done() => match judged {
                    Ok((attempt, answer)) => self.solving.judged(attempt, answer),
                    Err(failure) => screen.say(failure),
                },
                event = screen.next() => match event? {
                    Event::Input(Input::Tick) => self.solving.tick(),
                    Event::Input(input) if input.key() == KeyCode::Char('q') => return Ok(Go::Back),
                    Event::Input(input) => self.take(&input, screen),
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn take(&mut self, input: &Input, screen: &mut Screen) {
        let (api, key) = (screen.me().api.clone(), input.key());
        if let Some(wall) = self.surrender.take() {
            if key == KeyCode::Char('y') {
                self.judge(api, Some(wall));
            }
            return;
        }
        if let Some(line) = &mut self.solving.line
            && let Some(ply) = moves::step(key, line.ply, line.moves.len())
        {
            return (line.ply, line.due) = (ply, None);
        }
        let next = WhichPuzzle::Next(Some(self.solving.card.puzzle.id.clone()));
        let wish = &mut self.wish;
        match key {
            KeyCode::Char('d') => return self.fetch(api, WhichPuzzle::Daily),
            KeyCode::Char('e') => {
                cycle(&mut wish.grade, &[Grade::Easy, Grade::Medium, Grade::Hard])
            }
            KeyCode::Char('o') => cycle(&mut wish.role, &Role::BOTH),
            KeyCode::Char('t') => cycle(&mut wish.theme, Theme::ALL),
            KeyCode::Char('n') => {}
            // Keys that were meant for one position must not land on the next.
            _ if self.judging.is_running() || self.fetching.is_running() => return,
            _ => return self.play(input, api, screen),
        }
        self.fetch(api, next);
    }

    fn play(&mut self, input: &Input, api: Api, screen: &mut Screen) {
        let legal = self.solving.legal().to_vec();
        match input.key() {
            KeyCode::Char('s') => self.judge(api, None),
            KeyCode::Char('r') if self.solving.line.is_some() => {
                self.picker.clear();
                self.solving.retry();
            }
            KeyCode::Esc => drop(self.picker.clear()),
            _ => match self.picker.take(input, &legal, &mut self.solving.board) {
                Some(_) if legal.is_empty() => {}
                Some(wall) if self.solving.position.surrenders.contains(&wall) => {
                    self.surrender = Some(wall);
                }
                Some(wall) if legal.contains(&wall) => self.judge(api, Some(wall)),
                Some(wall) => screen.say(picker::refusal(wall, &legal)),
                None => {}
            },
        }
    }

    /// The answer to an earlier wish is dropped.
    fn fetch(&mut self, api: Api, which: WhichPuzzle) {
        self.fetching = Job::start(which.fetch(api, self.wish));
    }

    /// Has `wall` judged, or without one asks for the solution.
    fn judge(&mut self, api: Api, wall: Option<WallId>) {
        let id = self.solving.card.puzzle.id.clone();
        let attempt = wall.map(|wall| [&self.solving.moves[..], &[wall]].concat());
        self.judging = Job::start(async move {
            match attempt {
                Some(moves) => Ok((moves.clone(), api.move_in_puzzle(&id, moves).await?)),
                None => Ok((Vec::new(), api.solution(&id).await?)),
            }
        });
    }
}

/// Moves on to the next of `all`, and after the last to none.
fn cycle<T: Copy + PartialEq>(chosen: &mut Option<T>, all: &[T]) {
    let next = all.iter().position(|it| Some(*it) == *chosen).map_or(0, |place| place + 1);
    *chosen = all.get(next).copied();
}
