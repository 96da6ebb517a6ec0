//! Carrying on as somebody else, after signing in or out.

use crate::failure::Result;
use crate::server::Identity;
use crate::session::OnlineSession;
use crate::ui::{Navigation, Ui};

/// Reconnects as whoever `identity` now is, and goes back to the lobby, which shows the `notice`.
pub async fn switch_user(ui: &mut Ui, identity: Identity, notice: String) -> Result<Navigation> {
    let new_session = OnlineSession::open(identity.saved_or_new_user().await?);
    let old_session = std::mem::replace(ui.online(), new_session);
    old_session.connection.close().await;
    ui.notify(notice);
    Ok(Navigation::Back)
}
