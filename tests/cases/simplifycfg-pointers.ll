; passes: simplifycfg
target triple = "x86_64-unknown-linux-gnu"

@own = thread_local global i32 0, align 4
@shared = global i32 0, align 4

define i32 @a_thread_variable_is_always_there(i1 %is_set) {
entry:
  br i1 %is_set, label %local, label %common
local:
  %address = call ptr @llvm.threadlocal.address.p0(ptr @own)
  %mine = load i32, ptr %address, align 4
  br label %done
common:
  %ours = load i32, ptr @shared, align 4
  br label %done
done:
  %value = phi i32 [ %mine, %local ], [ %ours, %common ]
  ret i32 %value
}

define i32 @a_masked_address_may_not_be(i1 %is_set, i64 %mask) {
entry:
  %address = call ptr @llvm.ptrmask.p0.i64(ptr @shared, i64 %mask)
  br i1 %is_set, label %read, label %done
read:
  %masked = load i32, ptr %address, align 4
  br label %done
done:
  %value = phi i32 [ %masked, %read ], [ 0, %entry ]
  ret i32 %value
}

define void @null_in_the_usual_space() {
  call addrspace(0) void null()
  ret void
}

define void @code_may_lie_at_null_elsewhere() {
  call addrspace(3) void null()
  ret void
}

define void @but_never_at_poison() {
  call addrspace(3) void poison()
  ret void
}
