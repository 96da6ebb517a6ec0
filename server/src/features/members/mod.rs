//! Invitations to the site, and who is a member by them.
//!
//! A site can be for members only. A member is a moderator, or a player who came by an invitation that
//! has not been revoked. An invitation is a link, which any number of people may follow.
//!
//! Moderators make and revoke invitations in `moderation`, and people accept them in `accounts`.

mod routes;
mod sql;

use std::sync::Arc;

pub use self::routes::routes;
pub use self::sql::{
    Invitation, admit, check_invitation_open, invite, is_invitation_open, is_member,
    list_invitations, restore_invitation, revoke_invitation,
};
use crate::base::error::{Code, Result};
use crate::db::Db;

/// What the page of an invitation needs.
pub struct Members {
    db: Arc<Db>,
}

impl Members {
    pub fn new(db: Arc<Db>) -> Members {
        Members { db }
    }

    /// Refuses the code of an invitation that does not exist, or has been revoked.
    async fn check_invitation(&self, code: &str) -> Result<()> {
        if !sql::is_invitation_open(&self.db, code).await? {
            return Err(Code::BadInvitation.into());
        }
        Ok(())
    }
}
