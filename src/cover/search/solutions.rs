//! Solutions as iterators.

use alloc::vec::Vec;

use super::Search;
use crate::Stop;

impl<'p, O> Search<'p, O> {
    /// The options of each solution yet to come. A limit that is reached is the last element.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Vec<&'p O>, Stop>> {
        until_stopped(|| {
            let solution = self.next_solution()?;
            Ok(solution.map(|solution| solution.options().collect()))
        })
    }
}

impl<O: Clone> Search<'_, O> {
    /// [`solutions`](Self::solutions) with a copy of the problem, so that it borrows nothing and
    /// can be returned, stored or sent to another thread.
    ///
    /// ```
    /// use quadrille::cover::dlx;
    ///
    /// let solutions = dlx::parse("a b\na\nb\na b\n")?.problem.search().into_solutions();
    /// assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 2);
    /// # Ok::<(), dlx::DlxError>(())
    /// ```
    pub fn into_solutions(self) -> impl Iterator<Item = Result<Vec<O>, Stop>> + use<O> {
        let (matrix, options) = (self.matrix.clone(), self.options.to_vec());
        let mut driver = self.driver;
        until_stopped(move || {
            Ok(driver.next_solution(&matrix)?.map(|chosen| {
                chosen.sort_unstable();
                chosen
                    .iter()
                    .map(|option| options[option.index()].clone())
                    .collect()
            }))
        })
    }
}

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
