//! How a tournament's page looks: its terms, the user's part in it, and a page of its table.

use catchme_protocol::{PlayerId, Standing, Tournament, TournamentStatus};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tokio::time::Instant;

use super::{Hall, Mode, PAGE_ROWS};
use crate::failure::Result;
use crate::link::time_since;
use crate::output::fit;
use crate::phrases::{entrant, tournament as words};
use crate::screens::Screen;
use crate::screens::menu::{Row, Section};
use crate::screens::page::{Page, paragraph};

impl Hall {
    pub(super) fn show(&mut self, screen: &mut Screen) -> Result<()> {
        self.menu.fill([match self.table() {
            Some(table) => rows(table, &screen.me().player.id),
            None => Section::new(None, []).or(say!("loading")),
        }]);
        let summary = self.table().map(|table| &table.summary);
        let page = Page {
            title: summary.map(|it| it.terms.name.clone()).unwrap_or_default(),
            corner: self.corner(),
            prompt: self.prompt(),
            keys: self.keys(),
            legend: summary.map(|it| say!("tie-breaks", system = it.terms.system)),
            typing: matches!(self.mode, Mode::Naming(_)),
            between_duels: true,
            ..Page::default()
        };
        let paused_at = screen.session().link.paused_at();
        screen.show(page, |buffer, area| {
            self.menu.draw(buffer, area, self.head(area.width, paused_at))
        })
    }

    fn corner(&self) -> String {
        let Some(table) = self.table() else { return String::new() };
        let (page, pages) = (table.offset / PAGE_ROWS + 1, self.pages());
        let page = (pages > 1).then(|| say!("page-of", page = page, pages = pages));
        let code = (table.summary.status != TournamentStatus::Finished)
            .then(|| say!("join-code", code = table.summary.code));
        page.into_iter().chain(code).collect::<Vec<_>>().join(" · ")
    }

    fn head(&self, columns: u16, paused_at: Option<Instant>) -> Vec<Line<'static>> {
        let Some((table, heard)) = &self.table else { return Vec::new() };
        let elapsed = time_since(*heard, paused_at);
        let line = |text: &str| Line::from(fit(text, columns.into()));
        let mut head =
            vec![line(&words::terms(&table.summary)).dim(), line(&words::progress(table, elapsed))];
        if let Some(me) = &self.me {
            head.extend(entrant::seat(me).map(|seat| line(&seat).bold()));
            head.extend(paragraph(
                &entrant::status(me, table.now + elapsed),
                columns,
                Style::new().cyan(),
            ));
        }
        head
    }

    fn prompt(&self) -> Span<'static> {
        match &self.mode {
            _ if self.change.is_running() => say!("awaiting-server").dim(),
            Mode::Naming(name) => format!("{} {name}_", say!("entry-prompt")).into(),
            Mode::Leaving => say!("ask-leave-tournament").yellow().bold(),
            Mode::Reading => self.chosen_pairing().map(words::duel).unwrap_or_default().dim(),
        }
    }
}

fn rows(table: &Tournament, my_id: &PlayerId) -> Section<PlayerId> {
    let row = |it: &Standing| Row {
        style: if it.player.id == *my_id { Style::new().bold() } else { Style::new() },
        ..Row::new(it.player.id.clone(), words::standing(table, it))
    };
    let section = Section::new(None, table.standings.iter().map(row));
    section.titled(words::titles(&table.summary)).or(say!("no-entrants"))
}
