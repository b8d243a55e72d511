//! Sets that are held in one word: walking them, and their operators.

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

/// Gives `|`, `&` and `-`, and their assignments, to a set whose only field is its word.
macro_rules! set_operators {
    ($Set:ty) => {
        set_operators!($Set, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!($Set, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!($Set, Sub sub, SubAssign sub_assign, |a, b| a & !b);
    };
    ($Set:ty, $Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl core::ops::$Op for $Set {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl core::ops::$Assign for $Set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = core::ops::$Op::$op(*self, other);
            }
        }
    };
}
pub(crate) use set_operators;
