//! What the command line says about itself: shell completions and manual pages.

use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::CommandLine;

pub fn print_completions(shell: Shell) -> Result<(), String> {
    // The library panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "catchme-server", &mut script);
    io::stdout().write_all(&script).map_err(|error| format!("Cannot print the script: {error}."))
}

/// Writes a page for the program and one for each command. `folder` is created if need be.
pub fn write_pages(folder: &Path) -> Result<(), String> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(CommandLine::command(), folder))
        .map_err(|error| format!("Cannot write the manual to {}: {error}.", folder.display()))
}
