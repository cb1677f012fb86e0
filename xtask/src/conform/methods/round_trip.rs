//! A module that cfgscope has read and written must mean the same to LLVM.

use anyhow::Result;

use crate::comparison::without_comments;
use crate::conform::tally::Tally;
use crate::conform::trial::{READ_AND_WRITE, Trial};

pub fn measure(trial: &mut Trial) -> Result<Tally> {
    let original = trial.normalised_input()?;
    let copy = match trial.cfgscope("opt", &READ_AND_WRITE).and_then(|ours| trial.normalise(&ours.stdout)) {
        Ok(copy) => without_comments(&copy.stdout),
        Err(error) => return Ok(Tally::failure(trial.file(), &error, 1)),
    };
    let mut expected = without_comments(&original.stdout);
    if copy != expected {
        // LLVM's own copy is not always the original: a second reading can merge metadata nodes.
        expected = without_comments(&trial.normalise(&original.stdout)?.stdout);
    }
    let mut tally = Tally::default();
    tally.compare(trial.file(), "the module", &expected, &copy);
    Ok(tally)
}
