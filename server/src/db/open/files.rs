//! The files round the database: their names, who owns them, and their locks.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The ending of the lock file that a server holds for as long as it runs. A restore holds it too.
pub const SERVER_LOCK: &str = ".lock";
/// The ending of the lock file that is held while a backup is written. A restore holds it too.
pub const BACKUP_LOCK: &str = ".backup-lock";
/// The ending of the file that has a copy of the site's name and modes, so that they outlast a
/// restore.
pub const SITE_NOTE: &str = ".site";
/// A moment in a file's name, in UTC. Windows allows no colons there.
pub const STAMP: &str = "%Y%m%dT%H%M%S%.3fZ";
/// How many links are followed before they are taken for a loop.
const LINKS: usize = 40;

/// `path` with `ending` added to its name.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(ending);
    name.into()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The file that `path` leads to, which need not exist. SQLite keeps its log beside that one.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    std::path::absolute(&path).unwrap_or(path)
}

/// Whether the name is taken, if only by a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Creates a file that only its owner can read, since a database has password hashes and private
/// games. Fails if `path` is taken.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create_new(true).write(true).open(path)
}

/// Creates `folder` and those above it that are missing, for the owner of `db` alone.
pub fn create_folder(folder: &Path, db: &Path) -> io::Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !is_taken(folder)).collect();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    for created in missing {
        // This fails on a file system without owners, where the server's user can read the folder
        // anyway.
        let _ = give_to_owner_of(created, db);
        sync_folder_of(created)?;
    }
    Ok(())
}

/// A path whose owner the database's files should have. That is the database itself, unless it is
/// gone, or is root's after somebody copied it there by hand. Then its lock or its folder tells.
pub fn owner_of(db: &Path) -> PathBuf {
    let clues = [db.to_owned(), beside(db, SERVER_LOCK), folder_of(db).to_owned()];
    clues.into_iter().find(|path| belongs_to_user(path)).unwrap_or_else(|| db.to_owned())
}

pub fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        done => done,
    }
}

/// Removes a scratch database, with whatever SQLite has left beside it.
pub fn remove_scratch(path: &Path) -> io::Result<()> {
    ["-journal", "-wal", "-shm", ""].iter().try_for_each(|end| remove_if_there(&beside(path, end)))
}

/// A file's new name is on disk only once its folder has been synced.
pub fn sync_folder_of(file: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if cfg!(unix) { File::open(folder_of(file))?.sync_all() } else { Ok(()) }
}

/// Opens or creates a lock's file, which belongs to the owner of `model`.
pub fn open_lock(path: &Path, model: &Path) -> io::Result<File> {
    let file = match create_private(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            File::options().write(true).open(path)?
        }
        created => created?,
    };
    let _ = give_to_owner_of(path, model);
    Ok(file)
}

/// The lock, which lasts until it is dropped. `None` if somebody else has it.
pub fn try_lock(file: File) -> io::Result<Option<File>> {
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The end of a sentence about a file that could not be made.
pub fn cause(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        ErrorKind::StorageFull => "the disk is full".to_owned(),
        ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => error.to_string(),
    }
}

use self::system::belongs_to_user;
pub use self::system::{give_to_owner_of, is_same_disk, is_same_file};

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::fs::{MetadataExt, lchown};
    use std::path::Path;

    /// If this process is root's, gives `path` to the owner of `model`. SQLite does the same for
    /// its own `-wal` and `-shm`. A link is not followed.
    pub fn give_to_owner_of(path: &Path, model: &Path) -> io::Result<()> {
        if !rustix::process::geteuid().is_root() || !belongs_to_user(model) {
            return Ok(());
        }
        let owner = model.metadata()?;
        lchown(path, Some(owner.uid()), Some(owner.gid()))
    }

    /// Whether `path` exists, and is not root's.
    pub fn belongs_to_user(path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.uid() != 0)
    }

    pub fn is_same_file(one: &Path, other: &Path) -> bool {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        identity(one).is_some_and(|one| Some(one) == identity(other))
    }

    pub fn is_same_disk(one: &Path, other: &Path) -> bool {
        let disk = |path: &Path| path.metadata().ok().map(|file| file.dev());
        disk(one) == disk(other)
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::path::Path;

    /// There is nothing to do on Windows, where a new file has the rights of its folder.
    pub fn give_to_owner_of(_: &Path, _: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn belongs_to_user(path: &Path) -> bool {
        path.exists()
    }

    pub fn is_same_file(one: &Path, other: &Path) -> bool {
        one.canonicalize().is_ok_and(|one| Some(one) == other.canonicalize().ok())
    }

    pub fn is_same_disk(one: &Path, other: &Path) -> bool {
        one.components().next() == other.components().next()
    }
}
