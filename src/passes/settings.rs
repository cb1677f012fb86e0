//! The flags that tune passes, in `opt`'s spelling.

use std::sync::Arc;

use crate::error::Error;
use crate::ir::BlockId;
use crate::profile::Profile;
use crate::target::cost::CostKind;

#[derive(Clone)]
pub struct Settings {
    /// `-mtriple`, which overrides the module's.
    pub triple: Option<String>,
    /// `-cgpp-huge-func`: a function with more blocks is huge.
    pub huge_function: usize,
    /// `-rotation-max-header-size`: the most that a loop's header may cost if it is to be copied.
    pub rotation_threshold: u64,
    /// `-jump-threading-threshold`: the most that a block may cost if it is to be copied.
    pub threading_threshold: Option<u64>,
    pub fast_isel: bool,
    pub bypass_slow_division: bool,
    /// Stands in for a `source_filename` that the module lacks.
    pub input_name: String,
    pub profile: Option<Arc<Profile>>,
    /// `-pgo-match-static-functions`: a static function may take the record of another file's.
    pub match_static_functions: bool,
    /// `-pgo-list-matches`: functions that match the profile are reported too.
    pub list_matches: bool,
    pub view_counts: Option<View>,
    pub view_raw_counts: Option<View>,
    /// `-view-bfi-func-name`. If it is empty, every function is viewed.
    pub viewed_function: String,
    /// `-cost-kind`: what `print<cost-model>` prints. Nothing stands for all four.
    pub cost_kind: Option<CostKind>,
    /// The header of the only loop that a loop pass runs on, as for one step of a dump. It has no flag.
    pub only_loop: Option<BlockId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Text,
    Graph,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            triple: None,
            huge_function: 10_000,
            rotation_threshold: 16,
            threading_threshold: None,
            fast_isel: false,
            bypass_slow_division: false,
            input_name: "<stdin>".into(),
            profile: None,
            match_static_functions: false,
            list_matches: false,
            view_counts: None,
            view_raw_counts: None,
            viewed_function: String::new(),
            cost_kind: Some(CostKind::Throughput),
            only_loop: None,
        }
    }
}

impl Settings {
    pub fn set(&mut self, flag: &str) -> Result<(), Error> {
        let word = flag.trim_start_matches('-');
        let view = |form| match form {
            "none" => Ok(None),
            "text" => Ok(Some(View::Text)),
            "graph" => Ok(Some(View::Graph)),
            _ => Err(Error::new(format!("'{flag}' needs 'text', 'graph' or 'none'"))),
        };
        let cost = |digits: &str| digits.parse().map_err(|_| Error::new(format!("'{flag}' needs a number")));
        match word.split_once('=').unwrap_or((word, "")) {
            ("mtriple", triple) => self.triple = Some(triple.into()),
            ("cgpp-huge-func", blocks) => {
                self.huge_function =
                    blocks.parse().map_err(|_| Error::new(format!("'{flag}' needs a number of blocks")))?;
            }
            ("rotation-max-header-size", digits) => self.rotation_threshold = cost(digits)?,
            ("jump-threading-threshold", digits) => self.threading_threshold = Some(cost(digits)?),
            ("fast-isel", "") => self.fast_isel = true,
            ("bypass-slow-division", "") => self.bypass_slow_division = true,
            ("pgo-match-static-functions", "") => self.match_static_functions = true,
            ("pgo-list-matches", "") => self.list_matches = true,
            ("pgo-view-counts", form) => self.view_counts = view(form)?,
            ("pgo-view-raw-counts", form) => self.view_raw_counts = view(form)?,
            ("view-bfi-func-name", name) => self.viewed_function = name.into(),
            ("cost-kind", "throughput") => self.cost_kind = Some(CostKind::Throughput),
            ("cost-kind", "latency") => self.cost_kind = Some(CostKind::Latency),
            ("cost-kind", "code-size") => self.cost_kind = Some(CostKind::CodeSize),
            ("cost-kind", "size-latency") => self.cost_kind = Some(CostKind::SizeAndLatency),
            ("cost-kind", "all") => self.cost_kind = None,
            ("cost-kind", _) => {
                let kinds = "'throughput', 'latency', 'code-size', 'size-latency' or 'all'";
                return Err(Error::new(format!("'{flag}' needs {kinds}")));
            }
            _ => return Err(Error::new(format!("unknown flag '{flag}'"))),
        }
        Ok(())
    }
}
