use super::{rotate_one, run};
use crate::edit::{Edit, Trace, audit};
use crate::ir::{Function, Module};
use crate::passes::tests::{check_steps, state};
use crate::passes::{Options, Settings, lcssa, loop_simplify};
use crate::random::{for_each_effectful_function, for_each_function, parse};

#[test]
fn rotation_keeps_the_analyses_current_and_the_loops_closed() {
    let mut steps = 0;
    let mut check = |module: &Module, function: Function| {
        let start = state(module, &function);
        let mut trace = Trace::new(module, function);
        trace.record(module, |edit| {
            loop_simplify::run(edit);
            lcssa::run(edit);
            let before = edit.rewrites();
            let headers: Vec<_> = edit.loops().preorder().map(|(id, _)| edit.loops().header(id)).collect();
            for header in headers.into_iter().rev() {
                rotate_one(edit, &Settings::default(), &Options::default(), header);
                audit::check_graph_analyses(edit);
            }
            let after = edit.rewrites();
            lcssa::run(edit);
            assert_eq!(edit.rewrites(), after, "a value has left its loop without a phi");
            steps += after - before;
        });
        check_steps(module, &mut trace, &start);
    };
    for_each_function(&mut check);
    for_each_effectful_function(|module, function, _| check(module, function));
    assert!(steps > 50, "{steps}");
}

/// Without a guard, what followed the loop moves below it in the dominator tree. The loops and what follows them are
/// of all sizes, since the smaller side is the one that is rebuilt.
#[test]
fn the_dominators_follow_when_a_guard_is_folded() {
    let mut text = String::from("declare i1 @test()\ndefine void @f() {\nentry:\n br label %start0\n");
    for (index, length) in [1, 30, 2, 9, 1].into_iter().enumerate() {
        let next = index + 1;
        text += &format!(
            "start{index}:\n br label %head{index}\nhead{index}:\n\
             %i{index} = phi i32 [ 0, %start{index} ], [ %n{index}, %body{index}.{length} ]\n\
             %c{index} = icmp ult i32 %i{index}, 4\n\
             br i1 %c{index}, label %body{index}.0, label %start{next}\n"
        );
        for part in 0..length {
            let way_out =
                ["%end", &format!("%start{next}"), &format!("%body{index}.{length}")][part % 3].to_owned();
            text += &format!(
                "body{index}.{part}:\n %t{index}.{part} = call i1 @test()\n\
                 br i1 %t{index}.{part}, label %body{index}.{}, label {way_out}\n",
                part + 1
            );
        }
        text +=
            &format!("body{index}.{length}:\n %n{index} = mul i32 %i{index}, 3\n br label %head{index}\n");
    }
    let (module, mut function) = parse(&(text + "start5:\n br label %end\nend:\n ret void\n}"));
    let mut edit = Edit::silent(&module, &mut function);
    run(&mut edit, &Settings::default(), &Options::default());
    audit::check_graph_analyses(&edit);
    let function = edit.function();
    assert!(function.blocks().all(|block| !function.block_name(block).text().ends_with("lr.ph")));
    for (id, _) in edit.loops().preorder() {
        assert!(function.block_name(edit.loops().header(id)).text().starts_with("body"));
    }
}
