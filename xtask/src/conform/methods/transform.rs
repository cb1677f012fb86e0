//! A transform must leave each function as LLVM leaves it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

use crate::comparison::{Form, Strictness};
use crate::conform::checks::ProfileFormat;
use crate::conform::tally::Tally;
use crate::conform::trial::Trial;

pub fn measure(
    trial: &mut Trial,
    passes: &str,
    strictness: Strictness,
    profile: Option<ProfileFormat>,
) -> Result<Tally> {
    let passes = format!("-passes={passes}");
    let mut llvms_flags = vec![passes.as_str(), "-S"];
    let mut our_flags = llvms_flags.clone();
    let profile_flags = profile.map(|format| profile_flags(trial, format)).transpose()?;
    if let Some((for_llvm, for_us)) = &profile_flags {
        llvms_flags.push(for_llvm);
        our_flags.push(for_us);
    }

    let mut input = trial.normalised_input()?;
    let mut answer = trial.llvm_opt(&llvms_flags)?;
    if strictness == Strictness::Text {
        // Reading reorders the comments' predecessors, so LLVM reads its own text as it does ours.
        input = trial.normalise(&input.stdout)?;
        answer = trial.normalise(&answer.stdout)?;
    }
    let before = trial.forms(&input.stdout, strictness);
    let expected = trial.forms(&answer.stdout, strictness);
    match trial.cfgscope("opt", &our_flags).and_then(|ours| trial.normalise(&ours.stdout)) {
        Ok(ours) => Ok(count(trial.file(), &before, &expected, &trial.forms(&ours.stdout, strictness))),
        Err(error) => {
            let changed_by_llvm = count(trial.file(), &before, &expected, &expected).total();
            Ok(Tally::failure(trial.file(), &error, changed_by_llvm))
        }
    }
}

/// LLVM's flag, and ours.
fn profile_flags(trial: &Trial, format: ProfileFormat) -> Result<(String, String)> {
    let text = trial.input.profile();
    let indexed = trial.scratch.file("input.profdata");
    trial.scratch.run(trial.setup.profdata()?.arg("merge").arg(&text).arg("-o").arg(&indexed), "")?;
    let flag = |profile: &Path| format!("-pgo-test-profile-file={}", profile.display());
    Ok((flag(&indexed), flag(if format == ProfileFormat::Text { &text } else { &indexed })))
}

/// Only the functions that either tool changes count, so that doing nothing scores nothing.
fn count(file: &Path, before: &[Form], expected: &[Form], ours: &[Form]) -> Tally {
    let [before, expected, ours] = [before, expected, ours].map(by_name);
    let mut tally = Tally::default();
    for name in expected.keys().chain(ours.keys()).collect::<BTreeSet<_>>() {
        let [before, expected, ours] =
            [&before, &expected, &ours].map(|forms| forms.get(name).copied().unwrap_or_default());
        if expected != before || ours != before {
            tally.compare(file, name, expected, ours);
        }
    }
    tally
}

fn by_name(forms: &[Form]) -> BTreeMap<&str, &str> {
    forms.iter().map(|form| (form.name.as_str(), form.text.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is the text of the function at its place.
    fn score(before: &str, expected: &str, ours: &str) -> (usize, usize) {
        let [before, expected, ours] = [before, expected, ours].map(|letters| -> Vec<Form> {
            letters
                .char_indices()
                .map(|(at, text)| Form { name: at.to_string(), text: text.into() })
                .collect()
        });
        let tally = count(Path::new("a.ll"), &before, &expected, &ours);
        (tally.agreed, tally.total())
    }

    #[test]
    fn only_changed_functions_count() {
        assert_eq!(score("abc", "aBC", "aBC"), (2, 2));
        assert_eq!(score("abc", "aBC", "abc"), (0, 2));
        assert_eq!(score("abc", "aBC", "ABC"), (2, 3));
    }

    #[test]
    fn a_lost_or_added_function_is_a_miss() {
        assert_eq!(score("ab", "ab", "a"), (0, 1));
        assert_eq!(score("ab", "ab", "abc"), (0, 1));
    }
}
