; passes: jump-threading
; In each function a store of 0 reaches the tested load, unless what comes between may write the same memory.
; Those whose names end in _open must keep their load.
target triple = "x86_64-unknown-linux-gnu"

@g = global i32 0
@h = global i32 0
@pair = global [2 x i32] zeroinitializer
declare void @yes()
declare void @unknown()
declare void @keep(ptr)
declare void @fill(ptr captures(none)) memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @globals(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  store i32 1, ptr @h, align 4
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @parameters_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr %p, align 4
  store i32 1, ptr %q, align 4
  %value = load i32, ptr %p, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @noalias(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr %own, align 4
  store i32 1, ptr %q, align 4
  %value = load i32, ptr %own, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @fields(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = getelementptr i8, ptr %p, i64 4
  br label %test
test:
  store i32 0, ptr %p, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr %p, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @overlap_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = getelementptr i8, ptr %p, i64 2
  br label %test
test:
  store i32 0, ptr %p, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr %p, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @constant_offset(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @pair, align 4
  store i32 1, ptr getelementptr (i8, ptr @pair, i64 4), align 4
  %value = load i32, ptr @pair, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @stride(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = getelementptr [2 x i32], ptr %p, i64 %i, i64 1
  br label %test
test:
  store i32 0, ptr %p, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr %p, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @index_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = getelementptr i32, ptr %p, i64 %i
  br label %test
test:
  store i32 0, ptr %p, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr %p, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @neighbours(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %j = add i64 %i, 1
  %e = getelementptr i32, ptr %p, i64 %i
  %f = getelementptr i32, ptr %p, i64 %j
  br label %test
test:
  store i32 0, ptr %e, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr %e, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @too_small(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  store i64 1, ptr %p, align 8
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @either_global(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = select i1 %c, ptr @h, ptr @pair
  br label %test
test:
  store i32 0, ptr @g, align 4
  store i32 1, ptr %f, align 4
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @private_slot(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %slot = alloca i32, align 4
  call void @fill(ptr %slot)
  br label %test
test:
  store i32 0, ptr %slot, align 4
  call void @unknown()
  %value = load i32, ptr %slot, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @escaped_slot_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %slot = alloca i32, align 4
  call void @keep(ptr %slot)
  br label %test
test:
  store i32 0, ptr %slot, align 4
  call void @unknown()
  %value = load i32, ptr %slot, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @other_argument(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  call void @fill(ptr @h)
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @same_argument_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  call void @fill(ptr @g)
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @filled(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %f = getelementptr i8, ptr %p, i64 4
  br label %test
test:
  store i32 0, ptr %f, align 4
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %value = load i32, ptr %f, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @types(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr %p, align 4, !tbaa !4
  store i32 1, ptr %q, align 4, !tbaa !5
  %value = load i32, ptr %p, align 4, !tbaa !4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @char_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr %p, align 4, !tbaa !4
  store i32 1, ptr %q, align 4, !tbaa !6
  %value = load i32, ptr %p, align 4, !tbaa !4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @scopes(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr %p, align 4, !alias.scope !9
  store i32 1, ptr %q, align 4, !noalias !9
  %value = load i32, ptr %p, align 4, !alias.scope !9
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @ordered_store_to_a_global(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  store atomic i32 1, ptr @h release, align 4
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

define void @ordering_open(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  br label %test
test:
  store i32 0, ptr @g, align 4
  store atomic i32 1, ptr %own release, align 4
  %value = load i32, ptr @g, align 4
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  br i1 %c, label %test, label %done
done:
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"enum", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
