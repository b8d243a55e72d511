//! Solutions as iterators.

use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::{Driver, Search};
use crate::Stop;
use crate::cover::model::Matrix;

/// The solutions of a search that owns its problem. See [`Search::into_solutions`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Solutions<O> {
    matrix: Matrix,
    options: Vec<O>,
    driver: Driver,
    stopped: bool,
}

impl<O: Clone> Search<'_, O> {
    /// [`solutions`](Self::solutions) with a copy of the problem, so that it borrows nothing and
    /// can be returned, stored or sent to another thread.
    ///
    /// ```
    /// use quadrille::cover::{Solutions, dlx};
    ///
    /// fn solve(text: &str) -> Result<Solutions<usize>, dlx::ReadError> {
    ///     Ok(dlx::parse(text)?.problem.search().into_solutions())
    /// }
    /// let solutions = solve("a b\na\nb\na b\n")?;
    /// assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 2);
    /// # Ok::<(), dlx::ReadError>(())
    /// ```
    pub fn into_solutions(self) -> Solutions<O> {
        Solutions {
            matrix: self.matrix.clone(),
            options: self.options.to_vec(),
            driver: self.driver,
            stopped: false,
        }
    }
}

impl<O: Clone> Iterator for Solutions<O> {
    type Item = Result<Vec<O>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (!self.stopped).then(|| self.driver.next_solution(&self.matrix))?;
        self.stopped = next.is_err();
        Some(next.transpose()?.map(|chosen| {
            chosen.sort_unstable();
            let options = chosen.iter().map(|option| &self.options[option.index()]);
            options.cloned().collect()
        }))
    }
}

impl<O: Clone> FusedIterator for Solutions<O> {}

/// What `next` gives, up to its end or the first limit that it reaches.
pub(crate) fn until_stopped<T>(
    mut next: impl FnMut() -> Result<Option<T>, Stop>,
) -> impl Iterator<Item = Result<T, Stop>> {
    let mut stopped = false;
    core::iter::from_fn(move || {
        let next = (!stopped).then(&mut next)?.transpose()?;
        stopped = next.is_err();
        Some(next)
    })
}
