//! The notation of the identities.
//!
//! | written | stands for |
//! | --- | --- |
//! | `x`, `y` and other letters | any value, the same each time |
//! | `0`, `-1`, `true`, `1.0`, `undef`, `poison` | that constant |
//! | `min`, `mask`, `power`, `odd`, `negative` | a constant: the sign bit, low ones, one bit, and so on |
//! | `flag` | any `i1` |
//! | `x + y`, `x shl nuw y` | an instruction with at least those flags; `/`, `%` and `>>` are of either sign |
//! | `-x`, `~x`, `x && y`, `c ? x : y` | what they do in C |
//! | `zext(x)`, `abs(x)` | a cast, or an intrinsic with those first arguments |
//!
//! There is no precedence: an operand that has operators of its own is in brackets.

use std::iter::Peekable;
use std::vec::IntoIter;

use crate::ir::{Flag, Opcode, Predicate};

#[derive(Clone, Debug, PartialEq)]
pub enum Operator {
    /// Any of these.
    Opcodes(Vec<Opcode>),
    Compare(Predicate),
    Logical {
        is_and: bool,
    },
    Intrinsic(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A variable, or a name for a kind of value.
    Named(&'static str),
    Int(i128),
    Truth(bool),
    Float(u64),
    Undef,
    Poison,
    /// The operands are indices of other nodes.
    Applied {
        operator: Operator,
        flags: Flag,
        operands: Vec<usize>,
    },
}

pub struct Identity {
    pub text: &'static str,
    /// Parts that are written alike are one node, and so match one value.
    pub nodes: Vec<Node>,
    pub left: usize,
    pub right: usize,
}

struct Reader {
    tokens: Peekable<IntoIter<&'static str>>,
    nodes: Vec<Node>,
}

impl Identity {
    /// `text` is from the table, which a test reads whole.
    pub fn parse(text: &'static str) -> Self {
        let mut reader = Reader { tokens: tokens(text).into_iter().peekable(), nodes: Vec::new() };
        let left = reader.expression();
        reader.expect("=");
        let right = reader.expression();
        Self { text, nodes: reader.nodes, left, right }
    }
}

fn tokens(text: &'static str) -> Vec<&'static str> {
    let mut tokens = Vec::new();
    for mut word in text.split(' ') {
        while !word.is_empty() {
            let negates = word.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            let end =
                if negates { 1 } else { word.find(['(', ')', ',', '~']).map_or(word.len(), |at| at.max(1)) };
            tokens.push(&word[..end]);
            word = &word[end..];
        }
    }
    tokens
}

fn infix(word: &str) -> Option<Operator> {
    use Opcode::*;
    Some(Operator::Opcodes(match word {
        "+" => vec![Add],
        "-" => vec![Sub],
        "*" => vec![Mul],
        "/" => vec![UDiv, SDiv],
        "%" => vec![URem, SRem],
        "<<" => vec![Shl],
        ">>" => vec![LShr, AShr],
        "&" => vec![And],
        "|" => vec![Or],
        "^" => vec![Xor],
        "&&" | "||" => return Some(Operator::Logical { is_and: word == "&&" }),
        "==" => return Some(Operator::Compare(Predicate::Eq)),
        "!=" => return Some(Operator::Compare(Predicate::Ne)),
        _ => match Opcode::from_keyword(word) {
            Some(opcode) => vec![opcode],
            None => return Predicate::from_keyword(word).map(Operator::Compare),
        },
    }))
}

impl Reader {
    fn eat(&mut self, token: &str) -> bool {
        self.tokens.next_if(|&next| next == token).is_some()
    }

    fn expect(&mut self, token: &str) {
        assert!(self.eat(token), "an identity lacks '{token}'");
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn apply(&mut self, opcode: Opcode, operands: Vec<usize>) -> usize {
        self.add(Node::Applied { operator: Operator::Opcodes(vec![opcode]), flags: Flag::empty(), operands })
    }

    fn expression(&mut self) -> usize {
        let first = self.operand();
        if self.eat("?") {
            let yes = self.operand();
            self.expect(":");
            let no = self.operand();
            return self.apply(Opcode::Select, vec![first, yes, no]);
        }
        let Some(operator) = self.tokens.peek().and_then(|word| infix(word)) else { return first };
        self.tokens.next();
        let mut flags = Flag::empty();
        while let Some(flag) = self.tokens.peek().and_then(|word| Flag::from_word(word)) {
            flags |= flag;
            self.tokens.next();
        }
        let operands = vec![first, self.operand()];
        self.add(Node::Applied { operator, flags, operands })
    }

    fn operand(&mut self) -> usize {
        let node = match self.tokens.next().expect("an identity lacks an operand") {
            "(" => {
                let inner = self.expression();
                self.expect(")");
                return inner;
            }
            "~" => {
                let operands = vec![self.operand(), self.add(Node::Int(-1))];
                return self.apply(Opcode::Xor, operands);
            }
            "-" => {
                let operands = vec![self.add(Node::Int(0)), self.operand()];
                return self.apply(Opcode::Sub, operands);
            }
            name if self.eat("(") => {
                let mut operands = vec![self.expression()];
                while self.eat(",") {
                    operands.push(self.expression());
                }
                self.expect(")");
                let operator = Opcode::from_keyword(name)
                    .map_or(Operator::Intrinsic(name), |it| Operator::Opcodes(vec![it]));
                Node::Applied { operator, flags: Flag::empty(), operands }
            }
            "undef" => Node::Undef,
            "poison" => Node::Poison,
            word => match (word.parse(), word.parse(), word.parse::<f64>()) {
                (Ok(int), ..) => Node::Int(int),
                (_, Ok(truth), _) => Node::Truth(truth),
                (.., Ok(float)) => Node::Float(float.to_bits()),
                _ => Node::Named(word),
            },
        };
        self.add(node)
    }
}
