//! House files and game records on disk.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use catchme_protocol::{Record, Remark};
use catchme_rules::{House, Reading, limits};

use crate::failure::{Failure, Result};

/// Past any house or record, so that the readers refuse what is cut here, and an endless file ends.
const MOST_BYTES: u64 = 4 * limits::FILE_BYTES as u64;

/// Whether an argument means a file rather than an id or a link.
pub fn is_meant(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_file = path.exists() && !path.is_dir();
    is_file || !argument.contains("://") && argument.contains(['.', '/', '\\'])
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Failure::file("cannot-read", path, &cause))
}

/// The name of a house whose file gives it none.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn reading(path: &Path) -> Result<Reading> {
    House::read(&read(path)?, Some(&stem(path))).map_err(Failure::refused)
}

/// The house in that file, or else the built-in one of that id.
pub fn house(path: &Path) -> Result<House> {
    let id = path.to_str().filter(|argument| !is_meant(argument));
    match id.and_then(catchme_houses::get) {
        Some(house) => Ok(house.clone()),
        None => Ok(reading(path)?.house),
    }
}

/// The file's first record, and notices about the file.
pub fn record(path: &Path) -> Result<(Record, Vec<Remark>)> {
    Record::read_with_notices(&read(path)?).map_err(Failure::refused)
}

/// Writes a record to a new file in the working folder. Its name comes from the clock alone.
pub fn save(record: &Record) -> Result<PathBuf> {
    let stamp = jiff::ZonedDateTime::now().strftime("catchme-%Y%m%d-%H%M%S").to_string();
    let mut path = PathBuf::from(format!("{stamp}.txt"));
    for copy in 2.. {
        match File::create_new(&path).and_then(|mut file| write!(file, "{record}")) {
            Ok(()) => break,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                path = format!("{stamp}-{copy}.txt").into();
            }
            Err(cause) => return Err(Failure::file("cannot-write", &path, &cause)),
        }
    }
    Ok(path)
}
