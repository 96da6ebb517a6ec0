//! The command line's help in the user's language, its shell completions and its manual pages.
//!
//! The texts are in `locales/help.*.ftl`. For example, `help-house-upload` describes the command
//! `house upload`, and `arg-no-wait` the argument whose field is `no_wait`.

use std::path::Path;

use clap::{Arg, ArgAction, Command, CommandFactory};
use clap_complete::Shell;

use crate::args::Args;
use crate::failure::{Failure, Result};
use crate::output;

/// For a command line that did not parse: prints the help, the version or the usage error, and exits.
pub fn print_help_or_error() -> ! {
    match translated_program().try_get_matches() {
        Err(error) => error.exit(),
        Ok(_) => unreachable!("translating the help does not change what parses"),
    }
}

/// Prints the script that completes the command line in that shell.
pub fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut translated_program(), "catchme", &mut script);
    output::print_verbatim(&String::from_utf8_lossy(&script))
}

/// Writes a manual page for the program and one for each command. `folder` is created if need be.
pub fn write_manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(translated_program(), folder))
        .map_err(|cause| Failure::cannot_write(folder, &cause))
}

fn translated_program() -> Command {
    let mut program = Args::command();
    program.build();
    translate_command(program, "help")
}

/// Gives `command` and all its subcommands their help. Its message is `KEY_PREFIX-NAME`.
fn translate_command(command: Command, key_prefix: &str) -> Command {
    let key = format!("{key_prefix}-{}", command.get_name());
    // The program's own name is left out of its commands' keys.
    let subcommand_prefix = if command.get_name() == "catchme" { key_prefix } else { &key };
    let template = format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}", say!("heading-usage"));
    command
        .about(say!(key))
        .help_template(template)
        .subcommand_help_heading(say!("heading-commands"))
        .mut_args(translate_arg)
        .mut_subcommands(|subcommand| translate_command(subcommand, subcommand_prefix))
}

fn translate_arg(arg: Arg) -> Arg {
    let mut help = say!(format!("arg-{}", arg.get_id().as_str().replace('_', "-")));
    if let (ArgAction::Set, [default]) = (arg.get_action(), arg.get_default_values()) {
        help = say!("with-default", help = help, default = default.to_string_lossy());
    }
    let heading = if arg.is_positional() { "heading-arguments" } else { "heading-options" };
    let takes_value = arg.get_action().takes_values();
    // clap's own notes on variables, defaults and values are hidden, because they are in English.
    arg.help(help)
        .help_heading(say!(heading))
        .hide_env(true)
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}
