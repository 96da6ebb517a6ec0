//! How waiting looks: the house if it is known, the terms, and the link to send.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::Waiting;
use crate::failure::Result;
use crate::phrases;
use crate::plan::Scene;
use crate::screens::outing::Outing;
use crate::screens::page::{Page, paragraph};
use crate::screens::{Screen, plan_view};

impl Waiting<'_> {
    pub(super) fn show(&mut self, screen: &mut Screen, reconnecting: bool) -> Result<()> {
        let waited = self.since.elapsed().as_secs();
        let name = phrases::player(&self.me.player);
        let mut page = Page {
            corner: format!("{name} · {}:{:02}", waited / 60, waited % 60),
            reconnecting,
            keys: vec![("Esc", "cancel")],
            ticking: true,
            ..Page::default()
        };
        let (plain, dim) = (Style::new(), Style::new().dim());
        let mut parts = Vec::from_iter(self.me.notice.clone().map(|text| (text, plain.yellow())));
        page.title = match (&self.lobby, &self.outing) {
            _ if let Some(queue) = self.house_queue => {
                parts.push((say!("waiting-for-house", ahead = queue.ahead), plain));
                say!("waiting-for-start")
            }
            (Some(lobby), _) => {
                parts.push((phrases::offer(lobby).join("\n"), plain));
                parts.push((say!("how-to-join"), dim));
                let local = self.me.api.address.is_loopback();
                parts.extend(local.then(|| (say!("link-is-local"), dim)));
                page.prompt = say!("send-link", link = self.invitation(lobby)).cyan().bold();
                page.keys.extend(lobby.terms.private.then_some(("q", "leave-open")));
                say!("waiting-for-guest")
            }
            (_, Outing::Pair { clock, .. }) => {
                parts.push((say!("about-pairing", clock = phrases::time_control(*clock)), plain));
                if let Some(level) = self.computer_offer {
                    parts.push((say!("computer-offered", level = level), plain.cyan().bold()));
                    page.keys.push(("c", "play-computer"));
                }
                say!("waiting-for-pair")
            }
            _ if self.look_again.is_some() => say!("waiting-for-start"),
            _ => say!("connecting"),
        };
        screen.show(&page, |buffer, mut area| {
            if let Some(board) = &mut self.board {
                let [plan, panel] = plan_view::split(area, 3);
                board.draw(buffer, plan, &Scene::default());
                area = panel;
            }
            let lines = parts.into_iter().flat_map(|(text, style)| {
                [Line::default()].into_iter().chain(paragraph(&text, area.width, style))
            });
            Text::from_iter(lines).render(area, buffer);
        })
    }
}
