//! Putting a part into a struct, an array or a vector, and taking it out again.

use std::iter::successors;

use super::{Answer, FUEL, Operation, Query};
use crate::analysis::value::term::Term;
use crate::ir::Opcode;

/// How many insertions are read, from the last backwards. Unreachable code may make a circle of them.
const MAX_INSERTIONS: usize = 1024;

const PUT_THERE: &str = "it takes out what was put there";

impl Query {
    pub(super) fn aggregate<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        use Opcode::*;
        let model = operation.model?;
        match (operation.opcode, operation.operands) {
            (ExtractValue, &[whole]) => {
                let wanted = model.indices();
                let overlaps =
                    |insert: &Term<'a>| insert.indices().iter().zip(wanted).all(|(one, other)| one == other);
                let insert = insertions(whole, InsertValue)
                    .find(overlaps)
                    .filter(|insert| insert.indices() == wanted)?;
                insert.operand(1).because(PUT_THERE)
            }
            (InsertValue, &[whole, part]) => self.idle_insertion(whole, part).or_else(|| {
                let source = part.under(ExtractValue).filter(|_| part.indices() == model.indices())?;
                let fills_blank = whole.is_poison() || (self.is_undef(whole) && source.is_never_poison(None));
                (source == whole || fills_blank)
                    .then(|| source.because("it puts back what it took from there"))?
            }),
            (ExtractElement, &[vector, index]) => {
                beyond_lanes(model, vector, index).or_else(|| lane_of(vector, index)?.because(PUT_THERE))
            }
            (InsertElement, &[vector, part, index]) => {
                let is_there =
                    part.of(ExtractElement) == Some([vector, index]) || splat_source(vector) == Some(part);
                beyond_lanes(model, vector, index)
                    .or_else(|| self.idle_insertion(vector, part))
                    .or_else(|| is_there.then(|| vector.because("that lane holds the value already"))?)
            }
            (ShuffleVector, &[first, second, mask]) => shuffle(model, [first, second, mask]),
            _ => None,
        }
    }

    fn idle_insertion<'a>(self, whole: Term<'a>, part: Term<'a>) -> Answer<'a> {
        (part.is_poison() || (self.is_undef(part) && whole.is_never_poison(None)))
            .then(|| whole.because("what it inserts is undefined, and may as well be what was there"))?
    }
}

/// From the last to the first.
fn insertions(whole: Term<'_>, opcode: Opcode) -> impl Iterator<Item = Term<'_>> {
    let chain = successors(Some(whole), move |insert| insert.under(opcode));
    chain.filter(move |insert| insert.opcode() == Some(opcode)).take(MAX_INSERTIONS)
}

fn beyond_lanes<'a>(model: Term<'a>, vector: Term<'a>, index: Term<'a>) -> Answer<'a> {
    let lane = vector.folder().lane_index(vector.ty(), index.constant?)?;
    lane.is_none().then(|| model.poison().because("the vector has no such lane"))?
}

/// The value in every lane.
fn splat_source(vector: Term<'_>) -> Option<Term<'_>> {
    if let Some(constant) = vector.constant {
        return Some(vector.made(vector.folder().splat_lane(constant)?));
    }
    let insert = vector.module().splat_insertion(vector.function(), vector.value?)?;
    Some(vector.scope.term(vector.function().operand(insert, 1)))
}

fn lane_of<'a>(mut vector: Term<'a>, index: Term<'a>) -> Option<Term<'a>> {
    if let Some(lane) = splat_source(vector)
        .or(vector.of(Opcode::InsertElement).filter(|it: &[_; 3]| it[2] == index).map(|it| it[1]))
    {
        return Some(lane);
    }
    let mut lane = u64::try_from(index.int()?.unsigned()).ok()?;
    for _ in 0..MAX_INSERTIONS {
        if let Some(constant) = vector.constant {
            return Some(vector.made(vector.folder().element(constant, lane)?));
        }
        match vector.of(Opcode::InsertElement) {
            Some([_, part, at]) if at.int()?.unsigned() == lane.into() => return Some(part),
            Some([earlier, ..]) => vector = earlier,
            None => (vector, lane) = shuffled_from(vector.of(Opcode::ShuffleVector)?, lane)?,
        }
    }
    None
}

/// The vector and the lane of it that a shuffle puts in `lane`.
fn shuffled_from([first, second, mask]: [Term<'_>; 3], lane: u64) -> Option<(Term<'_>, u64)> {
    let length = first.folder().length(first.ty())?;
    let index = u64::try_from(mask.folder().element(mask.constant?, lane)?.splat_value()?).ok()?;
    Some(if index < length { (first, index) } else { (second, index - length) })
}

fn shuffle<'a>(model: Term<'a>, operands: [Term<'a>; 3]) -> Answer<'a> {
    let [first, second, mask] = operands;
    let folder = model.folder();
    if mask.is_undefined() {
        return model.poison().because("its mask takes no lane");
    }
    let is_splat = first.of(Opcode::ShuffleVector).is_some_and(|[_, _, inner]| inner.int().is_some());
    if is_splat && second.is_undefined() && first.ty() == model.ty() {
        return first.because("all lanes of its operand are alike");
    }
    let lanes = 0..folder.elements(mask.constant?)?.len() as u64;
    let constant_lane = |lane| {
        let (source, index) = shuffled_from(operands, lane)?;
        match source.of(Opcode::InsertElement) {
            Some([_, part, at]) => part.constant.filter(|_| at.is(index.into())).cloned(),
            None => folder.element(source.constant?, index),
        }
    };
    if let Some(constants) = lanes.clone().map(constant_lane).collect() {
        return model.made(folder.aggregate(model.ty(), constants)).because("it takes only constant lanes");
    }
    let origin = |lane| {
        let onwards =
            |&(source, index): &(Term<'a>, u64)| shuffled_from(source.of(Opcode::ShuffleVector)?, index);
        let (source, index) =
            successors(shuffled_from(operands, lane), onwards).take(FUEL as usize).last()?;
        (index == lane).then_some(source)
    };
    let source = origin(0)?;
    lanes
        .map(origin)
        .all(|it| it == Some(source))
        .then(|| source.because("every lane ends where it began"))?
}
