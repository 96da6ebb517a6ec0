//! Lets a debug build follow edits of the browser client's files.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// A value that is made from the browser client's files on first use.
///
/// A debug build makes the value again after any of those files is edited. The old value is
/// leaked, because requests may still be reading it.
pub struct UntilEdited<T: 'static> {
    make: fn() -> T,
    /// The value, and what [`last_edit`] said just before the value was made.
    made: Mutex<Option<(&'static T, Option<SystemTime>)>>,
}

impl<T> UntilEdited<T> {
    pub const fn new(make: fn() -> T) -> UntilEdited<T> {
        UntilEdited { make, made: Mutex::new(None) }
    }

    pub fn get(&self) -> &'static T {
        let last_edit = last_edit();
        // A half-written file may make `make` panic. The next call then tries again.
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        match *made {
            Some((value, edit)) if edit == last_edit => value,
            _ => {
                let value = Box::leak(Box::new((self.make)()));
                made.insert((value, last_edit)).0
            }
        }
    }

    /// The value as it stands, without the cost of looking for edits.
    pub fn last_made(&self) -> Option<&'static T> {
        let made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.map(|(value, _)| value)
    }
}

/// When a file of the browser client was last changed, added or removed. Embedded files never are.
fn last_edit() -> Option<SystemTime> {
    if !cfg!(debug_assertions) {
        return None;
    }
    let web = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("web");
    let folders = ["assets", "bundle", "locales"];
    folders.into_iter().filter_map(|folder| last_edit_under(web.join(folder))).max()
}

fn last_edit_under(path: PathBuf) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    let mut latest = metadata.modified().ok();
    if metadata.is_dir() {
        for entry in path.read_dir().ok()?.flatten() {
            latest = latest.max(last_edit_under(entry.path()));
        }
    }
    latest
}
