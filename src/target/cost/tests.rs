//! `tests/cases/cost-*.ll` have LLVM's answers. These are the types on which LLVM itself gives up.

use crate::Pipeline;
use crate::target::TARGETS;

const TYPES: [&str; 9] = [
    "i8388607",
    "<1 x i1>",
    "<7 x i3>",
    "<3 x i129>",
    "<4096 x i1>",
    "<4096 x i8388607>",
    "<4294967295 x i64>",
    "<vscale x 1 x i8>",
    "<vscale x 6 x i128>",
];

const FUNCTION: &str = r#"
define void @f(TYPE %a, TYPE %b, ptr %p) "target-features"="FEATURES" {
  %product = mul TYPE %a, %b
  %remainder = srem TYPE %a, %b
  %less = icmp ult TYPE %a, %b
  %either = select i1 true, TYPE %a, TYPE %b
  %loaded = load TYPE, ptr %p
  store TYPE zeroinitializer, ptr %p
  %next = getelementptr TYPE, ptr %p, i64 -1
  %shifted = call TYPE @llvm.fshl(TYPE %a, TYPE %b, TYPE %b)
  %count = call TYPE @llvm.ctpop(TYPE %a)
  %sum = call TYPE @llvm.sadd.sat(TYPE %a, TYPE %b)
  ret void
}
declare TYPE @llvm.fshl(TYPE, TYPE, TYPE)
declare TYPE @llvm.ctpop(TYPE)
declare TYPE @llvm.sadd.sat(TYPE, TYPE)
"#;

#[test]
fn every_type_has_a_cost_on_every_target() {
    for triple in TARGETS.iter().map(|target| target.triple).chain(["", "powerpc64"]) {
        let mut pipeline: Pipeline = "print<cost-model>".parse().unwrap();
        pipeline.set_flag("-cost-kind=all").unwrap();
        pipeline.set_flag(&format!("-mtriple={triple}")).unwrap();
        for features in ["", "+avx512bw,+sve,+v,+neon", "+soft-float"] {
            for ty in TYPES {
                let text = FUNCTION.replace("TYPE", ty).replace("FEATURES", features);
                let result = crate::opt(&text, &pipeline).unwrap();
                assert_eq!(result.report().matches("Found costs").count(), 11, "{ty} on {triple}");
            }
        }
    }
}
