//! What `solve --stats` reports.

use std::sync::Mutex;
use std::time::Duration;

use quadrille::sudoku::Backend;

use crate::args::Medium;
use crate::io::output;

/// The puzzles, the guesses and the steps of exact cover of all the threads.
static TOTAL: Mutex<(usize, u64, u64)> = Mutex::new((0, 0, 0));

pub fn add(puzzles: usize, guesses: u64, steps: u64) {
    let mut total = TOTAL.lock().unwrap();
    *total = (total.0 + puzzles, total.1 + guesses, total.2 + steps);
}

pub fn report(time: Duration, backend: Backend, medium: Medium) {
    let ((puzzles, guesses, steps), seconds) = (*TOTAL.lock().unwrap(), time.as_secs_f64());
    if medium == Medium::Json {
        return output::print_messages(&output::json_line(&serde_json::json!({
            "puzzles": puzzles,
            "seconds": seconds,
            "guesses": guesses,
            "steps": steps,
            "backend": backend.to_string(),
        })));
    }
    let noun = if puzzles == 1 { "puzzle" } else { "puzzles" };
    let rate = puzzles as f64 / seconds;
    let each = guesses as f64 / puzzles.max(1) as f64;
    let steps = (steps > 0).then(|| format!("{steps} steps of exact cover, "));
    let steps = steps.unwrap_or_default();
    output::warn(format_args!(
        "{puzzles} {noun} in {seconds:.4} s, {rate:.1} puzzles a second, \
         {guesses} guesses ({each:.2} a puzzle), {steps}backend {backend}"
    ));
}
