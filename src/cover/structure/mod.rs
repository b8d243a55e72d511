//! The shape of a problem: its independent pieces, and how narrow its cuts are.
//!
//! Nothing here searches. [`pieces()`] finds the parts that share no item. A [`Planner`] looks for a
//! [`Decomposition`] of small width, along which dynamic programming is cheap. It has two methods:
//!
//! | method | gives | suits |
//! |---|---|---|
//! | [`sweep`] | a path, as a frontier moves across the problem | boards, strips and schedules |
//! | [`min_fill`] | a tree | networks, maps and sparse constraints |

mod decomposition;
mod fields;
mod min_fill;
mod pieces;
mod planner;
mod sweep;

pub(super) use self::decomposition::{Decomposition, NodeId};
pub(super) use self::fields::{FieldKind, State};
pub(super) use self::pieces::{Piece, pieces};
pub(super) use self::planner::Planner;
