//! The dumps are LLVM 22's, and `make` in `tests/dumps/` writes them.

use super::Replay;
use super::verdict::Agreement::{self, *};
use crate::passes::wording::block_name;
use crate::walk::timeline::tests::{clangs_dump, dump, step_of, walk_of};

fn replay(text: &str, pass: &str) -> Replay {
    let mut walk = walk_of(text, "total");
    let step = step_of(&walk, pass);
    walk.replay(step).unwrap()
}

/// Changes the first `old` in the print after `pass`.
fn tampered(pass: &str, old: &str, new: &str) -> String {
    let text = dump("module-scope");
    let (before, print) = text.split_at(text.find(&format!("After {pass} on")).unwrap());
    assert!(print.contains(old));
    before.to_owned() + &print.replacen(old, new, 1)
}

fn verdict(text: &str, pass: &str) -> Agreement {
    replay(text, pass).check.verdict
}

#[test]
fn every_form_of_dump_is_checked_as_far_as_it_prints() {
    for name in ["after-all", "changed", "diff", "module-scope", "nameless"] {
        for pass in ["LoopSimplifyPass", "LCSSAPass", "LoopRotatePass"] {
            let Replay { check, decisions } = replay(&dump(name).replace('\n', "\r\n"), pass);
            assert_eq!(check.verdict, Checked, "{name}: {}", check.sentence);
            assert!(decisions.unwrap().walk.last_step() > 0);
            assert_eq!(check.note.is_none(), matches!(name, "module-scope" | "nameless"), "{name} {pass}");
        }
    }
    // The print that follows LCSSA there is of a loop.
    let verdicts = ["LoopSimplifyPass", "LCSSAPass"].map(|pass| verdict(&dump("before-all"), pass));
    assert_eq!(verdicts, [Checked, Unchecked]);
    let mut walk = walk_of(&dump("module-scope"), "total");
    assert!(walk.replay(0).is_none() && walk.replay(step_of(&walk, "SROAPass")).is_none());
}

#[test]
fn every_pass_of_ours_in_o2_is_checked_and_has_llvms_names() {
    let text = clangs_dump();
    for function in ["scale", "four", "each", "twice"] {
        let mut walk = walk_of(&text, function);
        for step in (1..=walk.last_step()).filter(|&step| walk.own_pass(step).is_some()).collect::<Vec<_>>() {
            let Replay { check, decisions } = walk.replay(step).unwrap();
            assert_eq!(check.verdict, Checked, "{function}, step {step}: {}", check.sentence);
            let names = |moment: crate::view::Moment<'_>| {
                let named = moment.function.locals().filter_map(|value| moment.function.name_of(value));
                named.map(|name| name.text().to_owned()).collect::<std::collections::BTreeSet<_>>()
            };
            let mut ours = decisions.unwrap().walk;
            assert_eq!(ours.at(ours.last_step(), names), walk.at(step, names), "{function}, step {step}");
        }
    }
}

#[test]
fn another_result_gives_no_decisions_and_shows_where_it_parts() {
    let Replay { check, decisions } =
        replay(&tampered("LoopSimplifyPass", "icmp slt", "icmp ult"), "LoopSimplifyPass");
    assert!(check.verdict == Differs && decisions.is_none());
    let parting = check.parting.unwrap();
    assert_eq!(parting.name, "%head");
    let marked = [parting.llvm, parting.ours].map(|hunk| hunk.lines.into_iter().find(|it| it.mark.is_some()));
    assert_eq!(
        marked.map(|line| line.unwrap().text),
        ["ult", "slt"].map(|it| format!("  %more = icmp {it} i32 %i, %count"))
    );
}

#[test]
fn operands_phi_entries_edges_and_weights_count() {
    let changes = [
        ("add i32 %sum.0, %price", "add i32 %i, %price"),
        ("[ 0, %head.preheader ]", "[ 1, %head.preheader ]"),
        ("label %body, label %done", "label %done, label %body"),
        ("i32 99, i32 1}", "i32 98, i32 1}"),
    ];
    for (old, new) in changes {
        assert_eq!(verdict(&tampered("LoopSimplifyPass", old, new), "LoopSimplifyPass"), Differs, "{new}");
    }
}

#[test]
fn a_loop_alone_is_compared_too() {
    let text = dump("changed");
    let (before, print) = text.split_at(text.find("After LoopRotatePass on").unwrap());
    assert_eq!(
        verdict(&(before.to_owned() + &print.replacen("icmp slt", "icmp ult", 1)), "LoopRotatePass"),
        Differs
    );
}

#[test]
fn a_step_without_a_print_before_it_is_not_checked() {
    let text = dump("changed").replace("LowerSwitchPass", "LCSSAPass");
    let mut walk = walk_of(&text, "total");
    let check = walk.replay(step_of(&walk, "LoopRotatePass") + 1).unwrap().check;
    assert!(check.verdict == Unchecked && check.sentence.contains("lacks the function just before"));
}

#[test]
fn predecessors_are_in_the_order_of_the_prints_comments() {
    for order in [["%rare", "%body"], ["%body", "%rare"]] {
        let text =
            dump("module-scope").replace("preds = %rare, %body", &format!("preds = {}", order.join(", ")));
        let mut ours = replay(&text, "LCSSAPass").decisions.unwrap().walk;
        let found: Vec<_> = ours.at(0, |moment| {
            let function = moment.function;
            let step = function.blocks().find(|&block| block_name(function, block) == "%step").unwrap();
            function.predecessors(step).map(|from| block_name(function, from)).collect()
        });
        assert_eq!(found, order);
    }
}

#[test]
fn a_decision_calls_a_new_block_what_its_picture_does() {
    let mut ours = replay(&dump("module-scope"), "LoopRotatePass").decisions.unwrap().walk;
    assert!(ours.account(2, &Default::default(), &[]).unwrap().reason.contains("new preheader %body.lr.ph."));
}

#[test]
fn blocks_keep_their_ids_among_the_decisions() {
    let mut walk = walk_of(&dump("module-scope"), "total");
    let step = step_of(&walk, "LoopRotatePass");
    let names = ["%head.preheader", "%step", "%done"].map(String::from);
    let mut ours = walk.replay(step).unwrap().decisions.unwrap().walk;
    assert_eq!(ours.block_ids(0, &names), walk.block_ids(step - 1, &names));
}
