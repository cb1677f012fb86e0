; passes: sccp
target triple = "x86_64-unknown-linux-gnu"

@table = constant [3 x { i8, i32 }] [{ i8, i32 } { i8 1, i32 10 }, { i8, i32 } { i8 2, i32 20 }, { i8, i32 } zeroinitializer]

declare void @use(...)

define void @load_from_constant() {
  %index = add i64 0, 1
  %field = getelementptr [3 x { i8, i32 }], ptr @table, i64 0, i64 %index, i32 1
  %value = load i32, ptr %field
  call void (...) @use(i32 %value)
  ret void
}

define void @fields(i1 %c, i32 %x) {
entry:
  %a = insertvalue { i32, i32 } { i32 1, i32 poison }, i32 %x, 1
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %pair = phi { i32, i32 } [ %a, %entry ], [ { i32 1, i32 2 }, %side ]
  %first = extractvalue { i32, i32 } %pair, 0
  %second = extractvalue { i32, i32 } %pair, 1
  call void (...) @use(i32 %first, i32 %second)
  ret void
}

define void @overflow(i8 range(i8 0, 100) %x) {
  %sum = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 100)
  %wraps = extractvalue { i8, i1 } %sum, 1
  call void (...) @use(i1 %wraps)
  ret void
}

define void @assumed(i32 %x) {
  %before = icmp ult i32 %x, 20
  call void (...) @use(i1 %before)
  %small = icmp ult i32 %x, 10
  call void @llvm.assume(i1 %small)
  %after = icmp ult i32 %x, 20
  call void (...) @use(i1 %after)
  ret void
}

define void @both_conditions(i32 %x, ptr %p) {
entry:
  %small = icmp ult i32 %x, 10
  %exists = icmp ne ptr %p, null
  %both = select i1 %small, i1 %exists, i1 false
  br i1 %both, label %yes, label %no
yes:
  %a = icmp ugt i32 %x, 50
  %b = icmp eq ptr %p, null
  call void (...) @use(i1 %a, i1 %b)
  ret void
no:
  %c = icmp ult i32 %x, 5
  call void (...) @use(i1 %c)
  ret void
}

define void @undef_meets_constant(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %value = phi i32 [ undef, %entry ], [ 3, %side ]
  call void (...) @use(i32 %value)
  ret void
}

define void @branch_on_undef() {
entry:
  br i1 undef, label %one, label %other
one:
  ret void
other:
  ret void
}

define void @known_indirect_branch() {
entry:
  %target = select i1 true, ptr blockaddress(@known_indirect_branch, %one), ptr null
  indirectbr ptr %target, [label %one, label %other]
one:
  ret void
other:
  call void (...) @use()
  ret void
}

define ptr @never_null(ptr nonnull %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  ret ptr %next
}

define void @remainder_by_one(i8 %x) {
  %rest = srem i8 %x, 1
  %is_positive = icmp sgt i8 %rest, 0
  call void (...) @use(i8 %rest, i1 %is_positive)
  ret void
}
