//! `quadrille completions` and `quadrille man`

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::io::output;
use crate::status::{Failure, Outcome, Status};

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

pub fn completions(args: &CompletionsArgs, mut program: Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "quadrille", &mut script);
    output::print(script)?;
    Ok(Status::Success)
}

pub fn man(args: &ManArgs, program: Command) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let subject = match &args.command {
        None => &program,
        Some(name) => {
            let unknown = || Failure::usage(format_args!("there is no command {name:?}"));
            program.find_subcommand(name).ok_or_else(unknown)?
        }
    };
    let mut page = Vec::new();
    let source = concat!("quadrille ", env!("CARGO_PKG_VERSION"));
    Man::new(subject.clone())
        .source(source)
        .render(&mut page)
        .map_err(Failure::Output)?;
    output::print(page)?;
    Ok(Status::Success)
}
