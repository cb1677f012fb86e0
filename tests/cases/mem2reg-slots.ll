; passes: mem2reg

define void @obstacles(ptr %p) {
entry:
  %escapes = alloca i32, align 4
  %volatile = alloca i32, align 4
  %punned = alloca i32, align 4
  %pair = alloca [2 x i32], align 4
  %unused = alloca i32, align 4
  store ptr %escapes, ptr %p, align 8
  store volatile i32 1, ptr %volatile, align 4
  store float 1.000000e+00, ptr %punned, align 4
  %second = getelementptr [2 x i32], ptr %pair, i64 0, i64 1
  br label %late

late:
  %dynamic = alloca i32, align 4
  ret void
}

define i32 @address_in_a_slot_and_markers(i32 %a, ptr %p) {
  %x = alloca i32, align 4
  %pointer = alloca ptr, align 8
  call void @llvm.lifetime.start.p0(ptr %x)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p), "align"(ptr %x, i64 4) ]
  store ptr %x, ptr %pointer, align 8
  %address = load ptr, ptr %pointer, align 8
  store i32 %a, ptr %address, align 4
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

; Only a value that is not poison may stand for an unset slot.
define i32 @one_store(i1 %c, i32 %any, i32 noundef %sound) {
entry:
  %x = alloca i32, align 4
  %y = alloca i32, align 4
  br i1 %c, label %set, label %join

set:
  store i32 %any, ptr %x, align 4
  store i32 %sound, ptr %y, align 4
  br label %join

join:
  %u = load i32, ptr %x, align 4
  %v = load i32, ptr %y, align 4
  %sum = add i32 %u, %v
  ret i32 %sum
}

define void @one_block_in_a_loop() {
entry:
  %x = alloca i32, align 4
  br label %loop

loop:
  %old = load i32, ptr %x, align 4
  store i32 1, ptr %x, align 4
  %new = add i32 %old, 1
  store i32 %new, ptr %x, align 4
  br label %loop
}

define float @repeated_and_unreachable_edges(i32 %n) #0 {
entry:
  %x = alloca float, align 4
  store float 1.000000e+00, ptr %x, align 4
  switch i32 %n, label %join [
    i32 0, label %set
    i32 1, label %join
  ]

set:
  store float 2.000000e+00, ptr %x, align 4
  br label %join

dead:
  store float 3.000000e+00, ptr %x, align 4
  br label %join

join:
  %v = load float, ptr %x, align 4
  ret float %v
}

define void @promises(ptr %any, ptr nonnull %known, ptr %out) {
  %x = alloca ptr, align 8
  %unset = alloca ptr, align 8
  store ptr %any, ptr %x, align 8
  %first = load ptr, ptr %x, align 8, !nonnull !0, !noundef !0
  store ptr %known, ptr %x, align 8
  %second = load ptr, ptr %x, align 8, !nonnull !0, !noundef !0
  %third = load ptr, ptr %unset, align 8, !noundef !0
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.assume(i1)

attributes #0 = { "no-signed-zeros-fp-math"="true" }

!0 = !{}
