//! What a dump can and cannot tell.

use super::*;
use crate::walk::timeline::tests::dump as llvms;

#[test]
fn llvms_own_bugs_are_found_and_its_fixes_are_not() {
    // Without its fixes, LLVM leaves three selects bare, which is what prof-verify objects to.
    let harmed = audit(&llvms("weights-harmed"));
    let places: Vec<_> =
        harmed.findings().iter().map(|it| (it.function(), it.pass(), it.kind().word())).collect();
    assert_eq!(places, ["either", "pair", "pair"].map(|name| (name, "SimplifyCFGPass", "dropped")));
    assert!(llvms("weights-kept").contains("br i1 %set.not"), "InstCombine inverts a branch");
    assert_eq!(summary(&audit(&llvms("weights-kept"))), NONE);
}

fn bare(body: &str) -> String {
    format!("define void @f(i32 %x, i1 %other) !prof !0 {{\n{body}\n}}\n")
}

#[test]
fn prints_without_their_module_show_only_what_is_lost() {
    let lost = audit(&dump("SomePass", &bare(FORK), &bare(&fork(&[(", !prof !1", "")]))));
    assert_eq!(summary(&lost), ["dropped entry null"]);
    let turned = audit(&dump("SomePass", &bare(FORK), &bare(&fork(&[("%a, label %b", "%b, label %a")]))));
    assert_eq!(summary(&turned), NONE);
    assert!(
        turned.gaps()[0].starts_with("For 1 step") && turned.gaps()[0].ends_with("Add -print-module-scope.")
    );
}

#[test]
fn each_pass_that_may_have_done_it_is_named() {
    let [before, after] = [FORK, &fork(&[(", !prof !1", "")])].map(module);
    for (between, suspects) in [
        ("*** IR Pass LoopDeletionPass invalidated ***", "LoopDeletionPass or GVNPass"),
        ("*** IR Dump After SROAPass on f filtered out ***", "(passes that are filtered out) or GVNPass"),
    ] {
        let text = format!(
            "*** IR Dump At Start ***\n{before}*** IR Dump After LCSSAPass on f omitted because no change ***\n\
             {between}\n*** IR Dump After GVNPass on f ***\n{after}"
        );
        let found = json!(audit(&text).findings());
        assert_eq!(json!([found[0]["pass"], found[0]["certain"]]), json!([suspects, false]));
    }
}

#[test]
fn a_function_that_is_filtered_out_is_not_blamed_on_a_module_pass() {
    let text = |skipped: &str| {
        format!(
            "*** IR Dump At Start ***\n{}*** IR Dump After GVNPass on f {skipped} ***\n\
             *** IR Dump After GlobalOptPass on [module] ***\n{}",
            module(FORK),
            module(&fork(&[(", !prof !1", "")]))
        )
    };
    assert_eq!(summary(&audit(&text("omitted because no change"))), ["dropped entry 1000"]);
    let filtered = audit(&text("filtered out"));
    assert_eq!(summary(&filtered), NONE);
    assert!(filtered.gaps().iter().any(|gap| gap.contains("-filter-print-funcs")));
}

#[test]
fn a_new_function_needs_an_entry_count() {
    let outlined = module(FORK) + "define void @f.cold() {\nnew:\n  ret void\n}\n";
    let text = dump("HotColdSplittingPass", &module(FORK), &outlined).replace(" on f ", " on [module] ");
    assert_eq!(summary(&audit(&text)), ["missing new null"]);
    assert_eq!(audit(&text).findings()[0].pass(), "HotColdSplittingPass");
}

#[test]
fn a_print_that_cannot_be_read_and_a_dump_without_a_profile_say_so() {
    let broken =
        module(&fork(&[("br i1 %c, label %a, label %b, !prof !1", "br i1 %nowhere, label %a, label %b")]));
    assert!(
        audit(&dump("SomePass", &module(FORK), &broken)).gaps()[0]
            .starts_with("@f is not audited in full: line")
    );
    let plain = |body: &str| module(body).replace(", !prof !1", "").replace(" !prof !0", "");
    assert!(
        audit(&dump("SomePass", &plain(FORK), &plain(&fork(&[GUARD])))).gaps()[0].contains("nothing to harm")
    );
}

#[test]
fn nameless_blocks_that_look_alike_are_not_taken_for_swapped() {
    let body = |first_ends: &str| {
        format!(
            "  br i1 %other, label %1, label %4, !prof !1\n1:\n  %2 = add i32 %x, 1\n{first_ends}\n\
             4:\n  %5 = add i32 %x, 1\n  %6 = icmp slt i32 %5, 9\n  br i1 %6, label %7, label %8, !prof !5\n\
             7:\n  br label %8\n8:\n  ret void"
        )
    };
    // As loop rotation does, the pass gives %1 a test, with which it looks just as %4 did.
    let guarded = body("  %3 = icmp slt i32 %2, 9\n  br i1 %3, label %7, label %8, !prof !5");
    assert_eq!(findings(&body("  br label %7"), &guarded), NONE);
}
