//! The command line's help, in the user's language, its completions and its manual pages.

use std::path::Path;

use clap::{Arg, ArgAction, Command, CommandFactory};
use clap_complete::Shell;

use crate::args::Args;
use crate::failure::{Failure, Result};
use crate::output;

/// Prints the help or the usage error that the command line has earned, and exits.
pub fn explain() -> ! {
    match command().try_get_matches() {
        Err(error) => error.exit(),
        Ok(_) => unreachable!("wording does not change what parses"),
    }
}

/// The script that completes the command line in that shell.
pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "catchme", &mut script);
    output::verbatim(&String::from_utf8_lossy(&script))
}

/// Writes a page for the program and one for each command. `folder` is created if need be.
pub fn manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command(), folder))
        .map_err(|cause| Failure::file("cannot-write", folder, &cause))
}

fn command() -> Command {
    let mut command = Args::command();
    command.build();
    worded(command, "help")
}

fn worded(command: Command, family: &str) -> Command {
    let key = format!("{family}-{}", command.get_name());
    let (about, family) = (say!(key), if command.get_name() == "catchme" { family } else { &key });
    let template = format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}", say!("heading-usage"));
    command
        .about(about)
        .help_template(template)
        .subcommand_help_heading(say!("heading-commands"))
        .mut_args(worded_arg)
        .mut_subcommands(|command| worded(command, family))
}

fn worded_arg(arg: Arg) -> Arg {
    let mut help = say!(format!("arg-{}", arg.get_id().as_str().replace('_', "-")));
    if let (ArgAction::Set, [default]) = (arg.get_action(), arg.get_default_values()) {
        help = say!("with-default", help = help, default = default.to_string_lossy());
    }
    let heading = if arg.is_positional() { "heading-arguments" } else { "heading-options" };
    let takes_value = arg.get_action().takes_values();
    let arg = arg.help(help).help_heading(say!(heading)).hide_env(true);
    arg.hide_default_value(takes_value).hide_possible_values(takes_value)
}
