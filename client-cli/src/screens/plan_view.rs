//! The plan on screen, with a panel beside it. Play, watching, replay and previews all use it.

use std::sync::Arc;

use catchme_protocol::WallId;
use catchme_rules::House;
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::page::paragraph;
use crate::plan::{Cell, Layout, Scene};

pub const PANEL_COLUMNS: u16 = 29;
const WIDEST_PANEL: u16 = 44;
/// In a narrower terminal the panel shrinks to a few lines, above the plan.
const SIDE_BY_SIDE: u16 = 66;

pub struct PlanView {
    pub house: Arc<House>,
    /// The layout, and the area that it was made for.
    drawn: Option<(Rect, Layout)>,
    origin: Cell,
    /// How far the user has slid the plan away from its focus, and what that focus was.
    slid: (Cell, Cell),
}

/// The plan's area and the panel's.
pub fn split(area: Rect, rows_if_narrow: u16) -> [Rect; 2] {
    if area.width < SIDE_BY_SIDE {
        let rows = [Constraint::Length(rows_if_narrow.min(area.height / 2)), Constraint::Fill(1)];
        let [panel, plan] = layout::Layout::vertical(rows).areas(area);
        return [plan, panel];
    }
    let panel = (area.width * 3 / 10).clamp(PANEL_COLUMNS, WIDEST_PANEL) - 1;
    let columns = [Constraint::Fill(1), Constraint::Length(panel)];
    layout::Layout::horizontal(columns).spacing(1).areas(area)
}

/// Paragraphs, beside the empty house if there is one.
pub fn with_words(
    buffer: &mut Buffer,
    mut area: Rect,
    board: Option<&mut PlanView>,
    parts: Vec<(String, Style)>,
) {
    if let Some(board) = board {
        let [plan, panel] = split(area, 3);
        board.draw(buffer, plan, &Scene::default());
        area = panel;
    }
    let lines = parts.into_iter().flat_map(|(text, style)| {
        [Line::default()].into_iter().chain(paragraph(&text, area.width, style))
    });
    Text::from_iter(lines).render(area, buffer);
}

impl PlanView {
    pub fn new(house: Arc<House>) -> PlanView {
        PlanView { house, drawn: None, origin: [0, 0], slid: Default::default() }
    }

    /// Centres a plan that fits, and otherwise shows the part around its focus.
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, scene: &Scene) {
        let room = [area.width, area.height].map(i32::from);
        self.drawn.take_if(|drawn| drawn.0 != area);
        let (_, layout) = self.drawn.get_or_insert_with(|| (area, Layout::fit(&self.house, room)));
        let focus = layout.focus(&self.house, scene);
        if focus != self.slid.1 {
            self.slid = ([0, 0], focus);
        }
        for side in [0, 1] {
            let hidden = layout.size[side] - room[side];
            let centred = (focus[side] - room[side] / 2).clamp(0, hidden.max(0));
            self.origin[side] = match hidden {
                ..=0 => hidden / 2,
                _ => (centred + self.slid.0[side]).clamp(0, hidden),
            };
            self.slid.0[side] = self.origin[side] - centred;
        }
        layout.paint(&self.house, scene, buffer, area, self.origin);

        let beyond = |side: usize| layout.size[side] - self.origin[side] > room[side];
        let ways = [self.origin[0] > 0, self.origin[1] > 0, beyond(1), beyond(0)];
        let arrows: String =
            "←↑↓→".chars().zip(ways).filter(|way| way.1).map(|way| way.0).collect();
        if !arrows.is_empty() {
            Line::from(format!("Shift {arrows}").cyan().reversed())
                .right_aligned()
                .render(area, buffer);
        }
    }

    pub fn slide(&mut self, by: Cell) {
        self.slid.0 = [0, 1].map(|side| self.slid.0[side] + by[side]);
    }

    /// Which of `among` was clicked.
    pub fn wall_at(&self, click: Position, among: &[WallId]) -> Option<WallId> {
        let (area, layout) = self.drawn.as_ref().filter(|drawn| drawn.0.contains(click))?;
        let within = [click.x - area.x, click.y - area.y].map(i32::from);
        layout.wall_at([0, 1].map(|side| within[side] + self.origin[side]), among)
    }
}
