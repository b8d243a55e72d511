//! The search of a problem's parts, which takes over from the search of the problem as it was given.
//!
//! A count and a listing of the parts are separate searches, and neither knows what the other, or the
//! first search, has found. Yet a user may mix calls of both, and each solution is to be handed out or
//! counted once. Counted solutions have no identity, so it is enough that a listing passes over as many
//! solutions as have been counted ahead of it.

use alloc::vec::Vec;

use crate::cover::model::OptionId;
use crate::cover::search::method::Methods;
use crate::cover::search::parts::{Odometer, Parts, Product};
use crate::cover::search::strategy::{Status, Turn, Work};
use crate::cover::search::summary::Account;
use crate::{Count, Stop};

/// An unfinished count reports at most this many solutions for each of its steps, since a later listing
/// must pass over them one at a time.
const REPORTED_PER_STEP: u64 = 64;

#[derive(Clone, Debug)]
pub(super) struct Simplified {
    pub parts: Parts,
    product: Option<Product>,
    /// It starts only if the first search has kept every solution that it has met.
    odometer: Option<Odometer>,
    /// The solutions that the odometer has found, and the first search had not.
    listed: u64,
    /// The solutions that have been reported as counted, and whether those are all.
    counted: Count,
    pub is_counted_out: bool,
    /// The work of counts with other limits.
    earlier: Account,
}

impl Simplified {
    pub fn new(parts: Parts) -> Self {
        Self {
            earlier: Account::new(parts.work, None, None),
            parts,
            product: None,
            odometer: None,
            listed: 0,
            counted: Count::ZERO,
            is_counted_out: false,
        }
    }

    /// Counts for one turn, up to `limit`.
    pub fn count(&mut self, first: &Methods, limit: Option<u64>, turn: Turn) -> Result<(), Stop> {
        if let Some(other) = self.product.take_if(|product| product.limit != limit) {
            self.earlier = self.earlier + other.account().overtaken();
        }
        let (parts, resources) = (&self.parts.parts, first.race.resources);
        let product = self
            .product
            .get_or_insert_with(|| Product::new(parts, limit, resources));
        product.advance(parts, turn)?;
        match product.status {
            Status::Searching => {}
            Status::Reached => self.counted = self.counted.clone().max(limit.unwrap_or(0).into()),
            Status::Exhausted => (self.counted, self.is_counted_out) = (product.at_least(), true),
        }
        Ok(())
    }

    /// Takes what an unfinished count has found as counted, when a limit has stopped it.
    pub fn report_count(&mut self) {
        if let Some(product) = &self.product {
            let most = product
                .work()
                .statistics
                .nodes
                .saturating_mul(REPORTED_PER_STEP);
            self.counted = product
                .at_least()
                .min(most.into())
                .max(self.counted.clone());
        }
    }

    /// Whether the listing is done here, rather than by the `first` search.
    pub fn can_list(&self, first: &Methods) -> bool {
        self.odometer.is_some() || first.is_listing_slowly()
    }

    /// Lists for one turn, and gives the solution that it comes to, unless the `first` search has.
    pub fn list(&mut self, first: &Methods, turn: Turn) -> Result<Option<Vec<OptionId>>, Stop> {
        let odometer = (self.odometer)
            .get_or_insert_with(|| Odometer::new(&self.parts.parts, first.race.resources));
        let mut solution = odometer.advance(&self.parts, turn)?;
        if odometer.is_exhausted {
            (self.counted, self.is_counted_out) = (self.found(first), true);
        }
        solution
            .iter_mut()
            .for_each(|solution| solution.sort_unstable());
        let solution = solution.filter(|solution| {
            !first
                .race
                .listed()
                .is_some_and(|seen| seen.contains(solution))
        });
        self.listed += u64::from(solution.is_some());
        Ok(solution)
    }

    /// Whether the solution that has just been listed was counted before.
    pub fn has_counted_latest(&self, first: &Methods) -> bool {
        self.counted != 0 && self.listed(first) <= self.counted
    }

    /// Whether the parts have shown that there are `limit` solutions.
    pub fn has_found(&self, first: &Methods, limit: u64) -> bool {
        self.counted >= limit || self.listed > 0 && self.listed(first) >= limit
    }

    fn listed(&self, first: &Methods) -> Count {
        first.found() + self.listed.into()
    }

    /// The solutions that have been handed out or counted.
    pub fn found(&self, first: &Methods) -> Count {
        self.listed(first).max(self.counted.clone())
    }

    pub fn progress(&self) -> f64 {
        let counting = self
            .product
            .as_ref()
            .map_or(0.0, |product| product.progress(&self.parts.parts));
        let listing = self.odometer.as_ref().map_or(0.0, Odometer::progress);
        counting.max(listing).max(self.is_counted_out.into())
    }

    /// The search that is counting, if there is just one part.
    pub fn only_count(&mut self) -> Option<&mut Methods> {
        let product = self
            .product
            .as_mut()
            .filter(|_| self.parts.parts.len() == 1);
        product.map(Product::search)
    }

    pub fn has_outgrown_memo(&self) -> bool {
        self.product
            .as_ref()
            .is_some_and(Product::has_outgrown_memo)
    }

    pub fn work(&self) -> Work {
        let searches = self.product.iter().map(Product::work);
        self.earlier.work
            + searches
                .chain(self.odometer.as_ref().map(Odometer::work))
                .sum()
    }

    pub fn account(&self) -> Account {
        let searches = self.product.iter().map(Product::account);
        searches
            .chain(self.odometer.as_ref().map(Odometer::account))
            .fold(self.earlier, |all, one| all + one)
    }
}
