use super::{Facts, Simplified};
use crate::analysis::{Cfg, Dominators};
use crate::ir::{Printer, Value, wrap_signed};
use crate::random::parse;
use crate::{Ending, Run, RunOptions};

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

/// The answers are those of `opt -passes=instsimplify`.
#[test]
fn undef_is_folded_as_llvm_folds_it() {
    let operands = ["undef, undef", "undef, 0", "undef, 1", "undef, 2", "undef, -1", "3, undef"];
    for (opcodes, expected) in [
        ("add sub", "undef undef undef undef undef undef"),
        ("mul", "undef 0 undef 0 undef undef"),
        ("udiv sdiv", "poison poison undef 0 0 poison"),
        ("urem srem", "poison poison 0 0 0 poison"),
        ("shl lshr ashr", "poison undef 0 0 0 poison"),
        ("and", "undef 0 0 0 undef 0"),
        ("or", "undef undef -1 -1 -1 -1"),
        ("xor", "0 undef undef undef undef undef"),
    ] {
        for opcode in opcodes.split(' ') {
            let found = operands.map(|operands| simplified("", &format!("{opcode} i8 {operands}")));
            assert_eq!(found.join(" "), expected, "{opcode}");
        }
    }
}

#[test]
fn a_stated_range_decides_a_comparison() {
    let early = "%v = load i8, ptr null, !range !{i8 -2, i8 3}";
    for (test, expected) in [("slt i8 %v, 3", "true"), ("eq i8 %v, 7", "false"), ("ult i8 %v, 3", "%r")] {
        assert_eq!(simplified(early, &format!("icmp {test}")), expected, "{test}");
    }
}

/// The interpreter shares no arithmetic with the folder.
#[test]
fn the_folder_agrees_with_the_interpreter() {
    const OPERATIONS: &str =
        "add,sub,mul,udiv,sdiv,urem,srem,shl,lshr,ashr,and,or,xor,icmp ult,icmp sge,icmp eq";
    let mut rng = fastrand::Rng::with_seed(1);
    for operation in OPERATIONS.split(',') {
        let mut compared = 0;
        for bits in [1, 7, 8, 32, 33, 64, 127, 128].repeat(8) {
            let number = |rng: &mut fastrand::Rng| {
                wrap_signed(rng.i128(..) >> (127 - rng.u32(..bits).pow(2) / bits), bits)
            };
            let instruction = format!("{operation} i{bits} {}, {}", number(&mut rng), number(&mut rng));
            let folded = simplified("", &instruction);
            if folded != "poison" {
                let ty = if operation.starts_with("icmp") { 1 } else { bits };
                let text = format!("define i{ty} @main() {{ %r = {instruction}  ret i{ty} %r }}");
                let mut run = Run::start(&text, &RunOptions::default()).unwrap();
                let Some(Ending::Returned { value }) = run.advance(100) else { panic!("{instruction}") };
                assert_eq!(value.as_ref(), Some(&folded), "{instruction}");
                compared += 1;
            }
        }
        assert!(compared >= 8, "{operation}");
    }
}
