//! The values of `--engine`.

use quadrille::cover;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Engine {
    /// The fastest for the input
    #[default]
    Auto,
    /// Exact cover by dancing links alone
    Links,
}

impl From<Engine> for cover::Engine {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Auto => Self::Auto,
            Engine::Links => Self::Links,
        }
    }
}
