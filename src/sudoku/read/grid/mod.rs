//! Grids with a row on each line, as people type or paste them.
//!
//! They follow no specification, so each rule here is a judgement of what is likeliest. Where two
//! readings are likely, the record is refused.
//!
//! `cut` finds where the cells of a line begin and end, and `row` holds them. `block` gathers rows
//! until they end, and `layout` finds the grids among those.
//!
//! A *divider* is a line of strokes between rows, such as `---+---+---`. A line such as `---------`
//! may be a divider or a row of blanks, and only the rows around it can tell. It is called a *filler*.

mod block;
mod cut;
mod layout;
mod row;

pub use block::Block;
pub use row::Row;
