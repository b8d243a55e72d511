//! A problem after presolve, cut into independent *parts*.
//!
//! A solution of the whole is one solution of each part, taken back through the presolve.

use alloc::vec::Vec;

use super::meter::Meter;
use super::strategy::Resources;
use crate::cover::engine::Engine;
use crate::cover::model::{Id, IdSet, Matrix, OptionId, Subproblem};
use crate::cover::presolve::{Presolved, Purpose};
use crate::cover::structure::{Piece, pieces};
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
    pub fn problem(&self) -> (&Matrix, &[Subproblem]) {
        (&self.matrix, &self.roots)
    }

    /// The ids that these options of its own have in the presolved problem.
    pub fn lift(&self, own: &[OptionId]) -> impl Iterator<Item = OptionId> {
        own.iter().map(|option| self.options[option.index()])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parts {
    pub presolved: Presolved,
    /// There is at least one, and the smallest comes first.
    pub parts: Vec<Part>,
}

impl Parts {
    /// The parts of what the disjoint `roots` leave of `matrix`, presolved for `purpose`. If there are
    /// several roots, as in a shard, they must differ only within one connected piece.
    ///
    /// This ends a stage that the caller has [begun](Meter::begin_stage) with these `limits`.
    pub fn new(
        (matrix, roots): (&Matrix, &[Subproblem]),
        purpose: Purpose,
        resources: Resources,
        (limits, meter): (&Limits, &mut Meter),
    ) -> Result<Self, Stop> {
        let (tuning, summary) = (resources.tuning, &mut meter.summary);
        // A matrix that comes with advice has been simplified by its maker, and would lose the advice.
        let is_worthwhile =
            matrix.entries.len() >= tuning.fewest_presolved_entries && matrix.leading.is_none();
        let (presolved, parts) = match roots {
            [root] if tuning.presolve && is_worthwhile && resources.engine == Engine::Auto => {
                let mut presolved = Presolved::new(matrix, root, purpose, tuning, limits)?;
                let left = &presolved.matrix;
                let parts = cut(left, &[Subproblem::whole()], resources)?;
                summary.removed_options = matrix.option_count() - left.option_count();
                summary.removed_items = matrix.items.len().saturating_sub(left.items.len());
                presolved.drop_matrix();
                (presolved, parts)
            }
            _ => (
                Presolved::unchanged(matrix, purpose),
                cut(matrix, roots, resources)?,
            ),
        };
        summary.pieces = Some(parts.len());
        meter.end_stage(presolved.effort.max(4 * matrix.entries.len() as u64));
        Ok(Self { presolved, parts })
    }

    /// Whether the parts are so much simpler than `matrix` that its search should start over on them.
    pub fn are_simpler_than(&self, matrix: &Matrix, resources: Resources) -> bool {
        let first = &self.parts[0];
        let has_shrunk = |size: fn(&Matrix) -> usize| {
            (size(&first.matrix) as f64) < resources.tuning.presolved_size * size(matrix) as f64
        };
        self.parts.len() > 1
            || first.is_narrow
            || has_shrunk(Matrix::option_count)
            || has_shrunk(|matrix| matrix.entries.len())
            || has_shrunk(|matrix| matrix.items.iter().filter(|item| item.primary).count())
    }

    /// The original options, ascending, that these options of the presolved problem stand for.
    pub fn restore(&self, options: &[OptionId]) -> Vec<OptionId> {
        let mut originals = self.presolved.restore(options, &[]);
        originals.sort_unstable();
        originals
    }
}

/// The independent pieces of `matrix`, each with what the `roots` say of it.
fn cut(matrix: &Matrix, roots: &[Subproblem], resources: Resources) -> Result<Vec<Part>, Stop> {
    let tuning = resources.tuning;
    let gathered = match (tuning.pieces, resources.allows_dynamic_programming()) {
        (false, _) => u32::MAX,
        (true, true) => tuning.tiny_piece,
        (true, false) => 0,
    };
    let mut pieces = pieces(matrix, gathered)?;
    if let [only] = &mut pieces[..] {
        // It has all the items, in their order.
        only.matrix.leading.clone_from(&matrix.leading);
    }
    let assumed = IdSet::from_iter(roots[0].assumed.iter().copied());
    let forbidden = IdSet::from_iter(roots[0].forbidden.iter().copied());
    // An option on which the first two roots differ marks the piece that the roots divide. They all
    // say the same of every other piece.
    let divided = roots.get(1).and_then(|second| {
        let taken = second.assumed.iter().find(|&&it| !assumed.contains(it));
        taken.or(second.forbidden.iter().find(|&&it| !forbidden.contains(it)))
    });
    let part = |piece: Piece| {
        let options = piece.options;
        let among = |set: &IdSet<_>| {
            let own = OptionId::all(options.len());
            own.filter(|it| set.contains(options[it.index()])).collect()
        };
        let mut common = Subproblem::whole();
        common.assumed = among(&assumed);
        common.forbidden = among(&forbidden);
        Part {
            matrix: piece.matrix,
            roots: match divided.is_some_and(|it| options.binary_search(it).is_ok()) {
                true => roots.iter().map(|root| root.restrict(&options)).collect(),
                false => Vec::from([common]),
            },
            options,
            is_narrow: piece.is_gathered && tuning.pieces,
        }
    };
    Ok(pieces.into_iter().map(part).collect())
}
