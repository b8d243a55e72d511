//! `sudokut`, a replacement for version 0.2 of the Tcl program of that name.

mod arguments;
mod commands;
mod console;
mod input;
mod techniques;

use std::io::ErrorKind;
use std::process::ExitCode;

use quadrille::sudoku::read;

use arguments::{Request, Source, USAGE};
use console::{Console, Failure, Status};

fn main() -> ExitCode {
    let mut console = Console::default();
    let status = match run(&mut console).and_then(|()| Ok(console.flush()?)) {
        Ok(()) => console.status(),
        // The reader of a closed pipe has seen enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Status::Success,
        Err(failure) => {
            console::complain(failure);
            Status::Error
        }
    };
    ExitCode::from(status as u8)
}

fn run(console: &mut Console) -> Result<(), Failure> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments::parse(&arguments).map_err(Failure::Usage)? {
        Request::Help => console.line(USAGE)?,
        Request::Version => {
            let version = env!("CARGO_PKG_VERSION");
            console.line(format_args!("sudokut 0.2 (quadrille {version})"))?;
        }
        Request::Diff(strings) => commands::diff(strings.map(input::argument), console)?,
        Request::Process(options, Source::String(string)) => match input::argument(string) {
            Ok(grid) => commands::process(&grid, &options, console)?,
            Err(error) => console.error(Status::Unsolved, error)?,
        },
        Request::Process(options, Source::File(path)) => {
            let (name, bytes) = input::open(path)?;
            for (number, line) in (1..).zip(read::lines(bytes, options.encoding)) {
                let refusal = |cause| Failure::Input(format!("{name}, line {number}: {cause}"));
                console.locate(&name, number);
                match input::on_line(&input::text(line).map_err(refusal)?) {
                    Some(Ok(grid)) => commands::process(&grid, &options, console)?,
                    Some(Err(error)) => console.error(Status::Unsolved, error)?,
                    None => continue,
                }
                console.flush()?;
            }
        }
    }
    Ok(())
}
