//! `tournaments` and `tournament`, and `join` and `watch` when they are given a tournament.

use std::time::Duration;

use catchme_protocol::{TournamentId, TournamentStatus, TournamentSummary};

use super::{lists, user};
use crate::args::{GlobalArgs, ListArgs, TournamentArgs};
use crate::failure::{Failure, Result};
use crate::server::{Address, Api, Identity, User, is_code_or_pass, is_pass};
use crate::tournament_entry::{is_name_fixed, needs_to_choose_name, self_chosen_name};
use crate::ui::Destination;
use crate::{output, phrases, tty};

pub async fn list(
    global: &GlobalArgs,
    only_finished: bool,
    only_mine: bool,
    list: &ListArgs,
) -> Result<()> {
    let identity = Identity::load(global)?;
    let (api, player_id) = if only_mine {
        let me = user::for_printing(identity).await?;
        (me.api, Some(me.player.id))
    } else {
        (identity.api, None)
    };
    let status = match (only_finished, only_mine) {
        (true, _) => Some("finished"),
        (false, true) => None,
        (false, false) => Some("current"),
    };
    let filters = [("status", status), ("player", player_id.as_deref())];
    let row = |summary: &TournamentSummary| {
        [vec![summary.id.to_string()], phrases::tournament::list_row(summary).into()].concat()
    };
    lists::fetch_and_print(&api, &["tournaments"], &filters, list, row).await
}

/// Whether the argument of `join` or `watch` names a tournament, rather than a lobby or a game.
pub async fn is_tournament(global: &GlobalArgs, target: &str) -> Result<bool> {
    let (address, id) = Address::split_link(target, &global.server)?;
    if is_code_or_pass(&id) {
        return Ok(true);
    }
    if target.contains('/') {
        return Ok(target.contains("/tournaments/"));
    }
    // All ids look alike, so only the server can tell.
    match Identity::api_for_reading(address, global)?.find_tournament(&id).await {
        Ok(_) => Ok(true),
        Err(failure @ Failure::Unreachable(_)) => Err(failure),
        Err(_) => Ok(false),
    }
}

pub async fn join(global: &GlobalArgs, tournament: String) -> Result<()> {
    open(global, TournamentArgs { tournament, join: true, ..TournamentArgs::default() }).await
}

pub async fn watch(global: &GlobalArgs, tournament: String) -> Result<()> {
    open(global, TournamentArgs { tournament, ..TournamentArgs::default() }).await
}

/// Opens a tournament's screen. In a pipe, or if a page of the table is asked for, it prints the table.
pub async fn open(global: &GlobalArgs, args: TournamentArgs) -> Result<()> {
    let ListArgs { limit, after, json } = &args.list;
    let should_print = *json || limit.is_some() || after.is_some() || !tty::is_interactive();
    let (address, id_or_code) = Address::split_link(&args.tournament, &global.server)?;
    let identity = Identity::load_for(address, global)?;
    // Printing a table needs no player, so nobody is made a guest for that alone.
    if should_print && !args.join && !is_pass(&id_or_code) {
        let id = identity.api.find_tournament(&id_or_code).await?;
        return print_table(&identity.api, &id, &args.list).await;
    }

    let me = user::for_printing(identity).await?;
    let id = me.api.find_tournament(&id_or_code).await?;
    let mut needs_name = false;
    if args.join {
        needs_name = try_to_enter(&me, &id, args.entry_name).await? == Entry::NeedsName;
    }
    if !should_print {
        return user::show_screen(me, Destination::Tournament { id, asks_for_name: needs_name })
            .await;
    }
    if needs_name {
        return Err(Failure::Other(say!("entry-needs-name", link = link(&me.api, &id))));
    }
    print_table(&me.api, &id, &args.list).await
}

#[derive(PartialEq)]
enum Entry {
    Entered,
    /// The user has only a made-up name, such as "Guest 1234". They must give one before entering.
    NeedsName,
}

async fn try_to_enter(me: &User, id: &TournamentId, name: Option<String>) -> Result<Entry> {
    let player = &me.player;
    let before = me.api.entrant(id, &player.id).await?;
    let must_have_name = before.tournament.can_enter && needs_to_choose_name(player, &before);
    match &name {
        None if must_have_name && self_chosen_name(player).is_none() => {
            return Ok(Entry::NeedsName);
        }
        // The server would ignore `name`, and enter them under the name that they had meant to hide.
        Some(name) if *name != player.name && is_name_fixed(player, &before) => {
            let why = if before.tournament.terms.class_id.is_some() { "class" } else { "account" };
            return Err(Failure::Other(say!("error-name_fixed", why = why)));
        }
        _ => {}
    }
    let entrant = me.api.enter_tournament(id, name).await?;
    if let Some(sentence) = phrases::entrant::name_and_place(&entrant) {
        output::print_to_stderr(&sentence);
    }
    Ok(Entry::Entered)
}

fn link(api: &Api, id: &TournamentId) -> String {
    api.address.page_url(&["tournaments", id]).into()
}

async fn print_table(api: &Api, id: &TournamentId, list: &ListArgs) -> Result<()> {
    let tournament = api.tournament(id, list.after.as_deref(), list.limit).await?;
    if list.json {
        return output::print_json(&tournament);
    }
    let summary = &tournament.summary;
    let mut lines = vec![
        summary.terms.name.clone(),
        phrases::tournament::terms(summary),
        phrases::tournament::progress(&tournament, Duration::ZERO),
        link(api, id),
    ];
    if summary.status != TournamentStatus::Finished {
        lines.push(say!("join-code", code = summary.code));
    }
    if !tournament.standings.is_empty() {
        let mut rows = vec![phrases::tournament::table_titles(summary)];
        for standing in &tournament.standings {
            rows.push(phrases::tournament::table_row(&tournament, standing));
        }
        lines.extend([String::new(), output::table(&rows)]);
    }
    output::print(&lines.join("\n"))?;

    let rows_so_far = tournament.offset as usize + tournament.standings.len();
    if rows_so_far < summary.players as usize {
        output::print_to_stderr(&say!("list-more", next = rows_so_far.to_string()));
    }
    Ok(())
}
