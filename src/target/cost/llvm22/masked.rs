//! Loads and stores under a mask, gathers and scatters.

use super::{Cost, Estimator};
use crate::ir::InstId;

impl Estimator<'_> {
    pub(super) fn masked_access(&self, _name: &str, _call: InstId) -> Option<Cost> {
        None
    }
}
