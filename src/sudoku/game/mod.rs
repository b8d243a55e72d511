//! A puzzle in play: the player's entries and pencil marks, undo and redo, mistakes, and hints.
//!
//! A cell is its row and column, from 0. Values count from 1.
//!
//! ```
//! use quadrille::sudoku::Grid;
//! use quadrille::sudoku::game::{Game, Hint};
//!
//! let line = "...1..754.45..........65...1....698.5.......2.798....6...57..........23.387..1...";
//! let mut game = Game::new(&line.parse::<Grid>()?.into())?;
//! game.fill_marks();
//! assert_eq!(Vec::from_iter(game.marks((0, 0))), [2, 6, 8, 9]);
//!
//! // A mistake. This one is plain to see, but a hint finds any.
//! game.place((0, 0), 7)?;
//! assert_eq!(game.conflicts(), [[(0, 0), (0, 6)]]);
//! let hint = game.hint().unwrap();
//! assert_eq!(hint.to_string(), "The 7 in r1c1 is wrong; erase it.");
//! assert!(matches!(hint, Hint::WrongEntry(entry) if entry.cell() == (0, 0)));
//! game.undo();
//! assert_eq!(game.value((0, 0)), None);
//!
//! // With the `serde` feature, a game is saved with all that can be undone and redone.
//! # #[cfg(feature = "serde")]
//! let mut game: Game = serde_json::from_str(&serde_json::to_string(&game)?)?;
//! assert!(game.can_redo());
//!
//! while let Some(hint) = game.hint() {
//!     println!("{hint}");
//!     game.follow(&hint)?;
//! }
//! assert!(game.is_finished());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hint;
mod moves;
#[cfg(feature = "serde")]
mod saved;
mod state;

pub use self::hint::Hint;
pub use self::moves::MoveError;
pub use self::state::Game;
