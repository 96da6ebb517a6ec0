//! `whoami`, `register`, `sign-in` and `sign-out`.

use std::io::IsTerminal;

use catchme_protocol::Credentials;
use serde_json::json;

use crate::args::Who;
use crate::failure::{Failure, Result};
use crate::server::Identity;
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

pub async fn register(who: &Who, name: String) -> Result<()> {
    let mut identity = Identity::of(who)?;
    let password = tty::password(&say!("password-new"))?;
    // Nothing can recover a mistyped password.
    if std::io::stdin().is_terminal() && tty::password(&say!("password-again"))? != password {
        return Err(Failure::Said(say!("passwords-differ")));
    }
    let player = identity.register(&Credentials { name, password, bot: false }).await?;
    output::print(&say!("signed-in", name = player.name))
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
