//! What a profile says about a module, as plain data for tables.
//!
//! Counts are `f64`, as the page's numbers are. A block's id is the one that it has in a walk.

mod guesses;
pub(super) mod rows;

use std::cmp::Reverse;

use serde::Serialize;

pub use self::guesses::Guess;
pub use self::rows::{BlockRow, FunctionRow, SiteRow};
use super::apply::views;
pub use super::apply::views::NamedText;
use super::apply::{Reading, read};
use crate::edit::Edit;
use crate::error::Error;
use crate::ir::{Function, Module};
use crate::passes::Settings;
use crate::passes::settings::View;
use crate::profile::Thresholds;

/// How many of a module's blocks, guesses and sites are listed.
const LISTED: usize = 200;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ModuleReport {
    /// One for each definition, in their order.
    pub functions: Vec<FunctionRow>,
    /// The hottest, hottest first.
    pub blocks: Vec<BlockRow>,
    /// The worst, worst first.
    pub guesses: Vec<Guess>,
    /// The busiest, busiest first.
    pub sites: Vec<SiteRow>,
    /// A count is hot from here up.
    pub hot_count: Option<f64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FunctionReport {
    pub summary: FunctionRow,
    /// In the order of the text. Empty unless the function matched or never ran.
    pub blocks: Vec<BlockRow>,
    /// One for each branch that ran, worst first.
    pub guesses: Vec<Guess>,
    pub sites: Vec<SiteRow>,
    /// LLVM's four, if the function matched.
    pub views: Vec<NamedText>,
}

impl ModuleReport {
    /// `definition` gives each function as `pgo-instr-use` finds it. `settings` has the profile.
    pub fn of(
        module: &mut Module,
        settings: &Settings,
        definition: impl Fn(&mut Module, usize) -> Result<Function, Error>,
    ) -> Result<Self, Error> {
        let mut report = Self::default();
        for index in 0..module.definitions.len() {
            let mut function = definition(module, index)?;
            let reading = apply(module, &mut function, settings)?;
            let FunctionReport { summary, blocks, guesses, sites, .. } =
                FunctionReport::tables(module, index, &function, &reading);
            report.functions.push(summary);
            report.blocks.extend(blocks.into_iter().filter(|block| block.count > 0.0));
            report.guesses.extend(guesses.into_iter().filter(|guess| guess.misplaced >= 1.0));
            report.sites.extend(sites.into_iter().filter(|site| site.total > 0.0));
        }
        keep_largest(&mut report.blocks, |block| block.count);
        keep_largest(&mut report.guesses, |guess| guess.misplaced);
        keep_largest(&mut report.sites, |site| site.total);
        let hot = settings
            .profile
            .as_ref()
            .and_then(|profile| Thresholds::for_applying(module, profile.summary()).hot());
        Ok(Self { hot_count: hot.map(|count| count as f64), ..report })
    }
}

impl FunctionReport {
    /// `function` is the definition `index`, as `pgo-instr-use` finds it. `settings` has the profile.
    pub fn of(
        module: &Module,
        index: usize,
        mut function: Function,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let reading = apply(module, &mut function, settings)?;
        let forms = [(false, View::Text), (false, View::Graph), (true, View::Text), (true, View::Graph)];
        let views = reading.recovered.as_ref().map(|recovered| {
            forms.map(|(is_raw, form)| views::view(module, &function, recovered, is_raw, form)).to_vec()
        });
        Ok(Self { views: views.unwrap_or_default(), ..Self::tables(module, index, &function, &reading) })
    }

    fn tables(module: &Module, index: usize, function: &Function, reading: &Reading<'_>) -> Self {
        let recovered = reading.recovered.as_ref();
        Self {
            summary: FunctionRow::of(index, function, reading),
            blocks: BlockRow::all(index, function, reading),
            guesses: recovered.map(|recovered| Guess::all(index, function, recovered)).unwrap_or_default(),
            sites: recovered
                .map(|recovered| SiteRow::all(module, index, function, recovered))
                .unwrap_or_default(),
            views: Vec::new(),
        }
    }
}

fn apply<'p>(module: &Module, function: &mut Function, settings: &'p Settings) -> Result<Reading<'p>, Error> {
    let profile = settings.profile.as_deref().ok_or_else(|| Error::new("no profile is loaded"))?;
    Ok(read(&mut Edit::silent(module, function), settings, profile))
}

fn keep_largest<T>(rows: &mut Vec<T>, size: impl Fn(&T) -> f64) {
    rows.sort_by_key(|row| Reverse(size(row) as u64));
    rows.truncate(LISTED);
}
