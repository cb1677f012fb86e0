//! Reads machine code of any target: a `.mir` file, or a function as a pass dump prints it.

mod body;
mod heritage;
mod index;
mod line_table;
mod place;
mod successors;

use self::body::Block;
pub use self::body::{Form, count_blocks, has_blocks, is_same_code};
pub use self::heritage::Heritage;
pub use self::index::{Contents, Listing, PRINT_START, contents, is_machine_code, printed_function};
use self::line_table::LineTable;
use self::successors::Edges;
use crate::error::Fault;
use crate::ir::{Attachment, Function, MachineBlock, MachineBlockParts, MachineLine, Module, Name};

/// Finds what is wrong with a function's `text`, and builds nothing.
pub fn check(text: &str, form: Form) -> Result<(), Fault> {
    successors::of_all(&body::blocks(text, form)?, text, form).map(drop)
}

/// The function, and a module that has its line table and nothing else. `ir` is the module of a `.mir` file. A
/// fault's offset is in `text`.
pub fn read(
    name: &str,
    text: &str,
    form: Form,
    heritage: &Heritage,
    ir: Option<&Module>,
) -> Result<(Module, Function), Fault> {
    let blocks = body::blocks(text, form)?;
    let edges = successors::of_all(&blocks, text, form)?;
    let mut table = LineTable::new(name, heritage, ir);
    let entry_count = heritage.entry_count.map(|count| profile_node("prof", "function_entry_count", count));
    let attachments = table.of_function().into_iter().chain(entry_count).collect();
    let parts = blocks.iter().zip(edges).map(|(block, edges)| parts(block, edges, heritage, &mut table));
    let function = Function::of_machine_code(Name::from_bytes(name.as_bytes()), attachments, parts.collect());
    Ok((table.into_module(), function))
}

fn parts<'a>(
    block: &Block<'a>,
    edges: Edges,
    heritage: &Heritage,
    table: &mut LineTable<'a>,
) -> MachineBlockParts {
    let live_ins = block.live_ins.iter().map(|text| (MachineLine::detail(text), Vec::new()));
    let code = block.code.iter().map(|(inst, _)| (MachineLine::of(inst), Vec::from_iter(table.of(inst))));
    let lines: Vec<_> = live_ins.chain(code).collect();

    // The edges are where the branch is that decides between them.
    let code = || block.code.iter().map(|(inst, _)| inst).filter(|inst| !inst.is_phi() && !inst.is_debug());
    let branch = code().find(|inst| inst.blocks().next().is_some()).or_else(|| code().next_back());
    let weight = block.header_weight.or_else(|| heritage.header_weight(block.origin.as_ref()?));
    let weight = weight.map(|weight| profile_node("irr_loop", "loop_header_weight", weight));
    MachineBlockParts {
        block: MachineBlock {
            number: block.number,
            origin: block.origin.clone(),
            alignment: block.alignment,
            is_landing_pad: block.is_landing_pad,
            probabilities: edges.probabilities,
            states_probabilities: edges.are_stated,
            fall_through: edges.fall_through,
        },
        successors: edges.successors,
        lines,
        attachments: branch.and_then(|inst| table.of(inst)).into_iter().chain(weight).collect(),
    }
}

fn profile_node(kind: &str, tag: &str, number: u64) -> Attachment {
    Attachment { kind: kind.into(), node: format!("!{{!\"{tag}\", i64 {number}}}").into() }
}
