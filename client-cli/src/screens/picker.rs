//! Choosing a wall: by its number, with the arrows, or by a click.

use catchme_protocol::{Role, WallId};
use catchme_rules::{House, Position};
use crossterm::event::KeyCode;

use super::input::Input;
use super::plan_view::PlanView;
use crate::phrases;

#[derive(Default)]
pub struct Picker {
    chosen: Option<WallId>,
    /// Whether the next digit extends the choice rather than replacing it.
    typing: bool,
}

impl Picker {
    pub fn chosen(&self) -> Option<WallId> {
        self.chosen
    }

    /// Takes any input, and returns a wall once the user commits to it. It may not be legal.
    pub fn take(
        &mut self,
        input: &Input,
        legal: &[WallId],
        board: &mut PlanView,
    ) -> Option<WallId> {
        let typed = self.chosen.filter(|_| self.typing).map_or(0, |wall| wall.0);
        let place = legal.iter().position(|&wall| Some(wall) == self.chosen);
        match *input {
            Input::Key(KeyCode::Char(digit @ '0'..='9')) if typed < 100 => {
                self.set_typed(typed * 10 + (digit as u16 - '0' as u16));
            }
            Input::Key(KeyCode::Backspace) => self.set_typed(typed / 10),
            Input::Key(KeyCode::Down | KeyCode::Tab) => {
                self.step(place.and_then(|place| legal.get(place + 1)).or(legal.first()));
            }
            Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                self.step(place.and_then(|place| legal[..place].last()).or(legal.last()));
            }
            Input::Key(KeyCode::Enter) if self.chosen.is_none() => self.step(legal.first()),
            Input::Key(KeyCode::Enter) => return std::mem::take(self).chosen,
            Input::Click(at) => return board.wall_at(at, legal).inspect(|_| self.chosen = None),
            Input::Slide(by) => board.slide(by),
            _ => {}
        }
        None
    }

    /// Returns whether there was a choice to drop.
    pub fn clear(&mut self) -> bool {
        std::mem::take(self).chosen.is_some()
    }

    /// The choice and where it leads, or else the walls to choose from.
    pub fn describe(&self, house: &House, moves: &[WallId], legal: &[WallId]) -> String {
        const MOST_LISTED: usize = 12;
        let Some(wall) = self.chosen else {
            let more = if legal.len() > MOST_LISTED { " …" } else { "" };
            return phrases::walls(&legal[..legal.len().min(MOST_LISTED)]) + more;
        };
        match Position::after(house, &[moves, &[wall]].concat()) {
            Ok(next) => {
                let to = next.at(Role::to_move_after(moves.len()));
                format!("{wall} → {}", phrases::space(house, to))
            }
            Err(_) => format!("{wall}_"),
        }
    }

    fn set_typed(&mut self, number: u16) {
        *self = Picker { chosen: (number > 0).then_some(WallId(number)), typing: true };
    }

    fn step(&mut self, to: Option<&WallId>) {
        *self = Picker { chosen: to.copied(), typing: false };
    }
}

/// Why `wall` was not taken.
pub fn refusal(wall: WallId, legal: &[WallId]) -> String {
    say!("not-legal", wall = wall, legal = phrases::walls(legal))
}
