//! Random programs as a front end writes them, with `if`, `&&`, `switch`, loops and early returns. They test the
//! same few variables against small numbers, which gives the passes that reshape a graph something to find.

use std::fmt::Write;

use fastrand::Rng;

const START: &str = "target triple = \"x86_64-unknown-linux-gnu\"
@cell = global i32 0, align 4
@trace = global i32 0, align 4
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.scmp.i32.i32(i32, i32)
define i32 @f(i32 %a) {
entry:
  %x0 = alloca i32, align 4
  %x1 = alloca i32, align 4
  %x2 = alloca i32, align 4
  %low = and i32 %a, 7
  %high = lshr i32 %a, 28
  store i32 %low, ptr %x0, align 4
  store i32 %high, ptr %x1, align 4
  store i32 3, ptr %x2, align 4
";
/// `@note` has an effect that shows in the result.
const END: &str = "}
define void @note(i32 %value) {
  %old = load i32, ptr @trace, align 4
  %moved = mul i32 %old, 31
  %new = add i32 %moved, %value
  store i32 %new, ptr @trace, align 4
  ret void
}
";

pub fn structured_program(rng: &mut Rng) -> String {
    let has_weights = rng.bool();
    let mut writer = Writer { rng, text: START.into(), names: 0, has_weights };
    for _ in 0..4 {
        writer.statement(2);
    }
    writer.leave();
    writer.text + END
}

struct Writer<'r> {
    rng: &'r mut Rng,
    text: String,
    names: usize,
    has_weights: bool,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        writeln!(self.text, "  {line}").unwrap();
    }

    fn labels<const N: usize>(&mut self) -> [String; N] {
        [(); N].map(|()| {
            self.names += 1;
            format!("b{}", self.names)
        })
    }

    fn start(&mut self, label: &str) {
        writeln!(self.text, "{label}:").unwrap();
    }

    fn jump(&mut self, to: &str, next: &str) {
        self.line(&format!("br label %{to}"));
        self.start(next);
    }

    fn value(&mut self, operation: &str) -> String {
        self.names += 1;
        self.line(&format!("%v{} = {operation}", self.names));
        format!("%v{}", self.names)
    }

    fn pick<'w>(&mut self, words: &[&'w str]) -> &'w str {
        words[self.rng.usize(..words.len())]
    }

    fn place(&mut self) -> &'static str {
        self.pick(&["%x0", "%x0", "%x1", "%x2", "@cell"])
    }

    fn variable(&mut self) -> String {
        let place = self.place();
        self.value(&format!("load i32, ptr {place}, align 4"))
    }

    fn operand(&mut self) -> String {
        if self.rng.u8(..4) == 0 { self.variable() } else { self.rng.i32(-1..8).to_string() }
    }

    fn weights(&mut self, count: usize) -> String {
        let weights: String =
            (0..count).map(|_| format!(", i32 {}", self.pick(&["0", "1", "7", "40", "2000"]))).collect();
        if self.has_weights { format!(", !prof !{{!\"branch_weights\"{weights}}}") } else { String::new() }
    }

    fn comparison(&mut self, variable: &str) -> String {
        let predicate = self.pick(&["eq", "eq", "ne", "ne", "ult", "sgt", "sle"]);
        let other = self.operand();
        self.value(&format!("icmp {predicate} i32 {variable}, {other}"))
    }

    /// Ends the block. `&&` and `||` may take more blocks.
    fn branch(&mut self, yes: &str, no: &str) {
        let variable = self.variable();
        let mut condition = self.comparison(&variable);
        let [second] = self.labels();
        let kind = self.rng.u8(..7);
        if kind < 2 {
            let opcode = self.pick(&["or", "and"]);
            for _ in 0..=kind {
                let other = self.comparison(&variable);
                condition = self.value(&format!("{opcode} i1 {condition}, {other}"));
            }
        }
        let targets = match kind {
            2 => [&second, no],
            3 => [yes, &second],
            _ => [yes, no],
        };
        let weights = self.weights(2);
        self.line(&format!("br i1 {condition}, label %{}, label %{}{weights}", targets[0], targets[1]));
        if targets != [yes, no] {
            self.start(&second);
            self.branch(yes, no);
        }
    }

    fn statement(&mut self, depth: u32) {
        match self.rng.u8(..if depth == 0 { 4 } else { 14 }) {
            0 => {
                let value = self.operand();
                self.line(&format!("call void @note(i32 {value})"));
            }
            1 => {
                let value = self.operand();
                let place = self.place();
                self.line(&format!("store i32 {value}, ptr {place}, align 4"));
            }
            2 | 3 => {
                let left = self.variable();
                let right = self.operand();
                let place = self.place();
                let opcode = self.pick(&["add", "sub", "and", "xor", "mul"]);
                let value = self.value(&format!("{opcode} i32 {left}, {right}"));
                self.line(&format!("store i32 {value}, ptr {place}, align 4"));
            }
            4..=9 => self.conditional(depth - 1),
            10 | 11 => self.switch(depth - 1),
            12 => self.repetition(depth - 1),
            _ => {
                self.statement(depth - 1);
                self.statement(depth - 1);
            }
        }
    }

    fn conditional(&mut self, depth: u32) {
        let [yes, no, done] = self.labels();
        self.branch(&yes, &no);
        self.start(&yes);
        if self.rng.u8(..8) == 0 {
            self.leave();
            self.start(&no);
        } else {
            self.statement(depth);
            self.jump(&done, &no);
        }
        if self.rng.bool() {
            self.statement(depth);
        }
        self.jump(&done, &done);
    }

    fn switch(&mut self, depth: u32) {
        let variable = self.variable();
        let other = self.operand();
        let value = match self.rng.u8(..8) {
            0 => self.value(&format!("and i32 {variable}, 3")),
            1 => self.value(&format!("call i32 @llvm.umin.i32(i32 {variable}, i32 3)")),
            2 => self.value(&format!("call i32 @llvm.scmp.i32.i32(i32 {variable}, i32 {other})")),
            _ => variable,
        };
        let numbers =
            self.pick(&["0 1 2 3", "0 1", "1 2 3", "-1 0 1", "1 2 4 8 32", "1 5 9 13", "2 6 3 7 0", "4 6"]);
        let arms: [String; 5] = self.labels();
        let [done] = self.labels();
        let is_shared = self.rng.u8(..3) == 0;
        let case = |(index, number)| {
            format!(
                " i32 {number}, label %{}",
                arms[if is_shared { 1 + self.rng.usize(..2) } else { 1 + index % 4 }]
            )
        };
        let cases: Vec<_> = numbers.split(' ').enumerate().map(case).collect();
        let weights = self.weights(1 + cases.len());
        self.line(&format!("switch i32 {value}, label %{} [{} ]{weights}", arms[0], cases.concat()));
        let only_chooses = self.rng.bool();
        let step = self.rng.usize(..3);
        for (index, arm) in arms.iter().enumerate() {
            self.start(arm);
            if only_chooses && (index > 0 || self.rng.bool()) {
                let constant = if step == 0 { self.rng.usize(..3) } else { index * step };
                self.line(&format!("store i32 {constant}, ptr %x2, align 4"));
            } else {
                self.statement(depth);
            }
            self.line(&format!("br label %{done}"));
        }
        self.start(&done);
    }

    fn repetition(&mut self, depth: u32) {
        let [before, header, body, latch, done] = self.labels();
        let trips = self.pick(&["0", "3", "%low", "%high"]);
        let weights = self.weights(2);
        self.jump(&before, &before);
        self.jump(&header, &header);
        let index = self.value(&format!("phi i32 [ 0, %{before} ], [ %{latch}.next, %{latch} ]"));
        let goes_on = self.value(&format!("icmp ult i32 {index}, {trips}"));
        self.line(&format!("br i1 {goes_on}, label %{body}, label %{done}{weights}"));
        self.start(&body);
        self.statement(depth);
        if self.rng.bool() {
            self.branch(&latch, &done);
            self.start(&latch);
        } else {
            self.jump(&latch, &latch);
        }
        self.line(&format!("%{latch}.next = add i32 {index}, 1"));
        self.jump(&header, &done);
    }

    fn leave(&mut self) {
        for place in ["%x0", "%x1", "%x2", "@cell"] {
            let value = self.value(&format!("load i32, ptr {place}, align 4"));
            self.line(&format!("call void @note(i32 {value})"));
        }
        let result = self.value("load i32, ptr @trace, align 4");
        self.line(&format!("ret i32 {result}"));
    }
}
