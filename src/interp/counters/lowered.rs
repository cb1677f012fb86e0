//! The counters of IR that has been through `instrprof` too, as that of `clang -fprofile-generate` has.
//! Such a program counts in its own memory, and describes each function in a `__profd_` variable.

use rustc_hash::FxHashMap;

use super::{Counters, Home, Tally};
use crate::error::{Error, Fault};
use crate::interp::memory::{Kind, Memory};
use crate::interp::program::Program;
use crate::interp::shape::field_offsets;
use crate::ir::{Global, Name, Type};
use crate::profile::{Placement, SiteKind, embedded_names};

impl Counters {
    /// Reads the variables that describe the instrumentation, if there are any.
    pub fn read_variables(&mut self, program: &Program, memory: &Memory) -> Result<(), Error> {
        let address_of = |name: &str| program.address_of(&Name::Text(name.into())).filter(|&it| it != 0);
        let mut descriptors: Vec<_> =
            program.module.globals().filter(|it| it.0.text().starts_with("__profd_")).collect();
        descriptors.sort_by_key(|(_, global)| global.span.start);
        match address_of("__llvm_profile_raw_version").and_then(|address| memory.load(address, 8).ok()) {
            None if descriptors.is_empty() => return Ok(()),
            version => self.placement = Placement::of_version(version.unwrap_or(0))?,
        }
        let names = address_of("__llvm_prf_nm").and_then(|address| embedded_names(memory.rest(address)?));
        let names = names.unwrap_or_default();
        for (name, global) in descriptors {
            self.describe(program, memory, name, global, &names).ok_or_else(|| {
                let cause = "this does not describe a function's counters as LLVM does";
                Fault::new(global.span.start, cause).locate(&program.module.source)
            })?;
        }
        Ok(())
    }

    /// Fields have come and gone, so they are found by their types.
    fn describe(
        &mut self,
        program: &Program,
        memory: &Memory,
        name: &Name,
        global: &Global,
        names: &FxHashMap<u64, String>,
    ) -> Option<()> {
        let module = &program.module;
        let start = program.address_of(name)?;
        let Type::Struct { fields, .. } = module.types.structure(global.value_type) else { return None };
        let offsets = field_offsets(module, global.value_type).ok()?;
        let field = |is_wanted: &dyn Fn(&Type) -> bool| {
            let mut later = fields.iter().zip(&offsets).skip(3);
            later.find(|(ty, _)| is_wanted(module.types.get(**ty))).map(|(_, offset)| start + offset)
        };
        let function = memory.load_pointer(field(&|ty| matches!(ty, Type::Pointer { .. }))?).ok()?;
        let length = memory.load(field(&|ty| *ty == Type::Int(32))?, 4).ok().filter(|&length| length > 0)?;
        let site_counts = field(&|ty| matches!(ty, Type::Array { .. }))?;
        let suffix = name.text().strip_prefix("__profd_")?;
        let counters = program.address_of(&Name::Text(format!("__profc_{suffix}").into()))?;
        memory.read(counters, 8 * length).ok()?;

        let tally = self.tallies.len();
        self.descriptors.insert(start, tally);
        self.tallies.push(Tally {
            name: names.get(&memory.load(start, 8).ok()?)?.clone(),
            hash: memory.load(start + 8, 8).ok()?,
            length: length as usize,
            home: Home::Memory(counters),
            sites: Default::default(),
            function: if let Some(Kind::Function(number)) = memory.kind_at(function) {
                Some(number)
            } else {
                None
            },
        });
        for kind in SiteKind::ALL {
            if let Some(last) = memory.load(site_counts + 2 * kind as u64, 2).ok()?.checked_sub(1) {
                self.site(tally, kind, last as usize);
            }
        }
        Some(())
    }

    /// As LLVM's runtime does. `index` counts the sites of all kinds.
    pub fn sample_described(&mut self, value: u64, descriptor: u64, index: u64) {
        let Some(&tally) = self.descriptors.get(&descriptor) else { return };
        if let Some(&site) = self.tallies[tally].sites.iter().flatten().nth(index as usize) {
            self.sample(site, value);
        }
    }
}
