use super::{Edit, Trace};
use crate::analysis::{Cfg, Dominators};
use crate::ir::{
    BlockId, Function, Instruction, Module, Opcode, Position, Printer, Types, Value, print_module,
};
use crate::passes::why::why;
use crate::random::{for_each_effectful_function, parse};
use crate::verify::verify;

fn step(edit: &mut Edit<'_>, change: impl FnOnce(&mut Edit<'_>)) {
    edit.step(|edit| {
        change(edit);
        why!(; "A change", "A test makes it.")
    });
}

fn text(module: &Module, function: &Function) -> String {
    Printer::stable(module, function).capture(Printer::function)
}

fn block(function: &Function, name: &str) -> BlockId {
    function.blocks().find(|&block| function.block_name(block).text() == name).unwrap()
}

#[test]
fn dominators_are_true_after_any_change_of_edges_and_not_always_rebuilt() {
    let mut kept = 0;
    let mut rebuilt = 0;
    for_each_effectful_function(|module, mut function, rng| {
        let blocks: Vec<_> = function.blocks().collect();
        let edges: Vec<_> = blocks.iter().flat_map(|&block| function.edges(block)).collect();
        let mut edit = Edit::silent(module, &mut function);
        edit.dominators();
        for _ in 0..edges.len().min(10) {
            step(&mut edit, |edit| {
                for _ in 0..rng.usize(1..3) {
                    let slot = edit.function().edge_slot(edges[rng.usize(..edges.len())]);
                    edit.set_operand(slot, Value::Block(blocks[rng.usize(1..blocks.len())]));
                }
            });
            *if edit.has_dominators() { &mut kept } else { &mut rebuilt } += 1;
            let fresh = Dominators::of(&Cfg::of(edit.function()));
            for &block in &blocks {
                assert_eq!(edit.dominators().parent(block), fresh.parent(block));
            }
        }
    });
    assert!(kept > 0 && rebuilt > 0, "{kept} kept, {rebuilt} rebuilt");
}

#[test]
fn a_switch_that_becomes_a_branch_keeps_the_dominator_tree() {
    let (module, mut function) = parse(
        "define void @f(i8 %x) {
         entry: switch i8 %x, label %other [ i8 0, label %other  i8 1, label %one ]
         one: br label %other
         other: ret void }",
    );
    let mut edit = Edit::silent(&module, &mut function);
    edit.dominators();
    step(&mut edit, |edit| {
        edit.drop_default_cases(edit.function().entry());
        edit.fold_switch_to_branch(edit.function().entry());
    });
    assert!(edit.has_dominators());
    step(&mut edit, |edit| edit.fold_to_jump(edit.function().entry(), block(edit.function(), "other")));
    assert!(!edit.has_dominators());
    assert!(!edit.dominators().is_reachable(block(edit.function(), "one")));
}

#[test]
fn undoing_a_step_takes_back_what_it_added_to_the_module() {
    let source = "define void @f() {\n  ret void\n}\n";
    let (module, function) = parse(source);
    // Another walk of the same module has used up numbers.
    let (_, mut other) = parse(source);
    step(&mut Edit::silent(&module, &mut other), |edit| {
        edit.node("!{!\"of the other\"}");
        edit.set_function_attribute("hot", true);
    });

    let mut trace = Trace::new(&module, function);
    trace.record(&module, |edit| {
        step(edit, |edit| {
            let ret = edit.function().terminator(edit.function().entry());
            let call = edit.call_before(ret, "", "g", Types::VOID, &[]);
            edit.set_branch_weights(call, &[7]);
            edit.set_function_attribute("cold", true);
        })
    });
    let expected = "define void @f() #0 {\n  call void @g(), !prof !0\n  ret void\n}\n\n\
                    declare void @g()\n\nattributes #0 = { cold }\n\n!0 = !{!\"branch_weights\", i32 7}\n";
    for (position, expected) in [(1, expected), (0, source), (1, expected)] {
        trace.seek(position);
        assert_eq!(print_module(&module, [trace.function()]), expected);
    }
}

