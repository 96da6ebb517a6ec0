//! Choosing a wall: by typing its number, with the arrows, or by a click.

use catchme_protocol::{Role, WallId};
use catchme_rules::{House, Position};
use crossterm::event::KeyCode;

use super::input::Input;
use super::plan_view::PlanView;
use crate::phrases;

/// The prompt lists no more legal walls than this.
const MAX_LISTED_WALLS: usize = 12;

#[derive(Default)]
pub struct WallPicker {
    chosen: Option<WallId>,
    /// Whether the choice was typed, so that the next digit extends it rather than replacing it.
    was_typed: bool,
}

impl WallPicker {
    /// The wall that Enter would confirm. A typed one may not be legal, or even exist.
    pub fn chosen(&self) -> Option<WallId> {
        self.chosen
    }

    /// Returns a wall once the user confirms it with Enter or clicks it. The caller must check that
    /// it is legal.
    pub fn handle_input(
        &mut self,
        input: &Input,
        legal: &[WallId],
        plan: &mut PlanView,
    ) -> Option<WallId> {
        let typed = match self.chosen {
            Some(WallId(number)) if self.was_typed => number,
            _ => 0,
        };
        let index = legal.iter().position(|&wall| Some(wall) == self.chosen);
        match *input {
            // A number has at most three digits.
            Input::Key(KeyCode::Char(digit @ '0'..='9')) if typed < 100 => {
                self.set_typed(typed * 10 + (digit as u16 - '0' as u16));
            }
            Input::Key(KeyCode::Backspace) => self.set_typed(typed / 10),
            Input::Key(KeyCode::Down | KeyCode::Tab) => {
                let next = index.and_then(|index| legal.get(index + 1));
                self.step_to(next.or(legal.first()));
            }
            Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                let previous = index.and_then(|index| legal[..index].last());
                self.step_to(previous.or(legal.last()));
            }
            Input::Key(KeyCode::Enter) if self.chosen.is_none() => self.step_to(legal.first()),
            Input::Key(KeyCode::Enter) => return self.chosen.take(),
            Input::Click(position) => {
                let clicked = plan.wall_at(position, legal)?;
                self.clear();
                return Some(clicked);
            }
            Input::Slide(by) => plan.slide(by),
            _ => {}
        }
        None
    }

    pub fn clear(&mut self) {
        self.chosen = None;
    }

    /// For a prompt: the choice and where it leads, such as `15 → outside`. A number that is not
    /// legal is shown as still being typed. With no choice, the legal walls are listed.
    pub fn describe(&self, house: &House, moves: &[WallId], legal: &[WallId]) -> String {
        let Some(wall) = self.chosen else {
            if legal.len() > MAX_LISTED_WALLS {
                return phrases::walls(&legal[..MAX_LISTED_WALLS]) + " …";
            }
            return phrases::walls(legal);
        };
        match Position::after(house, &[moves, &[wall]].concat()) {
            Ok(next) => {
                let destination = next.at(Role::to_move_after(moves.len()));
                format!("{wall} → {}", phrases::space(house, destination))
            }
            Err(_) => format!("{wall}_"),
        }
    }

    fn set_typed(&mut self, number: u16) {
        self.chosen = (number > 0).then_some(WallId(number));
        self.was_typed = true;
    }

    fn step_to(&mut self, wall: Option<&WallId>) {
        self.chosen = wall.copied();
        self.was_typed = false;
    }
}

/// Tells the user that `wall` cannot be crossed, and which walls can.
pub fn illegal_wall_notice(wall: WallId, legal: &[WallId]) -> String {
    say!("not-legal", wall = wall, legal = phrases::walls(legal))
}
