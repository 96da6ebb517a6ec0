//! `players`, `player`, `follow`, `unfollow`, `report` and `settings`.

use catchme_protocol::{Challengers, Contact, Page, SettingsChange};
use reqwest::Method;
use serde_json::json;

use super::{lists, user};
use crate::args::GlobalArgs;
use crate::failure::Result;
use crate::server::{Address, Identity, User};
use crate::{output, phrases};

/// The server, and the name or the id, that an argument gives. Unlike an id, a name may have slashes
/// and punctuation, so only a link to a player or a lobby is taken apart.
pub fn split_name_or_link(global: &GlobalArgs, name_or_link: &str) -> Result<(Address, String)> {
    if name_or_link.contains("/players/") || name_or_link.contains("/lobbies/") {
        Address::split_link(name_or_link, &global.server)
    } else {
        Ok((Address::parse(&global.server)?, name_or_link.to_owned()))
    }
}

/// The player whom an argument names, and the user on that player's server.
pub async fn find_player(global: &GlobalArgs, name_or_link: &str) -> Result<(User, Contact)> {
    let (address, name) = split_name_or_link(global, name_or_link)?;
    let me = user::for_printing(Identity::load_for(address, global)?).await?;
    let contact = me.api.find_player(&name).await?;
    Ok((me, contact))
}

pub async fn players(
    global: &GlobalArgs,
    search: Option<&str>,
    bots: bool,
    json: bool,
) -> Result<()> {
    let api = user::for_printing(Identity::load(global)?).await?.api;
    let items = match search {
        Some(text) => api.search_players(text).await?,
        None if bots => api.online_bots().await?,
        None => api.followed_players().await?,
    };
    lists::print_page(&Page { items, next: None }, json, phrases::people::contact_row_with_id)
}

pub async fn player(global: &GlobalArgs, name_or_link: &str, json: bool) -> Result<()> {
    let (me, contact) = find_player(global, name_or_link).await?;
    let id = &contact.player.id;
    let stats = me.api.stats(id).await?;
    let score = me.score_against(id).await?;
    if json {
        return output::print_json(&json!({"contact": contact, "stats": stats, "score": score}));
    }
    let mut lines = vec![
        phrases::people::contact_row(&contact).join(" · "),
        me.api.address.page_url(&["players", id]).into(),
    ];
    lines.extend(score.as_ref().map(phrases::people::my_score));
    lines.extend(phrases::people::results_by_role(&stats));
    output::print(&lines.join("\n"))
}

pub async fn set_following(
    global: &GlobalArgs,
    name_or_link: &str,
    is_followed: bool,
) -> Result<()> {
    let (me, contact) = find_player(global, name_or_link).await?;
    me.api.set_following(&contact.player.id, is_followed).await?;
    let key = if is_followed { "now-following" } else { "not-following" };
    output::print(&say!(key, name = phrases::name(&contact.player)))
}

/// `subject` is `player`, `name` or `house`. For `house`, the `target` is a house and not a player.
pub async fn report(
    global: &GlobalArgs,
    target: &str,
    subject: &str,
    note: Option<String>,
) -> Result<()> {
    let (me, id) = if subject == "house" {
        let (address, house_id) = Address::split_link(target, &global.server)?;
        (user::for_printing(Identity::load_for(address, global)?).await?, house_id)
    } else {
        let (me, contact) = find_player(global, target).await?;
        (me, contact.player.id.to_string())
    };
    let report = json!({"subject": subject, "id": id, "note": note});
    me.api.execute(me.api.request(Method::POST, &["reports"]).json(&report)).await?;
    output::print(&say!("reported"))
}

/// Changes the settings that are given, if any, and prints them all.
pub async fn settings(
    global: &GlobalArgs,
    challenges: Option<Challengers>,
    hidden: Option<bool>,
    json: bool,
) -> Result<()> {
    let api = user::for_printing(Identity::load(global)?).await?.api;
    let settings = if challenges.is_none() && hidden.is_none() {
        api.settings().await?
    } else {
        api.change_settings(SettingsChange { challenges, hidden }).await?
    };
    if json {
        return output::print_json(&settings);
    }
    let rows =
        [phrases::people::challenges_setting(settings), phrases::people::hidden_setting(settings)];
    output::print(&output::table(&rows.map(Vec::from)))
}
