//! `quadrille rate`

use quadrille::sudoku::logic::{Difficulty, Technique, Techniques};

use super::args::LogicArgs;
use super::technique;
use crate::args::Medium;

const EXAMPLES: &str = "\
Examples:
  quadrille rate puzzles.txt
  quadrille rate --ceiling 7.5 puzzles.txt
  quadrille rate --level --diagonal puzzles.txt
  quadrille rate --without unique-rectangle,unique-loop,bug puzzles.txt";

const CLASSIC_ONLY: &str = "ratings exist only for classic 9x9 puzzles; --level grades any shape";

/// Print the Sudoku Explainer rating of each puzzle and its hardest technique
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = technique::catalogue(EXAMPLES))]
pub struct Args {
    /// Print the level instead, for any shape and rules: easy, medium, hard or expert
    #[arg(long, conflicts_with_all = ["techniques", "without", "ceiling"])]
    level: bool,

    #[command(flatten)]
    logic: LogicArgs,
}

pub fn run(Args { level, logic }: &Args) -> anyhow::Result<()> {
    let (allowed, refusal) = (logic.allowed(false)?, (!level).then(|| CLASSIC_ONLY.into()));
    logic.each_board(allowed, refusal, |board, limited, _, answers| {
        match (logic.format, level) {
            (Medium::Json, true) => answers.json(&serde_json::json!({ "level": board.level() })),
            (Medium::Json, false) => answers.json(&Rated::new(Some(limited.rate()?), None)),
            (_, true) => answers.line(board.level()),
            (_, false) => answers.line(limited.rate()?),
        }
        Ok(())
    })
}

/// A difficulty in JSON.
#[derive(serde::Serialize)]
pub struct Rated {
    /// The first word that `rate` prints.
    rating: String,
    hardest: Option<Technique>,
    techniques: Vec<Technique>,
}

impl Rated {
    /// There is no `difficulty` if time ran out. The techniques are its own, unless others were `used`.
    pub fn new(difficulty: Option<Difficulty>, used: Option<Techniques>) -> Self {
        let word = |it: Difficulty| it.rating().map_or(it.to_string(), |it| it.to_string());
        let used = used.or(difficulty.map(Difficulty::used));
        Self {
            rating: difficulty.map_or("stopped".into(), word),
            hardest: difficulty.and_then(Difficulty::hardest),
            techniques: used.unwrap_or(Techniques::EMPTY).iter().collect(),
        }
    }
}
