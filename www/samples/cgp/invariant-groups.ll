; title: Dropping invariant.group
; passes: require<profile-summary>,function(codegenprepare)
; The barrier and the metadata served devirtualisation, which is over.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @llvm.launder.invariant.group.p0(ptr)

define ptr @vtable(ptr %object) {
entry:
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %object)
  %table = load ptr, ptr %fresh, align 8, !invariant.group !0
  ret ptr %table
}

!0 = !{}
