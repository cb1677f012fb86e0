//! From a walk to the lines of the user's source, and back.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use super::{Script, Session, Source, Walk};
use crate::input::written_blocks;
use crate::ir::{InstId, Module};
use crate::view::{Hits, LineQuery, Mapper, SourceFrame, SourceMap, Sources, search, search_line, trace};

/// Bytes of the other functions that are read for their counts at each step, and to find a line in them.
const COUNTED_BYTES: usize = 256 << 10;
const SEARCHED_BYTES: usize = 8 << 20;

impl Walk {
    pub(crate) fn set_sources(&mut self, sources: Rc<Sources>) {
        self.sources = sources;
        self.recent.clear();
    }

    /// Empty if the function has no such instruction after `step`.
    pub(crate) fn trace(&mut self, step: usize, instruction: u32) -> Vec<SourceFrame> {
        self.at(step, |moment| trace(moment, moment.inst(InstId::from_u32(instruction)).into_iter()))
    }
}

impl Session {
    /// Frequencies are for each call, so only the chosen function has them. Counts are the whole module's.
    pub fn source_map(&mut self, step: usize) -> SourceMap {
        let walk = &mut self.walk;
        let (sources, subject, after) = (walk.sources.clone(), walk.subject(step), walk.any_snapshot(step));
        let before = step.checked_sub(1).map(|previous| walk.any_snapshot(previous));
        let mut mapper = Mapper::new(&sources, &after);
        if let Some(before) = &before {
            walk.at(step - 1, |moment| mapper.place(moment, before, Some(&after), &subject, true));
        }
        walk.at(step, |moment| {
            mapper.place(moment, &after, before.as_deref(), &subject, false);
            mapper.count(moment, &after);
        });
        if mapper.is_counted {
            for mut other in self.other_walks(step) {
                let last = other.last_step();
                let snapshot = other.any_snapshot(last);
                other.at(last, |moment| mapper.count(moment, &snapshot));
            }
        }
        mapper.finish()
    }

    /// Of the user's other functions, each to the point at which it has its counts. None if they are too large.
    fn other_walks(&mut self, step: usize) -> Vec<Walk> {
        let (mut module, chosen) = self.walk.at(step, |now| (now.module.afresh(), now.function.name.clone()));
        let others: Vec<_> = own_definitions(&module).filter(|&it| module.name_of(it) != chosen).collect();
        if others.iter().map(|&index| module.definitions[index].len()).sum::<usize>() > COUNTED_BYTES {
            return Vec::new();
        }
        let reads_profile = self.walk.timeline().is_none() && self.script.pipeline.settings.profile.is_some();
        let script = if reads_profile { self.script.clone() } else { Script::default() };
        script.pipeline.aim(&mut module);
        let source = Source::of_print(Rc::new(RefCell::new(module)), Vec::new());
        others.into_iter().filter_map(|index| source.play(index, &script).ok()).collect()
    }

    /// A query such as `t.c:12` is for a line of source, unless no function has that line.
    pub fn search(&mut self, step: usize, query: &str) -> Hits {
        let snapshot = self.walk.any_snapshot(step);
        let Some(line) = LineQuery::parse(query) else { return search(&snapshot, query) };
        let hits = self.walk.at(step, |moment| search_line(moment, &snapshot, line));
        if hits.total > 0 {
            return hits;
        }
        Hits { elsewhere: self.other_function_with(line), ..search(&snapshot, query) }
    }

    fn other_function_with(&mut self, query: LineQuery<'_>) -> Option<String> {
        // The cursor of an editor passes many lines that have no code.
        if !self.walk.at(0, |start| start.module.mentions_line(query.line)) {
            return None;
        }
        let (mut module, chosen) = self.walk.at(0, |now| (now.module.afresh(), now.function.name.clone()));
        let mut candidates: Vec<_> = (0..module.definitions.len()).collect();
        // The one that starts last before the line is likeliest. Others may have inlined it.
        candidates.sort_by_cached_key(|&index| {
            let start = module.frame_of_definition(index).filter(|start| query.is_in_file(start));
            Reverse(start.map(|start| start.line).filter(|&line| line <= query.line))
        });
        let mut budget = SEARCHED_BYTES;
        for index in candidates {
            budget = budget.checked_sub(module.definitions[index].len())?;
            let Ok(function) = module.parse_function(index) else { continue };
            let mut insts = function.blocks().flat_map(|block| function.insts(block));
            if insts.any(|inst| query.finds(&module, &function, inst)) {
                return (function.name != chosen).then(|| function.name.plain());
            }
        }
        None
    }
}

/// The name and the number of blocks of each function that is written in the user's own files.
pub fn own_functions(module: &Module) -> Vec<(String, usize)> {
    own_definitions(module)
        .map(|index| (module.name_of(index).plain(), written_blocks(module, index)))
        .collect()
}

/// Beside functions with line tables, one without is the compiler's own work.
fn own_definitions(module: &Module) -> impl Iterator<Item = usize> {
    let has_tables = module.source_files().next().is_some();
    let is_own = |index| module.frame_of_definition(index).is_some_and(|start| start.file.is_own());
    (0..module.definitions.len()).filter(move |&index| !has_tables || is_own(index))
}
