//! `sudokut`, a replacement for version 0.2 of the Tcl program of that name.

mod arguments;
mod commands;
mod console;
mod input;
mod techniques;

use std::ffi::OsString;

use anyhow::Result;
use quadrille::sudoku::read;

use arguments::Options;
use console::{Console, Status};

fn main() {
    let mut console = Console::new();
    match arguments::parse() {
        Ok(options) => (run(&options, &mut console))
            .unwrap_or_else(|error| console.error(Status::Error, error)),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => write!(console, "{help}"),
    }
    console.flush();
    std::process::exit(console.status.into())
}

fn run(options: &Options, console: &mut Console) -> Result<()> {
    let sudoku = |string: &OsString| input::sudoku(&string.to_string_lossy());
    if let [first, second] = &options.diff[..] {
        commands::diff([first, second].map(sudoku), console);
    } else if let Some(string) = &options.string {
        commands::process(sudoku(string), options, console);
    } else if let Some(path) = &options.file {
        let (name, bytes) = input::open(path);
        console.place = format!("{name}: ");
        for (number, line) in (1..).zip(read::lines(bytes?, options.encoding)) {
            console.place = format!("{name}, line {number}: ");
            if let Some(sudoku) = input::on_line(line)? {
                commands::process(sudoku, options, console);
                console.flush();
            }
        }
    }
    Ok(())
}
