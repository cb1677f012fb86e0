//! Finds the identity that an operation is an instance of.

use std::cell::Cell;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::identities::IDENTITIES;
use super::pattern::{Identity, Node, Operator};
use super::{Answer, Found, Operation, Query, Rule};
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::ir::{Constant, Opcode, is_overload};

/// Of the largest identity.
const MAX_NODES: usize = 12;

const COMMUTATIVE_INTRINSICS: [&str; 4] =
    ["uadd.sat", "sadd.sat", "umul.with.overflow", "smul.with.overflow"];

/// The identities whose left side each opcode can be.
static BY_OPCODE: LazyLock<Vec<Vec<Identity>>> = LazyLock::new(|| {
    let mut lists: Vec<Vec<_>> = Opcode::ALL.iter().map(|_| Vec::new()).collect();
    for text in IDENTITIES.iter().copied().flatten() {
        let identity = Identity::parse(text);
        let opcodes = match &identity.nodes[identity.left] {
            Node::Applied { operator: Operator::Opcodes(opcodes), .. } => opcodes.as_slice(),
            Node::Applied { operator: Operator::Compare(_), .. } => &[Opcode::ICmp],
            Node::Applied { operator: Operator::Logical { .. }, .. } => &[Opcode::Select],
            _ => &[Opcode::Call],
        };
        for &opcode in opcodes {
            lists[opcode as usize].push(Identity::parse(text));
        }
    }
    lists
});

/// One attempt. Each method calls `then` once what it was given matches, and undoes its bindings if that fails.
struct Match<'a> {
    query: Query,
    nodes: &'static [Node],
    bound: [Cell<Option<Term<'a>>>; MAX_NODES],
}

impl Query {
    pub(super) fn identity<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        let mut attempt = Match::new(self);
        BY_OPCODE[operation.opcode as usize].iter().find_map(|identity| {
            attempt.nodes = &identity.nodes;
            let result = Cell::new(None);
            attempt.applied(identity.left, operation, &|| {
                result
                    .set(attempt.result(identity.right, operation).filter(|term| term.ty() == operation.ty));
                result.get().is_some()
            });
            Some(Found { term: result.get()?, rule: Rule::Identity(identity.text) })
        })
    }

    /// By an identity that says how its operands are ordered.
    pub(super) fn known_order(self, asked: Comparison<'_>) -> Answer<'_> {
        let mut attempt = Match::new(self);
        BY_OPCODE[Opcode::ICmp as usize].iter().find_map(|identity| {
            attempt.nodes = &identity.nodes;
            let Node::Applied { operator: Operator::Compare(order), operands, .. } =
                &identity.nodes[identity.left]
            else {
                return None;
            };
            let answer = asked.either_way().into_iter().find_map(|asked| {
                attempt
                    .all(operands, &[asked.left, asked.right], &|| asked.given(*order).is_some())
                    .then(|| asked.given(*order))?
            })?;
            Some(Found { term: asked.left.truth(answer), rule: Rule::Identity(identity.text) })
        })
    }
}

impl<'a> Match<'a> {
    fn new(query: Query) -> Self {
        Self { query, nodes: &[], bound: Default::default() }
    }

