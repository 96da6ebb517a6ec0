//! Invitations to the site, and who is a member by them.

mod routes;
mod sql;

use std::sync::Arc;

pub use self::routes::routes;
pub use self::sql::{
    Invitation, admit, admit_new_guest, hand_over, invitation_is_open, invitations, invite,
    is_member, revoke,
};
use crate::base::error::{Code, Result};
use crate::db::Db;

pub struct Members {
    db: Arc<Db>,
}

impl Members {
    pub fn new(db: Arc<Db>) -> Members {
        Members { db }
    }

    /// Refuses the code of an invitation that does not exist, or has been revoked.
    async fn check_invitation(&self, code: &str) -> Result<()> {
        if !sql::invitation_is_open(&self.db, code).await? {
            return Err(Code::BadInvitation.into());
        }
        Ok(())
    }
}
