//! Scripts that complete commands and options in a shell.

use clap::builder::Resettable;
use clap::{Arg, Command};
use clap_complete::Shell;

use crate::sim::scenario::built_in;

/// zsh's script would take every command's name for the optional scenario before it, and complete nothing after.
/// So the built-in scenarios are offered as commands instead.
fn without_positionals(cli: &Command) -> Command {
    let options = cli.get_arguments().filter(|argument| !argument.is_positional());
    let options: Vec<Arg> =
        options.map(|option| option.clone().requires(Resettable::Reset).conflicts_with(Resettable::Reset)).collect();
    let scenarios =
        built_in::ALL.iter().map(|&(name, _)| Command::new(name).about("Open this scenario").args(&options));
    Command::new("maskworld")
        .version(env!("CARGO_PKG_VERSION"))
        .args(&options)
        .subcommands(cli.get_subcommands().cloned().chain(scenarios))
}

/// In memory, since the generator panics if it cannot write, as when its reader has left.
pub fn script(shell: Shell, cli: &Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut without_positionals(cli), "maskworld", &mut script);
    script
}