    fn all(&self, nodes: &[usize], terms: &[Term<'a>], then: &dyn Fn() -> bool) -> bool {
        match (nodes, terms) {
            ([], _) => then(),
            ([node, nodes @ ..], [term, terms @ ..]) => {
                self.one(*node, *term, &|| self.all(nodes, terms, then))
            }
            _ => false,
        }
    }

    fn one(&self, node: usize, term: Term<'a>, then: &dyn Fn() -> bool) -> bool {
        let is_literal = match self.nodes[node] {
            Node::Int(0) => term.is_zero() && !term.is_float(),
            Node::Int(number) => term.is(number),
            Node::Truth(truth) => term.is(truth.into()) && term.is_bool(),
            Node::Float(bits) => {
                term.is_constant() && term.filled().real().is_some_and(|real| real.is(f64::from_bits(bits)))
            }
            Node::Undef => self.query.is_undef(term),
            Node::Poison => term.is_poison(),
            Node::Named(_) | Node::Applied { .. } => return self.bind(node, term, then),
        };
        is_literal && then()
    }

    fn bind(&self, node: usize, term: Term<'a>, then: &dyn Fn() -> bool) -> bool {
        if let Some(earlier) = self.bound[node].get() {
            return earlier == term && then();
        }
        self.bound[node].set(Some(term));
        let matches = match (&self.nodes[node], term.opcode()) {
            (Node::Named(name), _) => is_of_kind(name, term) && then(),
            (Node::Applied { operator: Operator::Opcodes(opcodes), .. }, Some(opcode))
                if !opcodes.contains(&opcode) =>
            {
                false
            }
            (_, Some(opcode)) => {
                let operands: SmallVec<[_; 3]> = term.operands().take(3).collect();
                let operation = Operation {
                    opcode,
                    flags: term.flags(),
                    ty: term.ty(),
                    operands: &operands,
                    model: Some(term),
                };
                self.applied(node, operation, then)
            }
            _ => false,
        };
        self.bound[node].set(None);
        matches
    }

    /// The opcode is known to suit, if the node lists any.
    fn applied(&self, node: usize, operation: Operation<'_, 'a>, then: &dyn Fn() -> bool) -> bool {
        let Node::Applied { operator, flags, operands } = &self.nodes[node] else { return false };
        let terms = operation.operands;
        let either_way = |terms: &[Term<'a>]| {
            self.all(operands, terms, then)
                || (terms.len() > 1 && self.all(operands, &[terms[1], terms[0]], then))
        };
        match (operator, operation.model) {
            _ if !operation.flags.contains(*flags) => false,
            (Operator::Opcodes(_), _) if operation.opcode.is_commutative() => either_way(terms),
            (Operator::Opcodes(_), _) => self.all(operands, terms, then),
            (Operator::Compare(predicate), Some(model)) => {
                model.icmp().is_some_and(|test| test.predicate == *predicate)
                    && self.all(operands, terms, then)
            }
            (&Operator::Logical { is_and }, _) => {
                logical(operation, is_and).is_some_and(|terms| either_way(&terms))
            }
            (Operator::Intrinsic(base), Some(model))
                if model.intrinsic().is_some_and(|name| is_overload(name, base)) =>
            {
                if COMMUTATIVE_INTRINSICS.contains(base) {
                    either_way(terms)
                } else {
                    self.all(operands, terms, then)
                }
            }
            _ => false,
        }
    }

    fn result(&self, node: usize, operation: Operation<'_, 'a>) -> Option<Term<'a>> {
        let (any, ty) = (*operation.operands.first()?, operation.ty);
        let types = any.types();
        let int = |number| types.is_int(types.scalar(ty)).then(|| Constant::int(types, ty, number));
        Some(any.made(match self.nodes[node] {
            Node::Int(0) => Constant::zero(types, ty),
            Node::Int(number) => int(number)?,
            Node::Truth(truth) => int(truth.into())?,
            Node::Float(bits) => any.folder().of_f64(ty, f64::from_bits(bits))?,
            Node::Undef => Constant::undef(ty),
            Node::Poison => Constant::poison(ty),
            Node::Named(_) | Node::Applied { .. } => return self.bound[node].get(),
        }))
    }
}

fn is_of_kind(name: &str, term: Term<'_>) -> bool {
    if name.len() == 1 {
        return true;
    }
    match (name, term.filled().int()) {
        ("flag", _) => term.is_bool(),
        ("min", Some(int)) => int.is_signed_min(),
        ("mask", Some(int)) => !int.is_zero() && (int & int.next()).is_zero(),
        ("power", Some(int)) => int.is_power_of_two(),
        ("odd", Some(int)) => int.trailing_zeros() == 0,
        ("negative", Some(int)) => int.is_negative(),
        _ => false,
    }
}

fn logical<'a>(operation: Operation<'_, 'a>, is_and: bool) -> Option<[Term<'a>; 2]> {
    let pair = match (operation.opcode, operation.operands, is_and) {
        (Opcode::And, &[first, second], true) | (Opcode::Or, &[first, second], false) => [first, second],
        (Opcode::Select, &[first, second, no], true) if no.is_zero() => [first, second],
        (Opcode::Select, &[first, yes, second], false) if yes.is(1) => [first, second],
        _ => return None,
    };
    (pair[0].is_bool() && pair[0].ty() == operation.ty).then_some(pair)
}

#[test]
fn each_identity_ends_in_a_literal_or_a_part_of_its_left_side() {
    for identity in BY_OPCODE.iter().flatten() {
        let is_literal = !matches!(identity.nodes[identity.right], Node::Named(_) | Node::Applied { .. });
        assert!(is_literal || identity.right < identity.left, "{}", identity.text);
        assert!(identity.nodes.len() <= MAX_NODES, "{}", identity.text);
    }
}
