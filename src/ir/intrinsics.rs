//! LLVM gives an intrinsic its attributes whatever the declaration says.

use super::Traits;

const TRAPS: &str = "trap ubsantrap aarch64.break aarch64.hlt amdgcn.endpgm";
const NEVER_RETURN: &str = "eh.sjlj.longjmp nvvm.exit s390.tabort wasm.throw wasm.rethrow";
const PURE: &str = "abs smax smin umax umin bswap bitreverse ctpop ctlz cttz fshl fshr scmp ucmp \
    sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow \
    umul.with.overflow sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat smul.fix umul.fix \
    fma fmuladd sqrt powi pow sin cos log log10 log2 exp exp2 fabs copysign floor ceil trunc rint nearbyint \
    round roundeven canonicalize lround llround lrint llrint minnum maxnum minimum maximum fptoui.sat \
    fptosi.sat objectsize ptrmask strip.invariant.group";

/// Whether `intrinsic` (a name without `llvm.`) is `base` with any type suffixes.
pub fn is_overload(intrinsic: &str, base: &str) -> bool {
    intrinsic.strip_prefix(base).is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
}

pub fn traits(intrinsic: &str) -> Traits {
    let among = |bases: &str| bases.split(' ').any(|base| is_overload(intrinsic, base));
    if among(PURE) {
        Traits::SPECULATABLE | Traits::NO_MEMORY
    } else if among(TRAPS) {
        Traits::NO_RETURN | Traits::COLD
    } else if among(NEVER_RETURN) {
        Traits::NO_RETURN
    } else {
        Traits::empty()
    }
}
