//! A class as its members see it.

use catchme_protocol::{Class, ClassId, ClassSummary, PlayerId};

use super::{Classes, sql};
use crate::base::error::Result;
use crate::features::class_members::ClassRole;

impl Classes {
    /// The classes that the reader teaches or is a pupil of, the newest first.
    pub async fn list(&self, reader: &PlayerId) -> Result<Vec<ClassSummary>> {
        sql::reading::classes_of(&self.db, reader).await
    }

    pub(super) async fn code(&self, id: &ClassId, reader: &PlayerId) -> Result<String> {
        self.role_of(id, reader).await?;
        Ok(sql::reading::find(&self.db, id).await?.code)
    }

    pub async fn view(&self, id: &ClassId, reader: &PlayerId) -> Result<Class> {
        let is_teacher = self.role_of(id, reader).await? == ClassRole::Teacher;
        let mut class = sql::reading::find(&self.db, id).await?;
        class.is_teacher = is_teacher;
        for pupil in &mut class.pupils {
            pupil.online = self.hub.is_online(&pupil.player.id);
        }
        Ok(class)
    }
}
