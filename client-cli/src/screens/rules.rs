//! The rules, with a house to look at.

use crossterm::event::KeyCode;
use ratatui::text::Text;
use ratatui::widgets::Widget;

use super::Screen;
use super::page::Page;
use super::places::Go;
use super::screen::Event;
use crate::args::CLASSIC_HOUSE;
use crate::failure::Result;
use crate::output::wrap;
use crate::plan;

const WIDEST: u16 = 78;
const PLAN_COLUMNS: u16 = 51;

/// As plain text, in at most `columns`.
pub fn text(columns: u16) -> String {
    let words = |key: &str| wrap(&say!(key), columns.min(WIDEST).into()).join("\n");
    let house = catchme_houses::get(CLASSIC_HOUSE).expect("built in");
    let plan = plan::text(house, columns.min(PLAN_COLUMNS));
    [
        words("rules-play"),
        words("rules-endings"),
        plan,
        words("rules-example"),
        words("rules-online"),
    ]
    .join("\n\n")
}

pub(super) async fn visit(screen: &mut Screen) -> Result<Go> {
    let (mut top, mut rows) = (0, 0);
    loop {
        let keys = vec![("↑↓ Space", "scroll"), ("q", "back")];
        screen.show(
            Page { title: say!("rules-title"), keys, ..Page::default() },
            |buffer, area| {
                let text = format!("\n{}", text(area.width));
                rows = usize::from(area.height);
                top = text.lines().count().saturating_sub(rows).min(top);
                Text::from_iter(text.lines().skip(top)).render(area, buffer);
            },
        )?;
        match screen.next().await? {
            Event::Input(input) if input.is_back() => return Ok(Go::Back),
            Event::Input(input) => {
                top = match input.key() {
                    KeyCode::Down => top + 1,
                    KeyCode::Up => top.saturating_sub(1),
                    KeyCode::PageDown | KeyCode::Char(' ') => top + rows,
                    KeyCode::PageUp => top.saturating_sub(rows),
                    KeyCode::Home => 0,
                    KeyCode::End => u16::MAX.into(),
                    _ => top,
                }
            }
            Event::News(news) => screen.overhear(news),
            Event::Go(place) => return Ok(Go::To(place)),
        }
    }
}
