//! `whoami`, the commands for accounts and guests, and `join` with an invitation to a site.

use std::io::IsTerminal;

use catchme_protocol::{Credentials, Player, PlayerKind};
use serde::Deserialize;
use serde_json::json;

use crate::args::Who;
use crate::failure::{Failure, Result};
use crate::server::{Address, Identity, is_named};
use crate::{output, phrases, tty};

pub async fn whoami(who: &Who, json: bool) -> Result<()> {
    let me = super::member(Identity::of(who)?).await?;
    let stats = me.api.stats(&me.player.id).await?;
    if json {
        return output::json(&json!({"player": me.player, "stats": stats}));
    }
    let mut lines = vec![
        say!("whoami", name = phrases::player(&me.player), kind = me.player.kind),
        me.api.address.page(&["players", &me.player.id]).into(),
    ];
    lines.extend(phrases::people::tallies(&stats));
    output::print(&lines.join("\n"))
}

pub async fn enter(who: &Who, link: &str) -> Result<()> {
    let (address, code) = Address::locate(link, &who.server)?;
    let player = Identity::on(address.clone(), who)?.enter(&code).await?;
    output::print(&say!(
        "now-member",
        name = phrases::player(&player),
        server = address.to_string()
    ))
}

pub async fn register(who: &Who, name: String, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::of(who)?;
    if let Some(guest) = identity.present_guest().filter(|_| bring_guest) {
        output::remark(&say!("guest-becomes-account", name = phrases::player(guest)));
    }
    let (password, bring_guest) = (new_password()?, Some(bring_guest));
    print_opened(identity.register(&Credentials { name, password, bot: false, bring_guest }).await?)
}

pub async fn recover(who: &Who, name: &str, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let code = tty::password(&say!("recovery-prompt"))?;
    print_opened(identity.recover(name, &code, &new_password()?, bring_guest).await?)?;
    remark_on_guest(&identity, bring_guest);
    Ok(())
}

fn remark_on_guest(identity: &Identity, was_brought: bool) {
    if let Some(guest) = identity.last_guest() {
        let key = if was_brought { "guest-brought" } else { "guest-left-behind" };
        output::remark(&say!(key, name = phrases::player(guest)));
    }
}

pub async fn renew_recovery_code(who: &Who) -> Result<()> {
    #[derive(Deserialize)]
    struct Renewed {
        recovery_code: String,
    }
    let me =
        Identity::of(who)?.known().await?.ok_or_else(|| Failure::Said(say!("not-signed-in")))?;
    let request = json!({"password": tty::password(&say!("password"))?});
    let Renewed { recovery_code } = me.api.post(&["me", "recovery"], &request).await?;
    output::print(&phrases::people::recovery_code(&recovery_code))
}

fn new_password() -> Result<String> {
    let password = tty::password(&say!("password-new"))?;
    // It is not shown, so a slip would go unseen.
    if std::io::stdin().is_terminal() && tty::password(&say!("password-again"))? != password {
        return Err(Failure::Said(say!("passwords-differ")));
    }
    Ok(password)
}

fn print_opened((player, code): (Player, String)) -> Result<()> {
    output::print(&say!("signed-in", name = player.name))?;
    output::print(&phrases::people::recovery_code(&code))
}

pub async fn sign_in(who: &Who, name: String, bring_guest: bool) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let password = tty::password(&say!("password"))?;
    let credentials = Credentials { name, password, bot: false, bring_guest: Some(bring_guest) };
    output::print(&say!("signed-in", name = identity.sign_in(&credentials).await?.name))?;
    remark_on_guest(&identity, bring_guest);
    Ok(())
}

pub async fn sign_out(who: &Who) -> Result<()> {
    let mut identity = Identity::of(who)?;
    output::print(&match identity.sign_out().await? {
        Some(guest) if guest.kind == PlayerKind::Guest => {
            say!("guest-signed-off", name = phrases::player(&guest))
        }
        Some(account) => say!("signed-off", name = account.name),
        None => say!("not-signed-in"),
    })?;
    match identity.present_guest() {
        Some(guest) => output::print(&say!("guest-is-back", name = phrases::player(guest))),
        None => Ok(()),
    }
}

pub fn list_guests(who: &Who) -> Result<()> {
    let identity = Identity::of(who)?;
    let row = |guest: &Player| {
        let is_present = identity.present_guest() == Some(guest);
        let mark = if is_present { say!("guest-present") } else { String::new() };
        vec![phrases::player(guest), guest.id.to_string(), mark]
    };
    let rows: Vec<_> = identity.guests().map(row).collect();
    if rows.is_empty() {
        return output::print(&say!("no-guests"));
    }
    output::print(&output::columns(&rows))?;
    output::remark(&say!("guests-hint"));
    Ok(())
}

/// Comes back as the guest of that name or id, or forgets them.
pub async fn choose_guest(who: &Who, wanted: &str, forget: bool) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let found: Vec<_> =
        identity.guests().filter(|it| it.id == wanted || is_named(it, wanted)).cloned().collect();
    let guest = match &found[..] {
        [guest] => guest,
        [] => return Err(Failure::Said(say!("no-such-guest", name = wanted))),
        _ => return Err(Failure::Said(say!("several-guests", name = wanted))),
    };
    if forget {
        identity.forget(&guest.id).await?;
        output::print(&say!("guest-dropped", name = phrases::player(guest)))
    } else {
        identity.pass_to(Some(&guest.id)).await?;
        output::print(&say!("guest-returned", name = phrases::player(guest)))
    }
}
