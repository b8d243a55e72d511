//! `--ceiling`.

use quadrille::sudoku::logic::{Rating, Technique};

#[derive(clap::Args)]
pub struct CeilingArgs {
    /// Rate steps up to this, or with `max` to the top of the scale, 11.9 [default: 7.5, or max if a harder technique is asked for]
    #[arg(long, value_name = "RATING", value_parser = ceiling)]
    ceiling: Option<Rating>,
}

impl CeilingArgs {
    /// The ceiling on the command line, if there is one.
    pub fn given(&self) -> Option<Rating> {
        self.ceiling
    }

    /// The ceiling, for a command that has asked for the techniques `named`.
    pub fn get(&self, named: impl IntoIterator<Item = Technique>) -> Rating {
        let is_above = |technique: Technique| technique.rating() > Rating::CEILING;
        self.ceiling
            .unwrap_or(match named.into_iter().any(is_above) {
                true => Rating::MAX,
                false => Rating::CEILING,
            })
    }
}

fn ceiling(text: &str) -> Result<Rating, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Rating::MAX);
    }
    text.parse()
        .or(Err("expected a rating such as 9.5, or max"))
}
