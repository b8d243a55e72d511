//! The ways to share nine digits among the three lines of a box.

/// Three sets of three digits each, as bits.
pub(super) type Triples = [u16; 3];

/// For each set of digits, the pairs that it holds, as bits.
static PAIRS: [u64; 512] = {
    let mut pairs = [0; 512];
    let mut set = 1_usize;
    while set < 512 {
        let highest = set.ilog2();
        let others = set ^ 1 << highest;
        let pairs_below = highest * highest.saturating_sub(1) / 2;
        pairs[set] = pairs[others] | (others as u64) << pairs_below;
        set += 1;
    }
    pairs
};

/// A partition of the digits into three triples, in no particular order. There are 280.
///
/// It is held as a set of pairs: the nine, out of 36, whose two digits share a triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Split(u64);

impl Split {
    #[inline]
    pub(super) fn new(triples: Triples) -> Self {
        let [first, second, third] = triples.map(|triple| PAIRS[usize::from(triple)]);
        Self(first | second | third)
    }

    /// Whether a box can have these columns and those rows: no two digits may share both.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn crosses(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }
}
