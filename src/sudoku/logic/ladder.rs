//! The order in which techniques are tried.

use super::forcing::Forcing;
use super::marks::{Marks, Scope};
use super::meter::Meter;
use super::{Step, Technique, Techniques, find};

/// How many techniques come before those whose steps are trees.
const SEARCHED: usize = Technique::Nishio as usize;

/// Climbs through the techniques for the easiest step, time after time.
///
/// Many techniques look at one unit or one digit at a time. Where one found nothing, it need not
/// look again until a candidate is erased there.
pub(super) struct Ladder {
    rungs: Techniques,
    /// Where each technique may have a step.
    stale: [Scope; SEARCHED],
    /// The changes that are not yet in `stale`.
    changes: Scope,
    forcing: Forcing,
}

impl Ladder {
    pub(super) fn new(mut rungs: Techniques) -> Self {
        use Technique::*;
        // These have a step only where an earlier technique has one too.
        for (later, earlier) in [(DirectClaiming, DirectPointing), (BlockToBlock, Claiming)] {
            if rungs.contains(earlier) && rungs.contains(HiddenSingle) {
                rungs -= later.into();
            }
        }
        let (stale, changes) = ([Scope::ALL; SEARCHED], Scope::EMPTY);
        Self {
            rungs,
            stale,
            changes,
            forcing: Forcing::default(),
        }
    }

    pub(super) fn notice(&mut self, changes: Scope) {
        self.changes.include(changes);
    }

    /// The first step of the first technique that has one.
    #[inline]
    pub(super) fn easiest(&mut self, marks: &Marks, meter: &Meter) -> Option<Step> {
        match find::obvious(marks, self.rungs) {
            Some(single) => Some(single.step()),
            None => self.climb(marks, meter),
        }
    }

    fn climb(&mut self, marks: &Marks, meter: &Meter) -> Option<Step> {
        let changes = core::mem::replace(&mut self.changes, Scope::EMPTY);
        self.stale
            .iter_mut()
            .for_each(|scope| scope.include(changes));
        let trees = self.rungs & Forcing::techniques();
        let mut left = self.rungs - trees - [Technique::FullHouse, Technique::HiddenSingle].into();
        while let Some(technique) = left.iter().next() {
            let family = self.rungs & family(technique);
            let scope = &mut self.stale[technique as usize];
            if let Some(step) = find::best(marks, technique, family, scope) {
                return Some(step);
            }
            *scope = Scope::EMPTY;
            left -= family;
        }
        match trees {
            Techniques::EMPTY => None,
            _ => self.forcing.easiest(marks, trees, meter),
        }
    }
}

/// The techniques whose ratings overlap with that of `technique`, and that are searched with it.
fn family(technique: Technique) -> Techniques {
    use Technique::*;
    match technique {
        UniqueRectangle | UniqueLoop => [UniqueRectangle, UniqueLoop].into(),
        XCycle | YCycle | ForcingXChain | XyCycle | ForcingChain => {
            [XCycle, YCycle, ForcingXChain, XyCycle, ForcingChain].into()
        }
        _ => technique.into(),
    }
}
