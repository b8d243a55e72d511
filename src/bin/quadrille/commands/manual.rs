//! `quadrille completions` and `quadrille man`

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;

use crate::io::output;

/// Print a script with which a shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille completions bash > ~/.local/share/bash-completion/completions/quadrille
  quadrille completions fish > ~/.config/fish/completions/quadrille.fish")]
pub struct CompletionsArgs {
    /// The shell to write it for
    shell: Shell,
}

/// Print the manual page of the program, or of one command, for man
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quadrille man solve | man -l -
  quadrille man > ~/.local/share/man/man1/quadrille.1")]
pub struct ManArgs {
    /// The command to describe
    command: Option<String>,
}

pub fn completions(args: &CompletionsArgs, mut program: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "quadrille", &mut script);
    output::print(script);
    Ok(())
}

pub fn man(args: &ManArgs, program: Command) -> Result<()> {
    let (mut subject, mut page) = (program.disable_help_subcommand(true), Vec::new());
    subject.build();
    if let Some(name) = &args.command {
        let command = subject.find_subcommand(name).cloned();
        subject = command.context(format!("there is no command {name:?}"))?;
    }
    let source = concat!("quadrille ", env!("CARGO_PKG_VERSION"));
    (clap_mangen::Man::new(subject).source(source)).render(&mut page)?;
    output::print(page);
    Ok(())
}
