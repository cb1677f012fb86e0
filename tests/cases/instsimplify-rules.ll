; passes: instsimplify
target triple = "x86_64-unknown-linux-gnu"

@text = constant [4 x i8] c"abc\00"
@other = global i32 0

declare void @use(...)
declare double @sqrt(double)

define void @stated_ranges(i8 range(i8 0, 4) %small, i8 range(i8 10, 20) %large) {
  %less = icmp ult i8 %small, %large
  %greater = icmp ugt i8 %small, %large
  call void (...) @use(i1 %less, i1 %greater)
  ret void
}

define void @conditions(i32 %x, i32 %y) {
  %below_4 = icmp ult i32 %x, 4
  %below_9 = icmp ult i32 %x, 9
  %above_20 = icmp ugt i32 %x, 20
  %narrower = and i1 %below_4, %below_9
  %wider = or i1 %below_4, %below_9
  %never = and i1 %below_4, %above_20
  %has_room = icmp ult i32 %x, %y
  %is_empty = icmp eq i32 %y, 0
  %neither = and i1 %has_room, %is_empty
  call void (...) @use(i1 %narrower, i1 %wider, i1 %never, i1 %neither)
  ret void
}

define void @selects(i32 %x, i32 %y) {
  %is_zero = icmp eq i32 %x, 0
  %sum = add i32 %x, %y
  %same = select i1 %is_zero, i32 %y, i32 %sum
  %is_less = icmp slt i32 %x, %y
  %least = call i32 @llvm.smin.i32(i32 %x, i32 %y)
  %also_least = select i1 %is_less, i32 %x, i32 %least
  call void (...) @use(i32 %same, i32 %also_least)
  ret void
}

define void @pointers(ptr %p) {
  %slot = alloca i32
  %spare = alloca i32
  %is_null = icmp eq ptr %slot, null
  %are_one = icmp eq ptr %slot, %spare
  %ahead = getelementptr inbounds i8, ptr %p, i64 12
  %end = ptrtoint ptr %ahead to i64
  %start = ptrtoint ptr %p to i64
  %distance = sub i64 %end, %start
  call void (...) @use(i1 %is_null, i1 %are_one, i64 %distance)
  ret void
}

define void @constants() {
  %letters = load i16, ptr getelementptr (i8, ptr @text, i64 1)
  %variable = load i32, ptr @other, align 4
  %root = call double @sqrt(double 2.250000e+00)
  %swapped = call i32 @llvm.bswap.i32(i32 1)
  %lanes = add <2 x i8> <i8 1, i8 poison>, <i8 2, i8 3>
  %whole = fptosi double -2.5 to i32
  call void (...) @use(i16 %letters, i32 %variable, double %root, i32 %swapped, <2 x i8> %lanes, i32 %whole)
  ret void
}

define void @floats(double %x) {
  %kept = fadd double %x, 0.000000e+00
  %plain = fadd double %x, -0.0
  %loose = fadd nsz double %x, 0.0
  %size = call double @llvm.fabs.f64(double %x)
  %is_negative = fcmp olt double %size, 0.0
  call void (...) @use(double %kept, double %plain, double %loose, i1 %is_negative)
  ret void
}

define void @through_phi(i1 %c, i32 %x) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %small = phi i32 [ 1, %entry ], [ 2, %side ]
  %is_zero = icmp eq i32 %small, 0
  %pair = insertvalue { i32, i1 } poison, i32 %x, 0
  %first = extractvalue { i32, i1 } %pair, 0
  call void (...) @use(i1 %is_zero, i32 %first)
  ret void
}
