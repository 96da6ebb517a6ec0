//! Sharing a class with another teacher.
//!
//! That takes a link which works once. Typing an account's name would be quicker, but a slip would show the
//! children to a stranger.

use catchme_protocol::{ClassId, PlayerId, TeacherInvitation};

use super::{Classes, sql};
use crate::base::changes::Subject;
use crate::base::error::Result;

impl Classes {
    /// The class's earlier invitation stops working.
    pub(super) async fn invite_teacher(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
    ) -> Result<TeacherInvitation> {
        let secret = self.write_as_teacher(id, teacher, sql::teachers::invite).await?;
        Ok(TeacherInvitation { secret })
    }

    /// The newcomer must have an account.
    pub(super) async fn accept_invitation(
        &self,
        newcomer: &PlayerId,
        secret: &str,
    ) -> Result<ClassId> {
        let id = sql::teachers::accept(&self.db, newcomer.clone(), secret).await?;
        self.db.changes().note([Subject::Class(id.clone()), Subject::Player(newcomer.clone())]);
        Ok(id)
    }

    /// Any teacher can remove any other, or leave, as long as one stays.
    pub(super) async fn remove_teacher(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        leaver: PlayerId,
    ) -> Result<()> {
        self.write_as_teacher(id, teacher, move |tx, id| sql::teachers::remove(tx, id, &leaver))
            .await?;
        self.orders.obey_all().await;
        Ok(())
    }
}
