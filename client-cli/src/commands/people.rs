//! `players`, `player`, `follow`, `unfollow`, `report` and `settings`.

use catchme_protocol::{Challengers, Contact, Page, SettingsChange};
use reqwest::Method;
use serde_json::json;

use super::{lists, member};
use crate::args::Who;
use crate::failure::Result;
use crate::server::{Address, Identity, Member};
use crate::words::catalog;
use crate::{output, phrases};

/// The server that `target` is on, and the name or the id that it gives. Only a link names a server.
pub fn locate(who: &Who, target: &str) -> Result<(Address, String)> {
    match target.contains("/players/") || target.contains("/lobbies/") {
        true => Address::locate(target, &who.server),
        false => Ok((Address::parse(&who.server)?, target.to_owned())),
    }
}

async fn find(who: &Who, target: &str) -> Result<(Member, Contact)> {
    let (address, name) = locate(who, target)?;
    let me = member(Identity::on(address, who)?).await?;
    let contact = me.api.find(&name).await?;
    Ok((me, contact))
}

pub async fn players(who: &Who, search: Option<&str>, bots: bool, json: bool) -> Result<()> {
    let api = member(Identity::of(who)?).await?.api;
    let items = match search {
        Some(text) => api.search(text).await?,
        None if bots => api.bots().await?,
        None => api.following().await?,
    };
    let row = |it: &Contact| {
        [vec![it.player.id.to_string()], phrases::people::contact(it).into()].concat()
    };
    lists::print_page(&Page { items, next: None }, json, row)
}

pub async fn player(who: &Who, target: &str, json: bool) -> Result<()> {
    let (me, contact) = find(who, target).await?;
    let id = &contact.player.id;
    let stats = me.api.stats(id).await?;
    let score = match *id == me.player.id {
        true => None,
        false => Some(me.api.score(&me.player.id, id).await?),
    };
    if json {
        return output::json(&json!({"contact": contact, "stats": stats, "score": score}));
    }
    let about = phrases::people::contact(&contact).into_iter().filter(|part| !part.is_empty());
    let mut lines =
        vec![about.collect::<Vec<_>>().join(" · "), me.api.address.page(&["players", id]).into()];
    lines.extend(score.as_ref().map(phrases::people::score));
    lines.extend(phrases::people::tallies(&stats));
    output::print(&lines.join("\n"))
}

pub async fn follow(who: &Who, target: &str, followed: bool) -> Result<()> {
    let (me, contact) = find(who, target).await?;
    me.api.follow(&contact.player.id, followed).await?;
    let name = catalog().player(&contact.player);
    output::print(&say!(if followed { "now-following" } else { "not-following" }, name = name))
}

/// `subject` is `player`, `name` or `house`.
pub async fn report(who: &Who, target: &str, subject: &str, note: Option<String>) -> Result<()> {
    let (Member { api, .. }, id) = if subject == "house" {
        let (address, id) = Address::locate(target, &who.server)?;
        (member(Identity::on(address, who)?).await?, id)
    } else {
        find(who, target).await.map(|(me, contact)| (me, contact.player.id.to_string()))?
    };
    let report = json!({"subject": subject, "id": id, "note": note});
    api.text(api.request(Method::POST, &["reports"]).json(&report)).await?;
    output::print(&say!("reported"))
}

pub async fn settings(
    who: &Who,
    challenges: Option<Challengers>,
    hidden: Option<bool>,
    json: bool,
) -> Result<()> {
    let api = member(Identity::of(who)?).await?.api;
    let change = SettingsChange { challenges, hidden };
    let settings = match change == SettingsChange::default() {
        true => api.settings().await?,
        false => api.change_settings(change).await?,
    };
    match json {
        true => output::json(&settings),
        false => {
            output::print(&output::columns(&phrases::people::settings(settings).map(Vec::from)))
        }
    }
}
