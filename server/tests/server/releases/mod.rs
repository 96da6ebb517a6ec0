//! What each release stored and promised still holds. The pins are in `tests/releases/`.

mod command_line;
mod data;
mod documents;
mod features;
mod schemas;
mod upgraded;

use std::path::{Path, PathBuf};

use self::upgraded::Upgraded;
use crate::support::*;

const RELEASES: [Release; 2] = [Release("0.1.0"), Release("0.2.0")];

#[derive(Clone, Copy, Debug)]
struct Release(&'static str);

impl Release {
    fn file(self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases").join(self.0).join(name)
    }

    fn text(self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    fn json(self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }
}

/// An array's items, or none if it is missing.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An object's members, or none if it is missing.
fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
