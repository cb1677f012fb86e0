//! Work on every function, in slices: the hot spots and the audit.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, now, send, send_as_json};
use crate::error::Error;
use crate::walk::{Audit, Auditor, CheckOptions, Finding, Hot, HotSpot, HotTable, Ranker, Session};

/// In milliseconds. A key press waits no longer than this, and than the one function or print that is under way.
const SLICE: f64 = 30.0;
/// Of each table, and as many again of the user's own files.
const MOST_ROWS: usize = 1000;

/// Each is kept when another function is opened.
#[derive(Default)]
pub struct Sweeps {
    ranker: Option<Ranker>,
    auditor: Option<Auditor>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Sweep<T> {
    /// From 0 to 1.
    Progress(f64),
    Done(T),
}

#[derive(Serialize, Tsify)]
struct HotReport {
    lines: Vec<HotSpot>,
    functions: Vec<HotSpot>,
    loops: Vec<HotSpot>,
    branches: Vec<HotSpot>,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct AuditReport {
    findings: Vec<Finding>,
    gaps: Vec<String>,
    has_profile: bool,
}

impl HotReport {
    fn of(hot: &Hot, most: usize) -> Self {
        let rows = |table| {
            let mut own = 0;
            let is_wanted = |(index, spot): &(usize, &HotSpot)| {
                own += usize::from(!spot.is_in_library());
                *index < most || !spot.is_in_library() && own <= most
            };
            hot.spots(table).iter().enumerate().filter(is_wanted).map(|(_, spot)| spot.clone()).collect()
        };
        let [lines, functions, loops, branches] =
            [HotTable::Lines, HotTable::Functions, HotTable::Loops, HotTable::Branches].map(rows);
        Self { lines, functions, loops, branches, warnings: hot.warnings().into() }
    }
}

impl AuditReport {
    fn of(audit: &Audit) -> Self {
        Self { findings: audit.findings().into(), gaps: audit.gaps(), has_profile: audit.has_profile() }
    }
}

#[wasm_bindgen]
impl Core {
    /// Of the input as it is, or with its profile read. Throws a `CoreError`.
    #[wasm_bindgen(js_name = startHot)]
    pub fn start_hot(&mut self, is_of_machine_code: bool) -> Result<(), JsValue> {
        let open = self.outer()?;
        let source =
            if is_of_machine_code { open.source.clone() } else { open.source.without_machine_code() };
        self.sweeps.ranker = Some(Ranker::new(&source, open.script.up_to_counts(), open.scope())?);
        Ok(())
    }

    /// Nothing if none has been started.
    #[wasm_bindgen(js_name = advanceHot, unchecked_return_type = "Sweep<HotReport> | null")]
    pub fn advance_hot(&mut self) -> Answer {
        let finish = |ranker: Ranker| HotReport::of(&ranker.finish(), MOST_ROWS);
        send_as_json(&slice(&mut self.sweeps.ranker, Ranker::advance, Ranker::progress, finish))
    }

    /// Of what is open. Throws a `CoreError`.
    #[wasm_bindgen(js_name = startAudit)]
    pub fn start_audit(&mut self, tolerance: f64) -> Result<(), JsValue> {
        let open = self.outer()?;
        self.sweeps.auditor = Some(auditor(open, open.scope(), Some(tolerance))?);
        Ok(())
    }

    /// Nothing if none has been started.
    #[wasm_bindgen(js_name = advanceAudit, unchecked_return_type = "Sweep<AuditReport> | null")]
    pub fn advance_audit(&mut self) -> Answer {
        let finish = |auditor: Auditor| AuditReport::of(&auditor.finish());
        send_as_json(&slice(&mut self.sweeps.auditor, Auditor::advance, Auditor::progress, finish))
    }

    /// All rows at once, for the npm package. Throws a `CoreError`.
    #[wasm_bindgen(unchecked_return_type = "HotReport")]
    pub fn hot(&mut self, is_of_chosen: bool) -> Answer {
        let open = self.outer()?;
        let hot = open.source.hot(&open.script.pipeline, is_of_chosen.then_some(open.chosen))?;
        send_as_json(&HotReport::of(&hot, usize::MAX))
    }

    /// Likewise.
    #[wasm_bindgen(unchecked_return_type = "AuditReport")]
    pub fn check(&mut self, is_of_chosen: bool, tolerance: Option<f64>) -> Answer {
        let open = self.outer()?;
        send_as_json(&AuditReport::of(
            &auditor(open, is_of_chosen.then_some(open.chosen), tolerance)?.finish(),
        ))
    }

    /// `name` is as a row of either table has it.
    #[wasm_bindgen(js_name = blockNamed)]
    pub fn block_named(&mut self, step: usize, name: &str) -> Result<Option<u32>, JsValue> {
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.block_named(step, name))
    }

    #[wasm_bindgen(js_name = countHistory, unchecked_return_type = "CountPoint[]")]
    pub fn count_history(&mut self, block: u32) -> Answer {
        send(&self.current()?.walk.count_history(block))
    }
}

fn auditor(open: &Session, function: Option<usize>, tolerance: Option<f64>) -> Result<Auditor, Error> {
    let tolerance = tolerance.unwrap_or(CheckOptions::default().tolerance);
    Auditor::new(&open.source, open.script.clone(), &CheckOptions { function, tolerance })
}

fn slice<Job, T>(
    slot: &mut Option<Job>,
    advance: fn(&mut Job) -> bool,
    progress: fn(&Job) -> f64,
    finish: impl FnOnce(Job) -> T,
) -> Option<Sweep<T>> {
    let (job, started) = (slot.as_mut()?, now());
    while advance(job) {
        if now() - started > SLICE {
            return Some(Sweep::Progress(progress(job)));
        }
    }
    slot.take().map(finish).map(Sweep::Done)
}
