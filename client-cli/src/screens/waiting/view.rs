//! How waiting looks: the house if it is known, the terms, and the link to send.

use catchme_protocol::Lobby;
use ratatui::style::{Style, Stylize};

use super::Waiting;
use crate::failure::Result;
use crate::phrases;
use crate::screens::outing::Outing;
use crate::screens::page::Page;
use crate::screens::{Screen, plan_view};

impl Waiting<'_> {
    pub(super) fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let waited = self.since.elapsed().as_secs();
        let name = phrases::player(&self.me.player);
        let mut page = Page {
            corner: format!("{name} · {}:{:02}", waited / 60, waited % 60),
            keys: vec![("Esc", "cancel")],
            ticking: true,
            ..Page::default()
        };
        let (plain, dim) = (Style::new(), Style::new().dim());
        let mut parts = Vec::from_iter(self.me.notice.clone().map(|text| (text, plain.yellow())));
        page.title = match (&self.lobby, &*self.outing) {
            _ if let Some(ahead) = self.house_queue => {
                parts.push((say!("waiting-for-house", ahead = ahead), plain));
                say!("waiting-for-start")
            }
            (Some(open @ Lobby { opponent: Some(opponent), .. }), _) => {
                parts.push((phrases::offer(open, &self.me.player.id).join("\n"), plain));
                parts.push((say!("about-challenge"), dim));
                let expiry =
                    open.expires_at.map(|at| say!("open-until", moment = phrases::moment(at)));
                parts.extend(expiry.map(|text| (text, dim)));
                page.keys = vec![("q", "leave-challenge"), ("Esc", "withdraw")];
                say!("waiting-for-answer", name = phrases::player(opponent))
            }
            (Some(lobby), _) => {
                parts.push((phrases::offer(lobby, &self.me.player.id).join("\n"), plain));
                parts.push((say!("how-to-join"), dim));
                let local = self.me.api.address.is_loopback();
                parts.extend(local.then(|| (say!("link-is-local"), dim)));
                page.prompt = say!("send-link", link = self.invitation(lobby)).cyan().bold();
                page.keys.extend(lobby.terms.private.then_some(("q", "leave-open")));
                say!("waiting-for-guest")
            }
            (_, Outing::Pair(catchme_protocol::QuickPair { clock, .. })) => {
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
        screen.show(page, |buffer, area| {
            plan_view::with_words(buffer, area, self.board.as_mut(), parts)
        })
    }
}
