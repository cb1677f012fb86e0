use super::run;
use crate::edit::{Outcome, Trace, audit};
use crate::passes::tests::{check_steps, state};
use crate::random::for_each_effectful_function;

#[test]
fn every_loop_ends_in_simplified_form_unless_a_step_says_why_not() {
    let mut simplified = 0;
    for_each_effectful_function(|module, function, _| {
        let start = state(module, &function);
        let mut trace = Trace::new(module, function);
        let (count, is_simplified) = trace.record(module, |edit| {
            edit.memory();
            run(edit);
            audit::check_graph_analyses(edit);
            audit::check_memory(edit);
            let function = edit.function();
            let loops = edit.loops();
            let is_simplified = |(id, _)| {
                let mut into_exits =
                    loops.exits(function, id).into_iter().flat_map(|exit| function.predecessors(exit));
                loops.preheader(function, id).is_some()
                    && loops.latch(function, id).is_some()
                    && into_exits.all(|from| loops.contains(id, from))
            };
            (loops.preorder().count(), loops.preorder().all(is_simplified))
        });
        // A split of a landing pad that several loops share moves the edges of them all.
        let may_fall_short = start.contains("landingpad")
            || trace.steps().iter().any(|step| step.reason.outcome() == Outcome::Refused);
        assert!(is_simplified || may_fall_short);
        simplified += if is_simplified { count } else { 0 };
        check_steps(module, &mut trace, &start);
    });
    assert!(simplified > 200);
}
