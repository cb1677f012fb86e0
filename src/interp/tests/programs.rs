//! Random programs that always end, with work for every pass.

use std::fmt::Write;

use fastrand::Rng;

use crate::random::successors;

const START: &str = "target triple = \"x86_64-unknown-linux-gnu\"
@table = global [16 x i32] zeroinitializer
declare i1 @llvm.expect.i1(i1, i1)
declare i32 @llvm.cttz.i32(i32, i1)
define i32 @f(i32 %a) {
entry:
  %fuel = alloca i32
  %x = alloca i32
  store i32 200, ptr %fuel
  store i32 %a, ptr %x
  %low = and i32 %a, 15
  %cell = getelementptr inbounds [16 x i32], ptr @table, i32 0, i32 %low
  %short = trunc i32 %a to i7
  %odd = icmp ne i32 %low, 3
  br label %b0
";

/// Each block's first edge leads forward, and is the only one taken once `%fuel` has run out.
pub fn program(rng: &mut Rng) -> String {
    let count = rng.usize(3..14);
    let targets = |block| {
        let forward = rng.usize(block + 1..=count.min(block + 2));
        let others = successors(rng, block, count + 1).into_iter().skip(1);
        [forward].into_iter().chain(others).collect()
    };
    let edges: Vec<Vec<usize>> = (0..count).map(targets).chain([Vec::new()]).collect();
    let mut text = String::from(START);
    for (block, targets) in edges.iter().enumerate() {
        let mut entries = Vec::from_iter((block == 0).then(|| "[ %a, %entry ]".to_owned()));
        for (from, targets) in edges.iter().enumerate() {
            let value = ["0", "7", "%low", &format!("%p{from}")][rng.usize(..4)].to_owned();
            entries
                .extend(targets.iter().filter(|&&to| to == block).map(|_| format!("[ {value}, %b{from} ]")));
        }
        let first = if entries.is_empty() {
            "freeze i32 %a".into()
        } else {
            format!("phi i32 {}", entries.join(", "))
        };
        let rest = match targets[..] {
            [to] if rng.bool() => format!("br label %b{to}"),
            _ => format!("{}\n{}", work(rng), way_out(rng, targets)),
        };
        writeln!(text, "b{block}:\n%p{block} = {first}\n{}", rest.replace('#', &block.to_string())).unwrap();
    }
    text + "}\n"
}

/// Stirs `%x`, whose new value is `%v#`.
fn work(rng: &mut Rng) -> String {
    const STIRS: &[&str] = &[
        "%t# = xor i32 %old#, %p#",
        "%t# = add i32 %a, %p#",
        "%t# = load i32, ptr %cell\nstore i32 %old#, ptr %cell",
        "%t# = sext i7 %short to i32",
        "%t# = select i1 %odd, i32 %old#, i32 %p#",
        "%t# = call i32 @llvm.cttz.i32(i32 %p#, i1 false)",
        "%s# = add i32 %old#, %a\n%o# = icmp ult i32 %s#, %a\n%t# = select i1 %o#, i32 %p#, i32 %s#",
        "%s# = sub i32 %old#, %a\n%o# = icmp ugt i32 %a, %old#\n%t# = select i1 %o#, i32 %s#, i32 5",
        "%s# = add i32 %p#, -1\n%o# = icmp eq i32 %p#, 0\n%t# = select i1 %o#, i32 %old#, i32 %s#",
        "%s# = udiv i32 %old#, 7\n%o# = icmp slt i32 %old#, %p#\n%t# = select i1 %o#, i32 %s#, i32 %a",
        "%s# = load i32, ptr %cell\n%t# = and i32 %s#, 255",
    ];
    let stir = STIRS[rng.usize(..STIRS.len())];
    format!(
        "%old# = load i32, ptr %x\n{stir}\n%m# = mul i32 %old#, 1103515245\n%n# = add i32 %m#, 12345\n\
         %v# = add i32 %n#, %t#\nstore i32 %v#, ptr %x"
    )
}

fn way_out(rng: &mut Rng, targets: &[usize]) -> String {
    const CHOICE: &str = "%left# = load i32, ptr %fuel\n%less# = sub i32 %left#, 1\nstore i32 %less#, \
         ptr %fuel\n%tired# = icmp slt i32 %left#, 0\n%high# = lshr i32 %v#, 29";
    match targets {
        [] => "ret i32 %v#".into(),
        [to] => format!("br label %b{to}"),
        [yes, no] => {
            let condition = if rng.u8(..4) == 0 { "%e#" } else { "%c#" };
            let hint =
                if condition == "%e#" { "%e# = call i1 @llvm.expect.i1(i1 %c#, i1 true)\n" } else { "" };
            format!(
                "{CHOICE}\n%few# = icmp ult i32 %high#, 3\n%c# = or i1 %tired#, %few#\n{hint}\
                 br i1 {condition}, label %b{yes}, label %b{no}"
            )
        }
        [default, cases @ ..] => {
            let cases: String =
                cases.iter().zip(0..).map(|(to, case)| format!(" i32 {case}, label %b{to}")).collect();
            format!(
                "{CHOICE}\n%k# = select i1 %tired#, i32 -1, i32 %high#\nswitch i32 %k#, label \
                 %b{default} [{cases} ]"
            )
        }
    }
}
