//! What a walk made of its profile.

use super::Walk;
use crate::edit::Outcome;
use crate::passes::pgo::USE;

impl Walk {
    /// Why `pgo-instr-use` gave the function no counts, if it ran and gave none.
    pub fn unused_profile(&self) -> Option<String> {
        let index =
            self.groups.iter().position(|group| group.pass.is_some_and(|pass| pass.name == USE.name))?;
        let first: usize = self.groups[..index].iter().map(|group| group.steps).sum();
        let mut reasons =
            self.trace.steps()[first..].iter().take(self.groups[index].steps).map(|step| &step.reason);
        // Only splits come before the function is looked up.
        let finding = reasons.find(|reason| reason.outcome() != Outcome::Rewritten)?;
        (finding.outcome() == Outcome::Refused).then(|| finding.sentence(self.trace.function()))
    }
}
