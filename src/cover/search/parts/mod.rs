//! A problem after presolve, cut into independent *parts*, and the searches that go through them.
//!
//! A solution of the whole is one solution of each part, taken back through the presolve.
//!
//! | search | finds |
//! |---|---|
//! | [`Firsts`] | one solution of each part, or a part that has none |
//! | [`Product`] | the count, by multiplying |
//! | [`Odometer`] | every solution, by combining |

mod firsts;
mod odometer;
mod product;

use alloc::vec::Vec;

pub(super) use self::firsts::Firsts;
pub(super) use self::odometer::Odometer;
pub(super) use self::product::Product;
use super::method::Methods;
use super::strategy::{Goal, Resources, Work};
use super::summary::Summary;
use crate::cover::engine::Engine;
use crate::cover::model::{Id, IdSet, Matrix, OptionId, Subproblem};
use crate::cover::presolve::{Presolved, Purpose};
use crate::cover::structure::{Piece, Pieces};
use crate::{Limits, Stop};

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub matrix: Matrix,
    /// The id that each of its options has in the presolved problem.
    pub options: Vec<OptionId>,
    /// The disjoint subproblems that are to be searched. Only a shard has more than one.
    pub roots: Vec<Subproblem>,
    /// Whether it gathers the tiny pieces, and so has a small width.
    pub is_narrow: bool,
}

impl Part {
    /// Starts `methods` on this part.
    pub fn start(
        &self,
        methods: &mut Methods,
        resources: Resources,
        goal: Goal,
    ) -> Result<(), Stop> {
        methods.is_narrow = self.is_narrow;
        methods.start(&self.matrix, &self.roots, resources, goal)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parts {
    pub presolved: Presolved,
    /// There is at least one, and the smallest comes first.
    pub parts: Vec<Part>,
    pub summary: Summary,
    pub work: Work,
}

impl Parts {
    /// The parts of what `whole` leaves of `matrix`, presolved for `purpose`.
    pub fn new(
        matrix: &Matrix,
        whole: &Subproblem,
        purpose: Purpose,
        resources: Resources,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let tuning = resources.tuning;
        // A matrix that comes with advice has been simplified by its maker, and would lose the advice.
        let is_worthwhile =
            matrix.entries.len() >= tuning.fewest_presolved_entries && matrix.leading.is_none();
        if !(tuning.presolve && is_worthwhile && resources.engine == Engine::Auto) {
            return Self::unpresolved(
                matrix,
                whole,
                core::slice::from_ref(whole),
                purpose,
                resources,
            );
        }
        let mut presolved = Presolved::new(matrix, whole, purpose, tuning, limits)?;
        let left = &presolved.matrix;
        let parts = cut(left, resources, |_| Vec::from([Subproblem::whole()]))?;
        let summary = Summary {
            removed_options: matrix.option_count() - left.option_count(),
            removed_items: matrix.items.len().saturating_sub(left.items.len()),
            pieces: Some(parts.len()),
            ..Summary::default()
        };
        presolved.drop_matrix();
        let work = Work::of_one_step(presolved.effort);
        Ok(Self {
            presolved,
            parts,
            summary,
            work,
        })
    }

    /// The parts of `matrix` as it is, searched in `roots`. These are within `whole`, and if they say
    /// more than it does, as those of a shard do, they say it of one connected piece.
    pub fn unpresolved(
        matrix: &Matrix,
        whole: &Subproblem,
        roots: &[Subproblem],
        purpose: Purpose,
        resources: Resources,
    ) -> Result<Self, Stop> {
        let mut added = roots.iter().flat_map(|root| {
            let assumed = &root.assumed[whole.assumed.len()..];
            assumed
                .iter()
                .chain(&root.forbidden[whole.forbidden.len()..])
        });
        let split = added.next();
        let [assumed, forbidden] =
            [&whole.assumed, &whole.forbidden].map(|list| IdSet::from_iter(list.iter().copied()));
        let parts = cut(matrix, resources, |options| {
            if split.is_some_and(|split| options.binary_search(split).is_ok()) {
                return roots.iter().map(|root| root.restrict(options)).collect();
            }
            let among = |set: &IdSet<_>| {
                OptionId::all(options.len())
                    .filter(|nth| set.contains(options[nth.index()]))
                    .collect()
            };
            Vec::from([Subproblem {
                assumed: among(&assumed),
                forbidden: among(&forbidden),
                share: 1.0,
            }])
        })?;
        Ok(Self {
            presolved: Presolved::unchanged(matrix, purpose),
            summary: Summary {
                pieces: Some(parts.len()),
                ..Summary::default()
            },
            work: Work::of_one_step(4 * matrix.entries.len() as u64),
            parts,
        })
    }

    /// Whether the parts are so much simpler than `matrix` that its search should start over on them.
    pub fn are_simpler_than(&self, matrix: &Matrix, resources: Resources) -> bool {
        let [
            Part {
                matrix: left,
                is_narrow: false,
                ..
            },
        ] = &self.parts[..]
        else {
            return true;
        };
        let has_shrunk = |size: fn(&Matrix) -> usize| {
            (size(left) as f64) < resources.tuning.presolved_size * size(matrix) as f64
        };
        has_shrunk(Matrix::option_count)
            || has_shrunk(|matrix| matrix.entries.len())
            || has_shrunk(|matrix| matrix.items.iter().filter(|item| item.primary).count())
    }

    /// The options of the presolved problem that make up these `solutions`, one of each part in turn.
    pub fn join<'s>(&self, solutions: impl Iterator<Item = &'s [OptionId]>) -> Vec<OptionId> {
        let own = self.parts.iter().zip(solutions);
        own.flat_map(|(part, solution)| solution.iter().map(|option| part.options[option.index()]))
            .collect()
    }
}

/// The pieces of `matrix`, each with the roots that `roots_of` gives for its options.
fn cut(
    matrix: &Matrix,
    resources: Resources,
    roots_of: impl Fn(&[OptionId]) -> Vec<Subproblem>,
) -> Result<Vec<Part>, Stop> {
    let tuning = resources.tuning;
    let gathered = match (tuning.pieces, resources.allows_dynamic_programming()) {
        (false, _) => u32::MAX,
        (true, true) => tuning.tiny_piece,
        (true, false) => 0,
    };
    let pieces = Pieces::of(matrix, gathered)?;
    let part = |nth| {
        let Piece {
            matrix: mut own,
            options,
        } = pieces.piece(matrix, nth)?;
        // A single piece has all the items, in their order.
        own.leading = matrix.leading.clone().filter(|_| pieces.len() == 1);
        Ok(Part {
            roots: roots_of(&options),
            is_narrow: nth == 0 && pieces.has_gathered && tuning.pieces,
            matrix: own,
            options,
        })
    };
    (0..pieces.len()).map(part).collect()
}
