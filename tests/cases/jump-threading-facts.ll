; passes: jump-threading
; Each function has a first test that says something of a value, and a second one that this decides on one edge.
; Those whose names end in _open must stay as they are.
declare void @side()
declare void @yes()
declare i32 @llvm.ctpop.i32(i32)
declare i32 @llvm.umin.i32(i32, i32)
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
declare void @llvm.assume(i1)

define void @offset(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, -10
  %first = icmp ult i32 %sum, 5
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp sgt i32 %x, 9
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @offset_open(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, -10
  %first = icmp ult i32 %sum, 5
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp sgt i32 %x, 10
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @both(i32 %x, i32 %y) {
entry:
  %a = icmp sgt i32 %x, 0
  %b = icmp slt i32 %x, 8
  %first = select i1 %a, i1 %b, i1 false
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i32 %x, 9
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @either_open(i32 %x, i32 %y) {
entry:
  %a = icmp sgt i32 %x, 0
  %b = icmp slt i32 %y, 8
  %first = or i1 %a, %b
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp eq i32 %x, 0
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @negation(i32 %x, i32 %y) {
entry:
  %a = icmp ugt i32 %x, 3
  %first = xor i1 %a, true
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp eq i32 %x, 7
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @mask(i32 %x, i32 %y) {
entry:
  %high = and i32 %x, -256
  %first = icmp eq i32 %high, 512
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i32 %x, 768
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @remainder(i32 %x, i32 %y) {
entry:
  %rest = urem i32 %x, %y
  %first = icmp ugt i32 %rest, 5
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i32 %x, 6
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @shift(i32 %x, i32 %y) {
entry:
  %high = ashr i32 %x, 4
  %first = icmp slt i32 %high, 2
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp slt i32 %x, 32
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @population(i32 %x, i32 %y) {
entry:
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %first = icmp ugt i32 %ones, 3
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i32 %x, 15
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @low_bit(i32 %x, i32 %y) {
entry:
  %first = trunc i32 %x to i1
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp eq i32 %x, 0
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @overflow(i32 %x, i32 %y) {
entry:
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 16)
  %first = extractvalue { i32, i1 } %pair, 1
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp slt i32 %x, 0
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @difference(i32 %x, i32 %y) {
entry:
  %gap = sub i32 %x, %y
  %first = icmp eq i32 %x, %y
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp eq i32 %gap, 0
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @bound_with_a_range(i32 %x, i32 %y) {
entry:
  %limit = call i32 @llvm.umin.i32(i32 %y, i32 100)
  %first = icmp ult i32 %x, %limit
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i32 %x, 100
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @extension(i32 %x, i32 %y) {
entry:
  %wide = zext i32 %x to i64
  %first = icmp ult i32 %x, 10
  br i1 %first, label %side, label %join
side:
  call void @side()
  br label %join
join:
  %second = icmp ult i64 %wide, 20
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @assumed(i32 %x, i32 %y) {
entry:
  %first = icmp eq i32 %y, 0
  br i1 %first, label %side, label %join
side:
  %fact = icmp sgt i32 %x, 5
  call void @llvm.assume(i1 %fact)
  br label %join
join:
  %second = icmp sgt i32 %x, 0
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @accessed(ptr %p, i1 %first) {
entry:
  call void @side()
  br i1 %first, label %side, label %join
side:
  store i32 0, ptr %p, align 4
  br label %join
join:
  %second = icmp eq ptr %p, null
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}

define void @bundle_open(ptr %p, i1 %first) {
entry:
  call void @side()
  br i1 %first, label %side, label %join
side:
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  br label %join
join:
  %second = icmp eq ptr %p, null
  br i1 %second, label %yes, label %no
yes:
  call void @yes()
  ret void
no:
  ret void
}
