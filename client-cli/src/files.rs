//! House files and game records on disk.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use catchme_protocol::{Record, ZIP_BYTES, ZippedRecord};
use catchme_rules::{House, Reading, limits};

use crate::failure::{Failure, Result};

/// Reading stops here, so that an endless file such as `/dev/zero` ends. No valid house or record
/// is this large, so a file that was cut short is always refused by its parser.
const MAX_BYTES: u64 = 4 * limits::FILE_BYTES as u64;

/// Whether a command's argument names a file, rather than an id or a link. It does if the file
/// exists, or if it has a dot or a slash and is no URL.
pub fn is_file_argument(argument: &str) -> bool {
    let path = Path::new(argument);
    let exists = path.exists() && !path.is_dir();
    let looks_like_path = argument.contains(['.', '/', '\\']) && !argument.contains("://");
    exists || looks_like_path
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let cannot_read = |cause| Failure::cannot_read(path, &cause);
    let mut file = File::open(path).map_err(cannot_read)?.take(MAX_BYTES);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(cannot_read)?;
    // A zip of records may be larger. One byte past its limit is enough to have it refused.
    if ZippedRecord::is_zip(&bytes) {
        file.set_limit((ZIP_BYTES + 1).saturating_sub(bytes.len()) as u64);
        file.read_to_end(&mut bytes).map_err(cannot_read)?;
    }
    Ok(bytes)
}

/// The name for a house whose file has no title: `shed` for `plans/shed.txt`.
pub fn default_house_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The house in a file, with any notices about how the file was read.
pub fn read_house(path: &Path) -> Result<Reading> {
    House::read(&read_bytes(path)?, Some(&default_house_name(path))).map_err(Failure::refused)
}

/// The house that an argument names: a built-in one by its id, or else the one in that file.
pub fn builtin_or_file_house(argument: &Path) -> Result<House> {
    if let Some(id) = argument.to_str()
        && !is_file_argument(id)
        && let Some(builtin) = catchme_houses::get(id)
    {
        return Ok(builtin.clone());
    }
    Ok(read_house(argument)?.house)
}

/// Writes a record to a new file in the working folder, and returns the file's path.
///
/// The name is made from the time alone, so that no player's text can choose a path. If the name is
/// taken, `-2`, `-3` and so on are added to it.
pub fn save_record(record: &Record) -> Result<PathBuf> {
    let stem = jiff::ZonedDateTime::now().strftime("catchme-%Y%m%d-%H%M%S").to_string();
    let mut path = PathBuf::from(format!("{stem}.txt"));
    for copy in 2.. {
        match File::create_new(&path).and_then(|mut file| write!(file, "{record}")) {
            Ok(()) => break,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                path = format!("{stem}-{copy}.txt").into();
            }
            Err(cause) => return Err(Failure::cannot_write(&path, &cause)),
        }
    }
    Ok(path)
}
