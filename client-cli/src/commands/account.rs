//! `whoami`, the commands for accounts, and `join` with an invitation to a site.

use std::io::IsTerminal;

use catchme_protocol::{Credentials, Player};
use serde::Deserialize;
use serde_json::json;

use crate::args::Who;
use crate::failure::{Failure, Result};
use crate::server::{Address, Identity};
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

pub async fn register(who: &Who, name: String) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let credentials = Credentials { name, password: new_password()?, bot: false };
    print_opened(identity.register(&credentials).await?)
}

pub async fn recover(who: &Who, name: &str) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let code = tty::password(&say!("recovery-prompt"))?;
    print_opened(identity.recover(name, &code, &new_password()?).await?)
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

fn print_opened((player, code): (Player, Option<String>)) -> Result<()> {
    output::print(&say!("signed-in", name = player.name))?;
    code.map_or(Ok(()), |code| output::print(&phrases::people::recovery_code(&code)))
}

pub async fn sign_in(who: &Who, name: String) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let password = tty::password(&say!("password"))?;
    let player = identity.sign_in(&Credentials { name, password, bot: false }).await?;
    output::print(&say!("signed-in", name = player.name))
}

pub async fn sign_out(who: &Who) -> Result<()> {
    output::print(&match Identity::of(who)?.sign_out().await? {
        Some(player) => say!("signed-off", name = player.name),
        None => say!("not-signed-in"),
    })
}
