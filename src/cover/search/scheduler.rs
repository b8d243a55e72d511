//! Shares work among a few searches, in proportion to their shares.
//!
//! The next turn goes to the search whose effort so far, divided by its share, is least. Over many
//! turns each then gets its share of the effort, however long its turns are. This is stride
//! scheduling (Waldspurger and Weihl, 1995), except that a share applies to past effort too: a search
//! whose share rises gets every turn until it has caught up.

/// The search that is furthest behind its share, and the first of equals.
///
/// `claim` gives the effort and the share of each. Only the ratios between shares matter, and a share
/// of 0 never gets a turn. To hold a search back at first, add the delay to its effort.
pub(crate) fn furthest_behind<T: Copy>(
    searches: impl Iterator<Item = T>,
    claim: impl Fn(T) -> (u64, f64),
) -> Option<T> {
    let served = searches.filter_map(|search| {
        let (effort, share) = claim(search);
        (share > 0.0).then(|| (search, effort as f64 / share))
    });
    Some(served.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_search_gets_its_share_however_long_its_turns_are() {
        let (shares, turns, mut efforts) = ([1.0, 0.0, 3.0], [7, 1, 50], [0; 3]);
        while efforts[2] < 3000 {
            let next = super::furthest_behind(0..3, |nth| (efforts[nth], shares[nth])).unwrap();
            efforts[next] += turns[next];
        }
        assert_eq!(efforts, [987, 0, 3000]);
    }
}
