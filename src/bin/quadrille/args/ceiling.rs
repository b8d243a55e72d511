//! `--ceiling`.

use quadrille::sudoku::logic::Rating;

#[derive(clap::Args)]
pub struct CeilingArgs {
    /// Look for no step that is rated above this; `max` is the top of the scale, 11.9
    #[arg(long, value_name = "RATING", value_parser = ceiling, default_value = "max")]
    ceiling: Rating,
}

impl CeilingArgs {
    pub fn get(&self) -> Rating {
        self.ceiling
    }
}

fn ceiling(text: &str) -> Result<Rating, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Rating::MAX);
    }
    text.parse()
        .or(Err("expected a rating such as 9.5, or max"))
}
