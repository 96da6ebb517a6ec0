//! `whoami`, the commands for accounts and guests, and `join` with an invitation to a site.

use std::io::IsTerminal;

use catchme_protocol::{Credentials, Player, PlayerKind};
use serde::Deserialize;
use serde_json::json;

use super::user;
use crate::args::GlobalArgs;
use crate::failure::{Failure, Result};
use crate::server::{Address, Identity, NewAccount, has_name};
use crate::{output, phrases, tty};

pub async fn whoami(global: &GlobalArgs, json: bool) -> Result<()> {
    let me = user::for_printing(Identity::load(global)?).await?;
    let stats = me.api.stats(&me.player.id).await?;
    if json {
        return output::print_json(&json!({"player": me.player, "stats": stats}));
    }
    let mut lines = vec![
        say!("whoami", name = phrases::rated_name(&me.player), kind = me.player.kind),
        me.api.address.page_url(&["players", &me.player.id]).into(),
    ];
    lines.extend(phrases::people::results_by_role(&stats));
    output::print(&lines.join("\n"))
}

pub async fn accept_invitation(global: &GlobalArgs, link: &str) -> Result<()> {
    let (address, code) = Address::split_link(link, &global.server)?;
    let server = address.to_string();
    let player = Identity::load_for(address, global)?.accept_invitation(&code).await?;
    output::print(&say!("now-member", name = phrases::rated_name(&player), server = server))
}

pub async fn register(global: &GlobalArgs, name: String, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::load(global)?;
    if bring_guest && let Some(guest) = identity.current_guest() {
        output::print_to_stderr(&say!("guest-becomes-account", name = phrases::rated_name(guest)));
    }
    let password = ask_for_new_password()?;
    let credentials = Credentials { name, password, bot: false, bring_guest: Some(bring_guest) };
    print_new_account(&identity.register(&credentials).await?)
}

pub async fn sign_in(global: &GlobalArgs, name: String, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let password = tty::read_secret(&say!("password"))?;
    let credentials = Credentials { name, password, bot: false, bring_guest: Some(bring_guest) };
    let player = identity.sign_in(&credentials).await?;
    output::print(&say!("signed-in", name = player.name))?;
    say_what_became_of_guest(&identity, bring_guest);
    Ok(())
}

pub async fn recover(global: &GlobalArgs, name: &str, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let code = tty::read_secret(&say!("recovery-prompt"))?;
    let password = ask_for_new_password()?;
    print_new_account(&identity.recover(name, &code, &password, bring_guest).await?)?;
    say_what_became_of_guest(&identity, bring_guest);
    Ok(())
}

pub async fn renew_recovery_code(global: &GlobalArgs) -> Result<()> {
    #[derive(Deserialize)]
    struct Answer {
        recovery_code: String,
    }
    let Some(me) = Identity::load(global)?.saved_user().await? else {
        return Err(Failure::Other(say!("not-signed-in")));
    };
    let password = tty::read_secret(&say!("password"))?;
    let answer: Answer = me.api.post(&["me", "recovery"], &json!({"password": password})).await?;
    output::print(&phrases::people::recovery_code(&answer.recovery_code))
}

pub async fn sign_out(global: &GlobalArgs) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let sentence = match identity.sign_out().await? {
        Some(guest) if guest.kind == PlayerKind::Guest => {
            say!("guest-signed-off", name = phrases::rated_name(&guest))
        }
        Some(account) => say!("signed-off", name = account.name),
        None => say!("not-signed-in"),
    };
    output::print(&sentence)?;
    match identity.current_guest() {
        Some(guest) => output::print(&say!("guest-is-back", name = phrases::rated_name(guest))),
        None => Ok(()),
    }
}

pub fn list_guests(global: &GlobalArgs) -> Result<()> {
    let identity = Identity::load(global)?;
    let mut rows = Vec::new();
    for guest in identity.guests() {
        let mut row = vec![phrases::rated_name(guest), guest.id.to_string()];
        if identity.current_guest() == Some(guest) {
            row.push(say!("guest-present"));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return output::print(&say!("no-guests"));
    }
    output::print(&output::table(&rows))?;
    output::print_to_stderr(&say!("guests-hint"));
    Ok(())
}

pub async fn return_as_guest(global: &GlobalArgs, name_or_id: &str) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let guest = find_guest(&identity, name_or_id)?;
    identity.switch_to_guest(Some(&guest.id)).await?;
    output::print(&say!("guest-returned", name = phrases::rated_name(&guest)))
}

pub async fn forget_guest(global: &GlobalArgs, name_or_id: &str) -> Result<()> {
    let mut identity = Identity::load(global)?;
    let guest = find_guest(&identity, name_or_id)?;
    identity.forget_guest(&guest.id).await?;
    output::print(&say!("guest-dropped", name = phrases::rated_name(&guest)))
}

fn find_guest(identity: &Identity, name_or_id: &str) -> Result<Player> {
    let mut found =
        identity.guests().filter(|guest| guest.id == name_or_id || has_name(guest, name_or_id));
    match (found.next(), found.next()) {
        (Some(guest), None) => Ok(guest.clone()),
        (Some(_), Some(_)) => Err(Failure::Other(say!("several-guests", name = name_or_id))),
        (None, _) => Err(Failure::Other(say!("no-such-guest", name = name_or_id))),
    }
}

/// At a keyboard the password is asked for twice, because it is not shown and a slip would go unseen.
fn ask_for_new_password() -> Result<String> {
    let password = tty::read_secret(&say!("password-new"))?;
    if std::io::stdin().is_terminal() && tty::read_secret(&say!("password-again"))? != password {
        return Err(Failure::Other(say!("passwords-differ")));
    }
    Ok(password)
}

fn print_new_account(account: &NewAccount) -> Result<()> {
    output::print(&say!("signed-in", name = account.player.name))?;
    output::print(&phrases::people::recovery_code(&account.recovery_code))
}

fn say_what_became_of_guest(identity: &Identity, was_brought: bool) {
    if let Some(guest) = identity.last_guest() {
        let key = if was_brought { "guest-brought" } else { "guest-left-behind" };
        output::print_to_stderr(&say!(key, name = phrases::rated_name(guest)));
    }
}
