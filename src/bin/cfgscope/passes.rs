//! The arguments that choose passes and set their flags.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cfgscope::Pipeline;
use clap::Args;

use crate::files::{display_name, in_file, read_bytes};

const USE: &str = "pgo-instr-use";

#[derive(Args)]
pub struct Passes {
    /// For example 'loop-simplify,break-crit-edges,print<block-freq>'
    #[arg(long, short, default_value = "", value_name = "LIST", hide_default_value = true)]
    passes: String,
    /// The target for codegenprepare and print<cost-model> [default: the module's]
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// Above this many blocks, codegenprepare revisits only fresh blocks [default: 10000]
    #[arg(long, value_name = "BLOCKS")]
    cgpp_huge_func: Option<usize>,
    /// Let codegenprepare split branches on 'and' and 'or', as llc -fast-isel does
    #[arg(long)]
    fast_isel: bool,
    /// Let codegenprepare try a narrow division first, as llc -O2 does
    #[arg(long)]
    bypass_slow_division: bool,
    /// The most that a block may cost if jump-threading is to copy it [default: 6]
    #[arg(long, value_name = "COST")]
    jump_threading_threshold: Option<u64>,
    /// The most that a loop's header may cost if loop-rotate is to copy it [default: 16]
    #[arg(long, value_name = "COST")]
    rotation_max_header_size: Option<u64>,
    /// What print<cost-model> prints [default: throughput]
    #[arg(long, value_name = "KIND", value_parser = COST_KINDS)]
    cost_kind: Option<String>,
    /// A text, indexed or raw profile. Unless the list has pgo-instr-use, that pass runs first
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// The profile for pgo-instr-use, as opt takes it
    #[arg(long, value_name = "FILE", conflicts_with = "profile")]
    pgo_test_profile_file: Option<PathBuf>,
    /// Let a static function take the counts of one with its name and hash in another file
    #[arg(long)]
    pgo_match_static_functions: bool,
}

/// What pgo-instr-use reports.
#[derive(Args)]
pub struct Reports {
    /// Report the functions that match the profile too
    #[arg(long)]
    pgo_list_matches: bool,
    /// Show the counts that the new weights imply. A graph goes to PGOCounts_<function>.dot
    #[arg(long, value_name = "FORM", value_parser = VIEWS)]
    pgo_view_counts: Option<String>,
    /// Show the counts as they were recovered. A graph goes to PGORawCounts_<function>.dot
    #[arg(long, value_name = "FORM", value_parser = VIEWS)]
    pgo_view_raw_counts: Option<String>,
    /// Show the counts of this function only
    #[arg(long, value_name = "NAME")]
    view_bfi_func_name: Option<String>,
}

const COST_KINDS: [&str; 5] = ["throughput", "latency", "code-size", "size-latency", "all"];
const VIEWS: [&str; 3] = ["text", "graph", "none"];

impl Reports {
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.pgo_list_matches.then(|| "-pgo-list-matches".into()),
            self.pgo_view_counts.as_ref().map(|form| format!("-pgo-view-counts={form}")),
            self.pgo_view_raw_counts.as_ref().map(|form| format!("-pgo-view-raw-counts={form}")),
            self.view_bfi_func_name.as_ref().map(|name| format!("-view-bfi-func-name={name}")),
        ];
        flags.into_iter().flatten()
    }
}

impl Passes {
    pub fn profile(&self) -> Option<&Path> {
        self.profile.as_deref().or(self.pgo_test_profile_file.as_deref())
    }

    pub fn is_empty(&self) -> bool {
        self.passes.is_empty() && self.profile.is_none()
    }

    /// For the IR in `file`, with its profile.
    pub fn pipeline(&self, file: &Path) -> Result<Pipeline> {
        let is_implied = self.profile.is_some() && !self.passes.contains(USE);
        let mut pipeline: Pipeline =
            if is_implied { format!("{USE},{}", self.passes).parse()? } else { self.passes.parse()? };
        let flags = [
            self.mtriple.as_ref().map(|triple| format!("-mtriple={triple}")),
            self.cgpp_huge_func.map(|blocks| format!("-cgpp-huge-func={blocks}")),
            self.jump_threading_threshold.map(|cost| format!("-jump-threading-threshold={cost}")),
            self.rotation_max_header_size.map(|cost| format!("-rotation-max-header-size={cost}")),
            self.cost_kind.as_ref().map(|kind| format!("-cost-kind={kind}")),
            self.fast_isel.then(|| "-fast-isel".into()),
            self.bypass_slow_division.then(|| "-bypass-slow-division".into()),
            self.pgo_match_static_functions.then(|| "-pgo-match-static-functions".into()),
        ];
        for flag in flags.iter().flatten() {
            pipeline.set_flag(flag)?;
        }
        pipeline.set_input_name(&display_name(file));
        if let Some(path) = self.profile() {
            pipeline.set_profile(&read_bytes(path)?).map_err(|error| in_file(path, error))?;
        } else if self.passes.contains(USE) {
            bail!("pgo-instr-use needs a profile: name one with --profile");
        }
        Ok(pipeline)
    }
}
