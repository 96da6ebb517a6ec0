//! `tournaments` and `tournament`.

use std::time::Duration;

use catchme_protocol::{GameId, TournamentId, TournamentStatus, TournamentSummary};

use super::{lists, member, play};
use crate::args::{Attendance, Listing, Who};
use crate::failure::{Failure, Result};
use crate::phrases::tournament as words;
use crate::screens::{Hall, Outing};
use crate::server::{self, Address, Api, Identity, Member};
use crate::{entry, output, phrases, tty};

pub async fn list(who: &Who, finished: bool, mine: bool, listing: &Listing) -> Result<()> {
    let identity = Identity::of(who)?;
    let (api, player) = match mine {
        true => member(identity).await.map(|me| (me.api, Some(me.player.id)))?,
        false => (identity.api, None),
    };
    let status = if finished { Some("finished") } else { (!mine).then_some("current") };
    let filters = [("status", status), ("player", player.as_deref())];
    let row = |it: &TournamentSummary| [vec![it.id.to_string()], words::row(it).into()].concat();
    lists::print(&api, &["tournaments"], &filters, listing, row).await
}

/// Goes where `join` or `watch` leads: to a tournament, or else on an outing.
pub async fn follow(who: &Who, target: String, outing: fn(GameId) -> Outing) -> Result<()> {
    if !is_meant(who, &target).await? {
        return play::by_link(who, &target, outing).await;
    }
    let join = matches!(outing(target.as_str().into()), Outing::Join(_));
    attend(who, Attendance { tournament: target, join, ..Attendance::default() }).await
}

/// Only the server can tell a tournament's id from a lobby's or a game's.
async fn is_meant(who: &Who, target: &str) -> Result<bool> {
    let (address, id) = Address::locate(target, &who.server)?;
    if server::is_code(&id) || target.contains('/') {
        return Ok(server::is_code(&id) || target.contains("/tournaments/"));
    }
    match Identity::reader(address, who)?.find_tournament(&id).await {
        Err(failure @ Failure::Unreachable(_)) => Err(failure),
        found => Ok(found.is_ok()),
    }
}

/// Opens its page. In a pipe, or if a page of the table is asked for, it prints that instead.
pub async fn attend(who: &Who, wish: Attendance) -> Result<()> {
    let Listing { limit, after, json } = &wish.listing;
    let prints = *json || limit.is_some() || after.is_some() || !tty::is_interactive();
    let (address, target) = Address::locate(&wish.tournament, &who.server)?;
    let identity = Identity::on(address, who)?;
    // Reading a table makes nobody a guest.
    if prints && !wish.join && !server::is_pass(&target) {
        let id = identity.api.find_tournament(&target).await?;
        return print(&identity.api, &id, &wish.listing).await;
    }
    let me = member(identity).await?;
    let id = me.api.find_tournament(&target).await?;
    let needs_name = wish.join && !enter(&me, &id, wish.entry_name).await?;
    match (prints, needs_name) {
        (false, _) => play::visit(me, Hall::place(&id, needs_name)).await,
        (true, true) => Err(Failure::Said(say!("entry-needs-name", link = link(&me.api, &id)))),
        (true, false) => print(&me.api, &id, &wish.listing).await,
    }
}

/// Returns false, and does nothing, if all that is missing is a name.
async fn enter(me: &Member, id: &TournamentId, name: Option<String>) -> Result<bool> {
    let (player, before) = (&me.player, me.api.entrant(id, &me.player.id).await?);
    let is_asked = before.tournament.can_enter && entry::chooses_name(player, &before);
    match &name {
        None if is_asked && entry::own_name(player).is_none() => return Ok(false),
        // The server would enter them under the name that they had meant to hide.
        Some(name) if *name != player.name && entry::is_name_fixed(player, &before) => {
            return Err(Failure::Said(say!("error-name_fixed")));
        }
        _ => {}
    }
    let entrant = me.api.enter(id, name).await?;
    phrases::entrant::seat(&entrant).inspect(|seat| output::remark(seat));
    Ok(true)
}

fn link(api: &Api, id: &TournamentId) -> String {
    api.address.page(&["tournaments", id]).into()
}

async fn print(api: &Api, id: &TournamentId, listing: &Listing) -> Result<()> {
    let it = &api.tournament(id, listing.after.as_deref(), listing.limit).await?;
    if listing.json {
        return output::json(it);
    }
    let summary = &it.summary;
    let mut lines = vec![
        summary.terms.name.clone(),
        words::terms(summary),
        words::progress(it, Duration::ZERO),
        link(api, id),
    ];
    if summary.status != TournamentStatus::Finished {
        lines.push(say!("join-code", code = summary.code));
    }
    if !it.standings.is_empty() {
        let mut rows = vec![words::titles(summary)];
        rows.extend(it.standings.iter().map(|row| words::standing(it, row)));
        lines.extend([String::new(), output::columns(&rows)]);
    }
    output::print(&lines.join("\n"))?;
    let next = it.offset as usize + it.standings.len();
    if next < summary.players as usize {
        output::remark(&say!("list-more", next = next.to_string()));
    }
    Ok(())
}
