//! What the tests are built from: a real server, people who run `catchme`, and their terminals.

mod gateway;
mod organiser;
mod person;
mod server;
mod terminal;

use std::path::{Path, PathBuf};

pub use gateway::{Gateway, Mode};
pub use organiser::Organiser;
pub use person::Person;
pub use server::Server;
pub use terminal::*;

/// A whole game in the default house. It ends with [`ESCAPE`] on screen.
pub const CLASSIC_GAME: [u16; 11] = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
pub const ESCAPE: &str = "The Gangster escapes";

/// The files in one folder of the cases that the rules are tested on.
pub fn cases(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder);
    let files: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty(), "{folder:?}");
    files
}

/// Each valid house's file, and its right answers.
pub fn answers() -> impl Iterator<Item = (String, serde_json::Value)> {
    cases("houses").into_iter().map(|house| {
        let name = house.with_extension("json");
        let answers =
            house.parent().unwrap().with_file_name("answers").join(name.file_name().unwrap());
        let answers = serde_json::from_slice(&std::fs::read(answers).unwrap()).unwrap();
        (house.to_str().unwrap().to_owned(), answers)
    })
}

/// Starts a game with the host as the Gangster. Returns both terminals, and the link that was shared.
pub fn start_game(host: &Person, guest: &Person, terms: &[&str]) -> ([Terminal; 2], String) {
    let gangster = host.opens(&[&["host", "--role", "gangster"], terms].concat());
    let link = gangster.link();
    let sheriff = guest.opens(&["join", &link]);
    gangster.sees("You are the Gangster");
    sheriff.sees("You are the Sheriff");
    ([gangster, sheriff], link)
}

/// Plays `walls` in turn, starting with the first of `players`.
pub fn play(players: [&Terminal; 2], walls: &[u16]) {
    for (ply, &wall) in walls.iter().enumerate() {
        players[ply % 2].crosses(wall);
    }
}
