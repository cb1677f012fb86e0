//! An explanation as plain text.

use std::fmt::{self, Display, Formatter};

use super::Explanation;
use super::probability::Verdict;
use crate::edit::Ledger;
use crate::view::columns::columns;

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.title, self.answer)?;
        if !self.trials.is_empty() {
            writeln!(f, "\nLLVM's rules, in their order")?;
            let rows = self.trials.iter().map(|trial| {
                let verdict = match trial.verdict {
                    Verdict::Missed => "no",
                    Verdict::Fired => "decides",
                    Verdict::Unasked => "not asked",
                };
                vec![trial.rule.into(), verdict.into(), trial.why.clone()]
            });
            f.write_str(&columns(rows.collect(), "  ", |_| false))?;
        }
        self.ledgers.iter().try_for_each(|ledger| write_ledger(f, ledger))
    }
}

fn write_ledger(f: &mut Formatter<'_>, ledger: &Ledger) -> fmt::Result {
    let heading = (!ledger.columns.is_empty()).then(|| ledger.columns.iter().map(|&it| it.into()).collect());
    let rows = ledger.rows.iter().map(|row| [&row.label].into_iter().chain(&row.figures).cloned().collect());
    let table = columns(heading.into_iter().chain(rows).collect(), "  ", |column| column > 0);
    write!(f, "\n{}\n{table}", ledger.title)?;
    let mut sentences = [&ledger.result, &ledger.note].into_iter().filter(|text| !text.is_empty());
    sentences.try_for_each(|text| writeln!(f, "  {text}"))
}
