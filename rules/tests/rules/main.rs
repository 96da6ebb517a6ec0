//! The rules against known answers, everyday files and random houses.

mod answers;
mod drafts;
mod files;
mod pasted;
mod properties;

use catchme_rules::House;

fn house(text: &str) -> House {
    House::read(text.as_bytes(), None).unwrap().house
}

/// Each file of a folder of cases, as its name and its bytes.
fn cases(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = format!("{}/tests/cases/{folder}", env!("CARGO_MANIFEST_DIR"));
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap())).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}
