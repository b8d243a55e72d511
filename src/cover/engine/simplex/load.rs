//! Turns the simplex method to a subproblem.
//!
//! The method works on a copy of only the variables that the subproblem needs, so that a pivot runs
//! through short, contiguous arrays. A subproblem that is much like the last one keeps that copy.

use alloc::vec::Vec;

use super::vector::BLOCK;
use super::{Basic, Place, Relaxation, RowId, Simplex};
use crate::Stop;
use crate::cover::model::{Id, OptionId, refill, reserve};

impl Simplex {
    /// Turns to the subproblem in which the options `taken` are 1, those that are `free` lie between 0
    /// and 1, and the others are 0. It starts from `basis`, or else from the one that it has.
    ///
    /// A basis may date from before some rows were appended.
    pub fn restrict(
        &mut self,
        lp: &Relaxation,
        taken: &[OptionId],
        free: &[OptionId],
        basis: Option<&[Basic]>,
    ) -> Result<(), Stop> {
        let is_stale = self.version != lp.version;
        let must_invert = basis.is_some() || is_stale;
        let mut basis = basis.map_or_else(|| self.basis(), <[_]>::to_vec);
        basis.extend(
            RowId::all(lp.rows.len())
                .skip(basis.len())
                .map(|row| Basic {
                    variable: lp.slack(row),
                    weight: 1.0,
                }),
        );
        let mut fixed = taken.to_vec();
        fixed.extend(basis.iter().map(|basic| basic.variable));
        let can_move = |&option| self.places[option].is_some_and(|at| at.index() < self.movable);
        if is_stale
            || 4 * (free.len() + lp.rows.len()) < 3 * self.movable
            || !free.iter().all(can_move)
            || fixed.iter().any(|&other| self.places[other].is_none())
        {
            self.load(lp, free, &fixed)?;
        }
        self.bounds.as_mut_slice()[lp.rows.len()..].fill((0.0, 0.0));
        for (options, least) in [(taken, 1.0), (free, 0.0)] {
            for place in options.iter().filter_map(|&option| self.places[option]) {
                self.bounds[place] = (least, 1.0);
            }
        }
        let placed = basis.iter().filter_map(|&Basic { variable, weight }| {
            self.places[variable].map(|variable| Basic { variable, weight })
        });
        self.vertex.basis = placed.collect();
        self.effort += self.bounds.len() as u64;
        if must_invert {
            self.invert();
        }
        self.refresh();
        Ok(())
    }

    /// Copies the slacks, then the `free` options, and then the rest of those that are `fixed`.
    fn load(&mut self, lp: &Relaxation, free: &[OptionId], fixed: &[OptionId]) -> Result<(), Stop> {
        self.version = 0;
        reserve(
            &mut self.columns.terms,
            lp.columns.terms.len() + lp.rows.len(),
        )?;
        reserve(&mut self.rows.terms, lp.columns.terms.len() + lp.rows.len())?;
        refill(&mut self.places, lp.costs.len() + lp.rows.len(), None);
        self.variables.clear();
        self.columns.clear();
        self.costs.clear();
        self.bounds.clear();
        for row in RowId::all(lp.rows.len()) {
            self.copy(lp, lp.slack(row));
        }
        free.iter().for_each(|&option| self.copy(lp, option));
        self.movable = self.variables.len();
        self.rows.transpose(&self.columns, lp.rows.len());
        fixed.iter().for_each(|&variable| self.copy(lp, variable));
        let length = self.variables.len().next_multiple_of(BLOCK);
        refill(&mut self.vertex.reduced_costs, length, 0.0);
        refill(&mut self.vertex.directions, length, 0.0);
        self.effort += (self.places.len() / 4 + 3 * self.columns.terms.len()) as u64;
        self.version = lp.version;
        Ok(())
    }

    /// Gives `variable` the next place, unless it has one.
    fn copy(&mut self, lp: &Relaxation, variable: OptionId) {
        if self.places[variable].is_some() {
            return;
        }
        self.places[variable] = Some(Place::new(self.variables.len()));
        self.variables.push(variable);
        if let Some(row) = lp.row_of(variable) {
            self.columns.push([(row, 1)]);
            self.costs.push(0.0);
            let row = lp.rows[row];
            self.bounds.push((-row.most as f64, -row.least as f64));
        } else {
            self.columns.push(lp.columns.line(variable).iter().copied());
            self.costs.push(lp.rough_costs[variable]);
            self.bounds.push((0.0, 0.0));
        }
    }

    /// The basic variables, in the order of their slots.
    pub fn basis(&self) -> Vec<Basic> {
        let named = |basic: &Basic<Place>| Basic {
            variable: self.variables[basic.variable],
            weight: basic.weight,
        };
        self.vertex.basis.iter().map(named).collect()
    }
}
