//! A house's plan on screen, which scrolls if it is too large, and the panel beside it.

use std::sync::Arc;

use catchme_protocol::WallId;
use catchme_rules::House;
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Constraint, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::frame::draw_paragraphs;
use crate::plan::{Cell, Layout, Scene, X, Y};

/// The limits of the panel's width, with the column that parts it from the plan.
const MIN_PANEL_COLUMNS: u16 = 30;
const MAX_PANEL_COLUMNS: u16 = 44;
/// In a narrower window, the panel shrinks to a few lines above the plan.
const MIN_COLUMNS_FOR_SIDE_PANEL: u16 = 66;

/// Divides `area` into the plan's area and the panel's. A panel at the side takes about 30% of the
/// width. In a narrow window it goes on top, and gets `panel_rows_if_narrow`.
pub fn split_plan_and_panel(area: Rect, panel_rows_if_narrow: u16) -> [Rect; 2] {
    if area.width < MIN_COLUMNS_FOR_SIDE_PANEL {
        let panel_rows = panel_rows_if_narrow.min(area.height / 2);
        let rows = [Constraint::Length(panel_rows), Constraint::Fill(1)];
        let [panel, plan] = layout::Layout::vertical(rows).areas(area);
        return [plan, panel];
    }
    let panel_columns = (area.width * 3 / 10).clamp(MIN_PANEL_COLUMNS, MAX_PANEL_COLUMNS) - 1;
    let columns = [Constraint::Fill(1), Constraint::Length(panel_columns)];
    layout::Layout::horizontal(columns).spacing(1).areas(area)
}

/// Draws paragraphs beside the empty house, or across the whole `area` if there is no `plan`.
pub fn draw_plan_and_paragraphs(
    buffer: &mut Buffer,
    area: Rect,
    plan: Option<&mut PlanView>,
    paragraphs: &[(String, Style)],
) {
    match plan {
        Some(plan) => {
            let [plan_area, panel_area] = split_plan_and_panel(area, 3);
            plan.draw(buffer, plan_area, &Scene::default());
            draw_paragraphs(buffer, panel_area, paragraphs);
        }
        None => draw_paragraphs(buffer, area, paragraphs),
    }
}

pub struct PlanView {
    pub house: Arc<House>,
    /// The area that was last drawn in, and the layout that was made for it.
    last_drawn: Option<(Rect, Layout)>,
    /// The layout's cell that is at the top left of that area.
    origin: Cell,
    /// The cell that was last kept in sight. See [`Layout::focus`].
    focus: Cell,
    /// How far the user has slid the plan away from the focus. A new focus undoes it.
    slid_by: Cell,
}

impl PlanView {
    pub fn new(house: Arc<House>) -> PlanView {
        PlanView { house, last_drawn: None, origin: [0, 0], focus: [0, 0], slid_by: [0, 0] }
    }

    /// Centres a plan that fits in `area`, and otherwise shows the part around its focus.
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, scene: &Scene) {
        let visible = [area.width, area.height].map(i32::from);
        self.last_drawn.take_if(|(last_area, _)| *last_area != area);
        let (_, layout) =
            self.last_drawn.get_or_insert_with(|| (area, Layout::fit(&self.house, visible)));
        let focus = layout.focus(&self.house, scene);
        if focus != self.focus {
            self.focus = focus;
            self.slid_by = [0, 0];
        }
        let overflow = [X, Y].map(|dimension| layout.size[dimension] - visible[dimension]);
        for dimension in [X, Y] {
            let overflow = overflow[dimension];
            if overflow <= 0 {
                self.origin[dimension] = overflow / 2;
                self.slid_by[dimension] = 0;
                continue;
            }
            let around_focus = (focus[dimension] - visible[dimension] / 2).clamp(0, overflow);
            self.origin[dimension] = (around_focus + self.slid_by[dimension]).clamp(0, overflow);
            // Sliding past the edge is forgotten, so that the opposite key works at once.
            self.slid_by[dimension] = self.origin[dimension] - around_focus;
        }
        layout.paint(&self.house, scene, buffer, area, self.origin);
        self.draw_slide_hint(buffer, area, overflow);
    }

    /// Shows the directions in which more of the plan lies.
    fn draw_slide_hint(&self, buffer: &mut Buffer, area: Rect, overflow: Cell) {
        let mut arrows = String::new();
        for (arrow, has_more) in [
            ('←', self.origin[X] > 0),
            ('↑', self.origin[Y] > 0),
            ('↓', self.origin[Y] < overflow[Y]),
            ('→', self.origin[X] < overflow[X]),
        ] {
            if has_more {
                arrows.push(arrow);
            }
        }
        if !arrows.is_empty() {
            let hint = format!("Shift {arrows}").cyan().reversed();
            Line::from(hint).right_aligned().render(area, buffer);
        }
    }

    pub fn slide(&mut self, by: Cell) {
        self.slid_by[X] += by[X];
        self.slid_by[Y] += by[Y];
    }

    /// Which of the `candidates` was clicked, if any.
    pub fn wall_at(&self, click: Position, candidates: &[WallId]) -> Option<WallId> {
        let (area, layout) = self.last_drawn.as_ref()?;
        if !area.contains(click) {
            return None;
        }
        let x = i32::from(click.x - area.x) + self.origin[X];
        let y = i32::from(click.y - area.y) + self.origin[Y];
        layout.wall_at([x, y], candidates)
    }
}

#[cfg(test)]
mod tests {
    use catchme_engine::{Size, generate};

    use super::*;
    use crate::plan;

    #[test]
    fn built_in_and_fresh_houses_fit_a_standard_terminal_with_every_number() {
        // The frame takes three rows of a terminal of 80 by 24.
        let [area, _] = split_plan_and_panel(Rect::new(0, 0, 80, 21), 0);
        let available = [area.width, area.height].map(i32::from);
        let mut houses: Vec<House> =
            catchme_houses::all().map(|(_, house)| house.clone()).collect();
        for size in [Size::Small, Size::Medium, Size::Large] {
            houses.extend((0..5).map(|seed| generate(size, seed)));
        }
        for house in houses {
            let is_readable = Layout::fit(&house, available).is_readable_within(available);
            assert!(is_readable, "\n{}", plan::to_text(&house, area.width));
        }
    }
}
