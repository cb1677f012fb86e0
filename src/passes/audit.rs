//! For tests: running a pass on a sample, and checking each of its steps.

use super::Pipeline;
use crate::edit::{Edit, Trace};
use crate::ir::{Function, Module, Printer};
use crate::verify::verify;

/// The module of `www/samples/FOLDER/NAME.ll`, and the pipeline that its first lines ask for.
pub fn sample(folder: &str, name: &str) -> (Module, Pipeline) {
    let text = std::fs::read_to_string(format!("www/samples/{folder}/{name}.ll"))
        .unwrap_or_else(|_| panic!("'{name}' has no sample"));
    let setting = |key| text.lines().find_map(|line| line.strip_prefix(key)).unwrap_or_default();
    let mut pipeline: Pipeline = setting("; passes: ").parse().unwrap();
    for flag in setting("; flags: ").split_whitespace() {
        pipeline.set_flag(flag).unwrap();
    }
    let mut module = Module::index(&text).unwrap();
    pipeline.aim(&mut module);
    (module, pipeline)
}

fn text(module: &Module, function: &Function) -> String {
    Printer::stable(module, function).capture(Printer::function)
}

/// The function verifies after every step of `pass`, and the steps can be undone and redone. Returns the trace at
/// its end, and what `pass` returned.
pub fn check_each_step<T>(
    module: &Module,
    function: Function,
    pass: impl FnOnce(&mut Edit<'_>) -> T,
) -> (Trace, T) {
    let start = text(module, &function);
    let mut trace = Trace::new(module, function);
    let result = trace.record(module, pass);
    let end = text(module, trace.function());
    let steps = trace.steps().len();
    for position in (0..=steps).rev() {
        trace.seek(position);
        let before =
            position.checked_sub(1).map(|index| trace.steps()[index].reason.sentence(trace.function()));
        if let Err(error) = verify(module, trace.function()) {
            panic!("{error}\nafter: {before:?}\n{}", text(module, trace.function()));
        }
    }
    assert_eq!(text(module, trace.function()), start);
    trace.seek(steps);
    assert_eq!(text(module, trace.function()), end);
    (trace, result)
}
