//! Walks a set that is held in one word.

macro_rules! ones {
    ($name:ident, $Word:ty) => {
        /// The positions of the bits that are set in `word`, lowest first.
        #[cfg_attr(optimized, inline(always))]
        pub(crate) fn $name(word: impl Into<$Word>) -> impl Iterator<Item = usize> + Clone {
            let mut word: $Word = word.into();
            core::iter::from_fn(move || {
                let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
                word &= word.wrapping_sub(1);
                lowest
            })
        }
    };
}

ones!(ones, u64);
ones!(wide_ones, u128);
