//! Shares work among a few searches, in proportion to their shares.
//!
//! The next turn goes to the search whose effort so far, divided by its share, is least. Over many
//! turns each then gets its share of the effort, however long its turns are. This is stride
//! scheduling (Waldspurger and Weihl, 1995), except that a share applies to past effort too: a search
//! whose share rises gets every turn until it has caught up.

/// What one search has had, and what it is owed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    effort: u64,
    share: f64,
}

impl Claim {
    /// The claim of a search that must not run.
    pub const NONE: Self = Self::new(0, 0.0);

    /// Only the ratios between shares matter, and a share of 0 never gets a turn. To hold a search
    /// back at first, add the delay to its `effort`.
    pub const fn new(effort: u64, share: f64) -> Self {
        Self { effort, share }
    }

    /// The claim at `turn` of the `nth` of `count` searches that go first in rotation.
    pub fn in_rotation(nth: usize, count: usize, turn: u64) -> Self {
        Self::new((nth as u64 + turn) % count as u64, 1.0)
    }
}

/// The search that is furthest behind its share, and the first of equals. `None` if none has a share.
pub(super) fn furthest_behind<T>(claims: impl IntoIterator<Item = (T, Claim)>) -> Option<T> {
    let owed = claims.into_iter().filter(|(_, claim)| claim.share > 0.0);
    let served = owed.map(|(search, claim)| (search, claim.effort as f64 / claim.share));
    let (search, _) = served.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(search)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cover::model::testing::seeded;

    #[test]
    fn the_first_of_equals_goes_next() {
        let claims = [Claim::new(9, 1.0), Claim::new(8, 2.0), Claim::new(4, 1.0)];
        assert_eq!(furthest_behind("abc".chars().zip(claims)), Some('b'));
    }

    #[test]
    fn a_search_without_a_share_never_runs() {
        assert_eq!(furthest_behind([('a', Claim::NONE)]), None);
        let claims = [('a', Claim::NONE), ('b', Claim::new(u64::MAX, 1e-9))];
        assert_eq!(furthest_behind(claims), Some('b'));
    }

    #[test]
    fn a_rotation_comes_to_every_search() {
        let next =
            |turn| furthest_behind((0..3).map(|nth| (nth, Claim::in_rotation(nth, 3, turn))));
        assert_eq!([0, 1, 2, 3].map(next), [0, 2, 1, 0].map(Some));
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn no_search_gets_more_than_one_turn_ahead_of_its_share(
            shares in prop::array::uniform4(0.01..8.0),
            turns in prop::array::uniform4(1..1000_u64),
        ) {
            let mut efforts = [0; 4];
            for _ in 0..500 {
                let claims = (0..4).map(|nth| (nth, Claim::new(efforts[nth], shares[nth])));
                let next = furthest_behind(claims).unwrap();
                efforts[next] += turns[next];
            }
            for (one, other) in (0..16).map(|pair| (pair / 4, pair % 4)) {
                let before_last_turn = efforts[one].saturating_sub(turns[one]);
                prop_assert!(before_last_turn as f64 / shares[one] <= efforts[other] as f64 / shares[other]);
            }
        }
    }
}