#[test]
fn a_trial_leaves_no_trace_until_it_is_played() {
    let (module, function) = parse("define i8 @f(i8 %x) {\n  %old = add i8 %x, 1\n  ret i8 %old\n}");
    let start = text(&module, &function);
    let mut trace = Trace::new(&module, function);
    trace.record(&module, |edit| {
        let old = edit.function().first_non_phi(edit.function().entry());
        let ((), script) = edit.trial(|edit| {
            let at = Position::before(edit.function(), old);
            let new = edit.insert(
                at,
                Instruction::new(Opcode::Freeze, edit.function().inst(old).ty),
                [edit.function().operand(old, 0)],
            );
            edit.replace(old, Value::Inst(new));
        });
        assert_eq!(text(&module, edit.function()), start);
        step(edit, |edit| assert_eq!(edit.play(script, "new"), []));
    });
    assert_eq!(
        text(&module, trace.function()),
        "define i8 @f(i8 %x) {\n  %new = freeze i8 %x\n  ret i8 %new\n}"
    );
    trace.seek(0);
    assert_eq!(text(&module, trace.function()), start);
}

#[test]
fn a_cloned_block_uses_its_own_values_and_feeds_its_successors() {
    let (module, mut function) = parse(
        "define i8 @f(i8 %x) {
         entry: br label %body
         body: %a = add nsw i8 %x, 1  %b = mul i8 %a, %a  br label %end
         end: %r = phi i8 [ %b, %body ]  ret i8 %r }",
    );
    let body = block(&function, "body");
    step(&mut Edit::silent(&module, &mut function), |edit| _ = edit.clone_block(body, ".copy", body));
    verify(&module, &function).unwrap();
    let text = text(&module, &function);
    assert!(
        text.contains("%a.copy = add nsw i8 %x, 1\n  %b.copy = mul i8 %a.copy, %a.copy\n  br label %end"),
        "{text}"
    );
    assert!(text.contains("%r = phi i8 [ %b, %body ], [ %b.copy, %body.copy ]"), "{text}");
}

/// The answers are those of `opt -passes='simplifycfg<hoist-common-insts>'`, with nodes written in place.
#[test]
fn merged_instructions_promise_what_both_did() {
    const TYPES: &str = "!0 = !{!\"root\"}\n!1 = !{!\"char\", !0, i64 0}\n!2 = !{!\"int\", !1, i64 0}\n\
                         !3 = !{!\"float\", !1, i64 0}";
    let load = |attachments| format!("load i8, ptr %p{attachments}");
    let gep = |flags| format!("getelementptr {flags} i8, ptr %p, i64 1");
    let pointer = |attachments| format!("load ptr, ptr %p, !nonnull !{{}}{attachments}");
    for [one, other, expected] in [
        [", !range !{i8 0, i8 5}", ", !range !{i8 5, i8 9}", ", !range !{i8 0, i8 9}"].map(load),
        [", !range !{i8 10, i8 15}", ", !range !{i8 0, i8 5}", ", !range !{i8 0, i8 5, i8 10, i8 15}"]
            .map(load),
        [", !range !{i8 0, i8 5, i8 20, i8 30}", ", !range !{i8 25, i8 1}", ", !range !{i8 20, i8 5}"]
            .map(load),
        [", !range !{i8 0, i8 5}", ", !range !{i8 3, i8 1}", ""].map(load),
        [", !tbaa !{!2, !2, i64 0}", ", !tbaa !{!3, !3, i64 0}", ", !tbaa !{!1, !1, i64 0}"].map(load),
        [", !noundef !{}, !mine !{}", ", !mine !{}", ""].map(load),
        [", !align !{i64 16}", ", !align !{i64 4}", ", !align !{i64 4}"].map(pointer),
        ["inbounds nuw", "nusw", "nusw"].map(gep),
    ] {
        let (module, mut function) =
            parse(&format!("define void @f(ptr %p) {{\n%a = {one}\n%b = {other}\nret void }}\n{TYPES}"));
        let insts: Vec<_> = function.insts(function.entry()).collect();
        step(&mut Edit::silent(&module, &mut function), |edit| edit.merge_instructions(insts[0], insts[1]));
        let mut found = Printer::stable(&module, &function).capture(|printer| printer.instruction(insts[0]));
        for attachment in &function.inst(insts[0]).attachments {
            found += &format!(", !{} {}", attachment.kind, module.node_text(&attachment.node).unwrap());
        }
        assert_eq!(found, format!("%a = {expected}"));
        assert!(!function.has_inst(insts[1]));
    }
}
