use super::{Facts, Simplified};
use crate::analysis::{Cfg, Dominators};
use crate::ir::{Printer, Value};
use crate::random::parse;

/// What `%r` simplifies to, where `early` runs before a diamond and `late` after it.
fn simplified(early: &str, late: &str) -> String {
    let (module, function) = parse(&format!(
        "define void @f(i1 %c, i8 %x, i8 noundef %sound) {{
         entry: {early} br i1 %c, label %side, label %join
         side: %local = add i8 %x, 1 br label %join
         join: %r = {late} ret void }}"
    ));
    let inst = function.insts(function.blocks().last().unwrap()).next().unwrap();
    let dominators = Dominators::of(&Cfg::of(&function));
    let name = |value: Value| Printer::stable(&module, &function).capture(|printer| printer.value(value));
    match (Facts { module: &module, function: &function, dominators: Some(&dominators) }).simplify(inst) {
        Some(Simplified::Value(value)) => name(value),
        Some(Simplified::Constant(constant)) => constant.text.into(),
        None => "%r".into(),
    }
}

#[test]
fn a_phi_fills_its_gaps_only_with_a_value_that_is_there_and_no_worse() {
    for (early, first, second, expected) in [
        ("", "%x", "%x", "%x"),
        ("", "poison", "%x", "%x"),
        ("", "poison", "%local", "%r"),
        ("", "poison", "undef", "undef"),
        ("", "undef", "%x", "%r"),
        ("", "undef", "%sound", "%sound"),
        ("%v = add i8 %sound, 1", "undef", "%v", "%v"),
        ("%v = add nsw i8 %sound, 1", "undef", "%v", "%r"),
        ("%v = shl i8 1, %sound", "undef", "%v", "%r"),
        ("%v = add i8 %x, 1 %q = udiv i8 1, %v", "undef", "%x", "%x"),
    ] {
        let phi = format!("phi i8 [ {first}, %entry ], [ {second}, %side ]");
        assert_eq!(simplified(early, &phi), expected, "{early} {phi}");
    }
}

#[test]
fn constants_fold_and_identities_hold() {
    for (instruction, expected) in [
        ("add i8 100, 100", "-56"),
        ("udiv i8 -1, 2", "127"),
        ("sdiv i8 -128, -1", "poison"),
        ("lshr i8 %x, 8", "poison"),
        ("and i1 true, %c", "%c"),
        ("sub i8 0, %x", "%r"),
        ("xor i8 %x, %x", "0"),
        ("zext i8 -1 to i32", "255"),
        ("icmp ult i8 %x, 0", "false"),
        ("icmp sle i8 %x, 127", "true"),
        ("icmp ule i8 %x, 127", "%r"),
        ("icmp eq i8 %x, 5", "%r"),
        ("icmp ugt <2 x i8> splat (i8 -1), splat (i8 1)", "splat (i1 true)"),
        ("select i1 %c, i8 poison, i8 %x", "%x"),
        ("select i1 %c, i8 undef, i8 %x", "%r"),
        ("freeze i8 %sound", "%sound"),
    ] {
        assert_eq!(simplified("", instruction), expected, "{instruction}");
    }
}
