//! Reads the files of `tables/`, and looks operations up in them.
//!
//! ```text
//! [avx2 uniform]
//! shl lshr: v16i8 3/5/5/8, v8i16 v4i32 1/2/1/2
//! ```
//!
//! A section applies if all its words hold: features, an architecture, or facts that the caller gives. A line
//! has operations, then groups of types with their value. The first entry that applies decides.
//!
//! A type is spelled as in an intrinsic's name, or is `int`, `float`, `ints` or `floats` for every such scalar
//! or vector. A cast has `from>to`. Costs are throughput, latency, code size, and size and latency. One number
//! stands for all four, and `-` leaves a kind to later entries.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::value_type::ValueType;
use super::{Cost, Estimator};
use crate::target::Arch;

pub static ARITHMETIC: Table<Costs> = Table::new(include_str!("tables/arithmetic.txt"));
pub static CASTS: Table<Costs> = Table::new(include_str!("tables/casts.txt"));
pub static COMPARES: Table<Costs> = Table::new(include_str!("tables/compares.txt"));
pub static INTRINSICS: Table<Costs> = Table::new(include_str!("tables/intrinsics.txt"));
pub static REDUCTIONS: Table<Costs> = Table::new(include_str!("tables/reductions.txt"));
pub static SHUFFLES: Table<Costs> = Table::new(include_str!("tables/shuffles.txt"));
static ACTIONS: Table<Action> = Table::new(include_str!("tables/actions.txt"));

/// By `CostKind`.
pub struct Costs([Option<u16>; 4]);

/// What instruction selection does with an operation on a legal type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// One instruction, perhaps on a wider type.
    Legal,
    /// A short sequence that the target knows.
    Custom,
    /// Simpler operations, or a library call.
    Expand,
}

pub trait Entry: Sized {
    fn parse(text: &str) -> Option<Self>;
}

impl Entry for Costs {
    fn parse(text: &str) -> Option<Self> {
        let mut costs = Vec::new();
        for column in text.split('/') {
            costs.push(if column == "-" { None } else { Some(column.parse().ok()?) });
        }
        if let [all] = costs[..] { Some(Self([all; 4])) } else { costs.try_into().ok().map(Self) }
    }
}

impl Entry for Action {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "legal" => Some(Self::Legal),
            "custom" => Some(Self::Custom),
            "expand" => Some(Self::Expand),
            _ => None,
        }
    }
}

enum Pattern {
    Exactly(ValueType),
    Cast(ValueType, ValueType),
    Any { is_float: bool, is_vector: bool },
}

impl Pattern {
    fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once('>') {
            Some((from, to)) => Self::Cast(ValueType::parse(from)?, ValueType::parse(to)?),
            None if matches!(text, "int" | "ints" | "float" | "floats") => {
                Self::Any { is_float: text.starts_with('f'), is_vector: text.ends_with('s') }
            }
            None => Self::Exactly(ValueType::parse(text)?),
        })
    }

    fn matches(&self, types: &[ValueType]) -> bool {
        match (self, types) {
            (Self::Exactly(own), [ty]) => own == ty,
            (Self::Cast(from, to), _) => types == [*from, *to],
            (&Self::Any { is_float, is_vector }, [ty]) => {
                ty.is_float() == is_float && ty.is_vector == is_vector
            }
            _ => false,
        }
    }
}

struct Row<T> {
    conditions: &'static str,
    pattern: Pattern,
    entry: T,
}

/// By operation.
type Rows<T> = FxHashMap<&'static str, Vec<Row<T>>>;

pub struct Table<T> {
    text: &'static str,
    rows: OnceLock<Rows<T>>,
}

impl<T: Entry> Table<T> {
    const fn new(text: &'static str) -> Self {
        Self { text, rows: OnceLock::new() }
    }

    fn read(&self) -> Option<Rows<T>> {
        let mut rows = Rows::default();
        let mut conditions = "";
        for line in self.text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix('[') {
                conditions = heading.strip_suffix(']')?;
                continue;
            }
            let (operations, groups) = line.split_once(": ")?;
            for group in groups.split(", ") {
                let (types, entry) = group.rsplit_once(' ')?;
                for ty in types.split(' ') {
                    for operation in operations.split(' ') {
                        let row = Row { conditions, pattern: Pattern::parse(ty)?, entry: T::parse(entry)? };
                        rows.entry(operation).or_default().push(row);
                    }
                }
            }
        }
        Some(rows)
    }

    fn rows(&self, operation: &str) -> &[Row<T>] {
        let rows = self.rows.get_or_init(|| self.read().unwrap_or_default());
        rows.get(operation).map_or(&[], Vec::as_slice)
    }
}

impl Estimator<'_> {
    /// The cost for one register. `types` has one type, or two for a cast.
    pub(super) fn look_up(
        &self,
        table: &Table<Costs>,
        operation: &str,
        types: &[ValueType],
        facts: &[&str],
    ) -> Option<Cost> {
        let mut rows = table.rows(operation).iter().filter(|row| self.applies(row, types, facts));
        rows.find_map(|row| row.entry.0[self.kind as usize]).map(|cost| Cost(cost.into()))
    }

    /// Nothing if the table does not list the operation for this type.
    pub(super) fn action(&self, operation: &str, ty: ValueType) -> Option<Action> {
        ACTIONS.rows(operation).iter().find(|row| self.applies(row, &[ty], &[])).map(|row| row.entry)
    }

    fn applies<T>(&self, row: &Row<T>, types: &[ValueType], facts: &[&str]) -> bool {
        let arch = self.machine.arch;
        let holds = |word| match word {
            "x86" => arch.is_x86(),
            "x86-64" => arch == Arch::X86_64,
            "aarch64" => arch == Arch::AArch64,
            "riscv64" => arch == Arch::RiscV64,
            "arm" => arch == Arch::Arm,
            "other" => arch == Arch::Unknown,
            "any" => true,
            _ => facts.contains(&word) || self.has(word),
        };
        row.pattern.matches(types) && row.conditions.split(' ').all(holds)
    }
}

#[test]
fn every_table_is_well_formed() {
    for table in [&ARITHMETIC, &CASTS, &COMPARES, &INTRINSICS, &REDUCTIONS, &SHUFFLES] {
        assert!(table.read().is_some(), "{:?}", table.text.lines().next());
    }
    assert!(ACTIONS.read().is_some());
}
