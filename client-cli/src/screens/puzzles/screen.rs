//! The puzzle screen's keys, and its requests to the server.

use catchme_protocol::{Grade, PuzzleJudgement, Role, Theme, WallId};
use crossterm::event::KeyCode;

use super::attempt::Attempt;
use super::view;
use crate::failure::Result;
use crate::job::Job;
use crate::server::{Api, PuzzleFilter, WhichPuzzle};
use crate::ui::{Navigation, Ui, UserEvent};
use crate::widgets::input::Input;
use crate::widgets::move_list::ply_after_key;
use crate::widgets::wall_picker::illegal_wall_notice;

pub struct PuzzlesScreen {
    api: Api,
    filter: PuzzleFilter,
    attempt: Attempt,
    /// Fetches the next puzzle.
    fetching: Job<Attempt>,
    /// Ends with the moves that were sent, and the server's judgement of them.
    judging: Job<(Vec<WallId>, PuzzleJudgement)>,
}

impl PuzzlesScreen {
    pub async fn fetch(
        api: Api,
        first: WhichPuzzle,
        filter: PuzzleFilter,
    ) -> Result<PuzzlesScreen> {
        let attempt = fetch_puzzle(api.clone(), first, filter).await?;
        Ok(PuzzlesScreen {
            api,
            filter,
            attempt,
            fetching: Job::default(),
            judging: Job::default(),
        })
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            let frame = view::frame(&self.attempt, self.is_waiting_for_server());
            ui.draw(frame, |buffer, area| {
                view::draw(&mut self.attempt, self.filter, buffer, area)
            })?;
            tokio::select! {
                fetched = self.fetching.result() => match fetched {
                    Ok(attempt) => {
                        self.attempt = attempt;
                        self.judging = Job::default();
                    }
                    Err(failure) => ui.notify(failure),
                },
                judged = self.judging.result() => match judged {
                    Ok((moves, judgement)) => self.attempt.apply_judgement(moves, judgement),
                    Err(failure) => ui.notify(failure),
                },
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(Input::Tick) => self.attempt.advance_playback(),
                    UserEvent::Input(Input::Key(KeyCode::Char('q'))) => return Ok(Navigation::Back),
                    UserEvent::Input(input) => self.handle_input(&input, ui),
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn is_waiting_for_server(&self) -> bool {
        self.fetching.is_running() || self.judging.is_running()
    }

    fn handle_input(&mut self, input: &Input, ui: &mut Ui) {
        let key = input.key();
        if let Some(wall) = self.attempt.unconfirmed_surrender.take() {
            if key == KeyCode::Char('y') {
                self.send_move(wall);
            }
            return;
        }
        if let Some(playback) = &mut self.attempt.playback
            && let Some(ply) = ply_after_key(key, playback.ply, playback.moves.len())
        {
            playback.ply = ply;
            playback.next_step_at = None;
            return;
        }
        match key {
            KeyCode::Char('d') => self.start_fetching(WhichPuzzle::Daily),
            KeyCode::Char('n') => self.fetch_next(),
            KeyCode::Char('e') => {
                cycle(&mut self.filter.grade, &[Grade::Easy, Grade::Medium, Grade::Hard]);
                self.fetch_next();
            }
            KeyCode::Char('o') => {
                cycle(&mut self.filter.role, &Role::BOTH);
                self.fetch_next();
            }
            KeyCode::Char('t') => {
                cycle(&mut self.filter.theme, Theme::ALL);
                self.fetch_next();
            }
            // The position is about to change, and keys that were meant for this one must not land
            // on the next.
            _ if self.is_waiting_for_server() => {}
            KeyCode::Char('s') => self.ask_for_solution(),
            KeyCode::Char('r') if self.attempt.playback.is_some() => self.attempt.retry(),
            KeyCode::Esc => self.attempt.picker.clear(),
            _ => self.pick_wall(input, ui),
        }
    }

    fn pick_wall(&mut self, input: &Input, ui: &mut Ui) {
        let attempt = &mut self.attempt;
        let legal = attempt.legal_walls().to_vec();
        match attempt.picker.handle_input(input, &legal, &mut attempt.plan) {
            None => {}
            Some(_) if legal.is_empty() => {}
            Some(wall) if attempt.position.surrenders.contains(&wall) => {
                attempt.unconfirmed_surrender = Some(wall);
            }
            Some(wall) if legal.contains(&wall) => self.send_move(wall),
            Some(wall) => ui.notify(illegal_wall_notice(wall, &legal)),
        }
    }

    fn fetch_next(&mut self) {
        let leaving = Some(self.attempt.card.puzzle.id.clone());
        self.start_fetching(WhichPuzzle::Next { leaving });
    }

    /// Any puzzle that is still on its way is dropped.
    fn start_fetching(&mut self, which: WhichPuzzle) {
        self.fetching = Job::start(fetch_puzzle(self.api.clone(), which, self.filter));
    }

    fn send_move(&mut self, wall: WallId) {
        let api = self.api.clone();
        let id = self.attempt.card.puzzle.id.clone();
        let moves = [&self.attempt.moves[..], &[wall]].concat();
        self.judging = Job::start(async move {
            let judgement = api.move_in_puzzle(&id, moves.clone()).await?;
            Ok((moves, judgement))
        });
    }

    fn ask_for_solution(&mut self) {
        let api = self.api.clone();
        let id = self.attempt.card.puzzle.id.clone();
        self.judging = Job::start(async move { Ok((Vec::new(), api.puzzle_solution(&id).await?)) });
    }
}

async fn fetch_puzzle(api: Api, which: WhichPuzzle, filter: PuzzleFilter) -> Result<Attempt> {
    let card = api.puzzle(&which, filter).await?;
    let house = api.house(&card.puzzle.house_id).await?;
    Ok(Attempt::new(card, house))
}

/// Steps a filter through its `values`: from "any" to the first, and from the last back to "any".
fn cycle<T: Copy + PartialEq>(filter: &mut Option<T>, values: &[T]) {
    let next_index = match values.iter().position(|&value| Some(value) == *filter) {
        Some(index) => index + 1,
        None => 0,
    };
    *filter = values.get(next_index).copied();
}
