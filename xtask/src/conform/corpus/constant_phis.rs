//! Generates functions for `spec-phis`, which seldom finds anything to do in compiled code.
//!
//! Each is a row of stages. A stage forks, joins with phis of constants, and computes on those.

use fastrand::Rng;

const FUNCTIONS: usize = 100;
const OPERATORS: [&str; 10] = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "sdiv"];
/// The cost of a constant on x86-64 changes around these powers of two.
const EXPONENTS: [u32; 7] = [0, 3, 8, 15, 31, 32, 48];

/// In LLVM 12's syntax.
pub fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = String::from("target triple = \"x86_64-unknown-linux-gnu\"\n");
    for number in 0..FUNCTIONS {
        let bits = [16, 32, 32, 64, 64][rng.usize(..5)];
        let values = vec!["%x".into(), "%y".into()];
        text += &Generator { rng: rng.fork(), bits, values, lines: Vec::new() }.function(number);
    }
    text
}

struct Generator {
    rng: Rng,
    bits: u32,
    /// What dominates the next line, oldest first.
    values: Vec<String>,
    lines: Vec<String>,
}

impl Generator {
    fn function(mut self, number: usize) -> String {
        let ty = format!("i{}", self.bits);
        self.lines.push(format!("\ndefine {ty} @f{number}({ty} %x, {ty} %y, {ty}* %memory) {{\nstage0:"));
        for stage in 0..self.rng.usize(1..=2) {
            self.stage(stage);
        }
        self.lines.push(format!("  ret {ty} {}\n}}\n", self.newest()));
        self.lines.join("\n")
    }

    fn stage(&mut self, stage: usize) {
        let join = format!("join{stage}");
        let mut edges = self.fork(stage, &join);
        let is_loop = self.rng.u8(..5) == 0;
        if is_loop {
            edges.push(join.clone());
        }

        self.lines.push(format!("{join}:"));
        let phis: Vec<_> = (0..self.rng.usize(1..=3)).map(|_| self.phi(&edges)).collect();
        for phi in &phis {
            for _ in 0..[1, 1, 1, 2][self.rng.usize(..4)] {
                self.use_phi(phi);
            }
        }

        let next = format!("stage{}", stage + 1);
        if is_loop {
            let again = self.define(format!("icmp slt i{} {}, %y", self.bits, self.newest()));
            self.lines.push(format!("  br i1 {again}, label %{join}, label %{next}"));
        } else {
            self.lines.push(format!("  br label %{next}"));
        }
        self.lines.push(format!("{next}:"));
    }

    /// Returns the source of each edge into `join`. Those that come straight from the switch are critical.
    fn fork(&mut self, stage: usize, join: &str) -> Vec<String> {
        let mut sources = Vec::new();
        let mut arms = Vec::new();
        let mut switch = format!("  switch i{} {},", self.bits, self.newest());
        for way in 0..self.rng.usize(2..=4) {
            let arm = format!("arm{stage}.{way}");
            let is_direct = way > 0 && self.rng.bool();
            let target = if is_direct { join } else { &arm };
            switch += &match way {
                0 => format!(" label %{target} ["),
                _ => format!(" i{} {way}, label %{target}", self.bits),
            };
            if is_direct {
                sources.push(format!("stage{stage}"));
            } else {
                arms.push(format!("{arm}:\n  br label %{join}"));
                sources.push(arm);
            }
        }
        self.lines.push(switch + " ]");
        self.lines.extend(arms);
        sources
    }

    /// No two blocks give the same value, because LLVM 12 can crash on a phi that has only one.
    fn phi(&mut self, edges: &[String]) -> String {
        let mut incoming: Vec<(&String, String)> = Vec::new();
        for block in edges {
            let value = match incoming.iter().find(|(earlier, _)| *earlier == block) {
                Some((_, value)) => value.clone(),
                None => loop {
                    let value = if self.rng.u8(..8) == 0 { "%x".into() } else { self.constant() };
                    if incoming.iter().all(|(_, earlier)| *earlier != value) {
                        break value;
                    }
                },
            };
            incoming.push((block, value));
        }
        let entries: Vec<_> =
            incoming.iter().map(|(block, value)| format!("[ {value}, %{block} ]")).collect();
        self.define(format!("phi i{} {}", self.bits, entries.join(", ")))
    }

    fn constant(&mut self) -> String {
        let power = 1i64 << EXPONENTS[self.rng.usize(..EXPONENTS.len())];
        let value = [power, power - 1, -power][self.rng.usize(..3)];
        let unused_bits = 64 - self.bits;
        (value << unused_bits >> unused_bits).to_string()
    }

    /// The other operand may be something that would have to be copied along with the user, or cannot be.
    fn use_phi(&mut self, phi: &str) {
        let ty = format!("i{}", self.bits);
        let other = match self.rng.u8(..10) {
            0 => self.define(format!("load {ty}, {ty}* %memory")),
            1 => self.define(format!("or {ty} %x, %y")),
            2..5 => self.newest(),
            _ => self.values[self.rng.usize(..self.values.len())].clone(),
        };
        let operator =
            if self.rng.u8(..4) == 0 { "add" } else { OPERATORS[self.rng.usize(..OPERATORS.len())] };
        let mut operands = [phi, &other];
        self.rng.shuffle(&mut operands);
        let result = self.define(format!("{operator} {ty} {}", operands.join(", ")));
        self.values.push(result);
    }

    fn define(&mut self, instruction: String) -> String {
        let name = format!("%v{}", self.lines.len());
        self.lines.push(format!("  {name} = {instruction}"));
        name
    }

    fn newest(&self) -> String {
        self.values[self.values.len() - 1].clone()
    }
}
