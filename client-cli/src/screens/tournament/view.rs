//! How a tournament's screen looks: its terms, the user's part in it, and a page of its table.

use catchme_protocol::{PlayerId, Tournament, TournamentStatus};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tokio::time::Instant;

use super::state::{Mode, ROWS_PER_PAGE, TournamentScreen};
use crate::connection::running_time_since;
use crate::failure::Result;
use crate::output::fit;
use crate::phrases;
use crate::ui::Ui;
use crate::widgets::frame::{OpensNewGames, ScreenFrame, paragraph, typing_prompt};
use crate::widgets::menu::{Row, Section};

impl TournamentScreen {
    pub(super) fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let table = match &self.tournament {
            Some(tournament) => table(tournament, &ui.me().player.id),
            None => Section::new([]).if_empty(say!("loading")),
        };
        self.menu.set_sections([table]);

        let mut frame = ScreenFrame {
            prompt: self.prompt(),
            keys: self.keys(),
            is_typing: matches!(self.mode, Mode::TypingName(_)),
            opens_new_games: OpensNewGames::Always,
            ..ScreenFrame::default()
        };
        if let Some(tournament) = &self.tournament {
            let terms = &tournament.summary.terms;
            frame.title.clone_from(&terms.name);
            frame.corner = self.corner(tournament);
            frame.legend = Some(say!("tie-breaks", system = terms.system));
        }
        let paused_at = ui.connection().paused_at();
        ui.draw(frame, |buffer, area| {
            self.menu.draw(buffer, area, self.header(area.width, paused_at))
        })
    }

    /// The page's number if there are several, and the code for joining.
    fn corner(&self, tournament: &Tournament) -> String {
        let mut parts = Vec::new();
        if self.page_count() > 1 {
            let page = tournament.offset / ROWS_PER_PAGE + 1;
            parts.push(say!("page-of", page = page, pages = self.page_count()));
        }
        if tournament.summary.status != TournamentStatus::Finished {
            parts.push(say!("join-code", code = tournament.summary.code));
        }
        parts.join(" · ")
    }

    fn header(&self, columns: u16, paused_at: Option<Instant>) -> Vec<Line<'static>> {
        let Some(tournament) = &self.tournament else { return Vec::new() };
        let age = running_time_since(self.received_at, paused_at);
        let one_line = |text: String| Line::from(fit(&text, columns.into()));
        let mut header = vec![
            one_line(phrases::tournament::terms(&tournament.summary)).dim(),
            one_line(phrases::tournament::progress(tournament, age)),
        ];
        if let Some(me) = &self.entrant {
            if let Some(name_and_place) = phrases::entrant::name_and_place(me) {
                header.push(one_line(name_and_place).bold());
            }
            let status = phrases::entrant::status(me, tournament.now + age);
            header.extend(paragraph(&status, columns, Style::new().cyan()));
        }
        header
    }

    fn prompt(&self) -> Span<'static> {
        if self.changing_entry.is_running() {
            return say!("awaiting-server").dim();
        }
        match &self.mode {
            Mode::TypingName(name) => typing_prompt(&say!("entry-prompt"), name),
            Mode::ConfirmingLeave => say!("ask-leave-tournament").yellow().bold(),
            Mode::Reading => {
                self.chosen_pairing().map(phrases::tournament::pairing).unwrap_or_default().dim()
            }
        }
    }
}

fn table(tournament: &Tournament, my_id: &PlayerId) -> Section<PlayerId> {
    let mut rows = Vec::new();
    for standing in &tournament.standings {
        let cells = phrases::tournament::table_row(tournament, standing);
        let style = if standing.player.id == *my_id { Style::new().bold() } else { Style::new() };
        rows.push(Row { entry: standing.player.id.clone(), cells, style });
    }
    Section::new(rows)
        .column_titles(phrases::tournament::table_titles(&tournament.summary))
        .if_empty(say!("no-entrants"))
}
