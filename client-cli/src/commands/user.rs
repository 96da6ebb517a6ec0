//! Becoming somebody on the server, for the commands that need a player.

use crate::failure::Result;
use crate::server::{Identity, User};
use crate::ui::Destination;
use crate::{output, screens, tty};

/// The saved player or a new guest, for a command that prints. Any notice for them is printed now.
pub async fn for_printing(identity: Identity) -> Result<User> {
    let mut me = identity.saved_or_new_user().await?;
    print_notice(&mut me);
    Ok(me)
}

/// The saved player or a new guest, for a command that opens a screen. Any notice is kept for that.
pub async fn for_screen(identity: Identity) -> Result<User> {
    // The server is tried first, because its being unreachable is the more useful thing to hear of.
    let me = identity.saved_or_new_user().await?;
    tty::require_interactive()?;
    Ok(me)
}

pub fn print_notice(me: &mut User) {
    if let Some(notice) = me.notice.take() {
        output::print_to_stderr(&notice);
    }
}

/// Shows the screen for `destination`. Once the terminal is restored, it prints what the user may
/// want to keep: their notice, which was on screen only briefly, and the link of a game that they left.
pub async fn show_screen(mut me: User, destination: Destination) -> Result<()> {
    let last_notice = screens::show(Some(me.clone()), destination).await?;
    print_notice(&mut me);
    match last_notice {
        Some(notice) => output::print(&notice),
        None => Ok(()),
    }
}
