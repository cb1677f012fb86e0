; passes: print<domtree>,print<loops>,print<memoryssa><no-ensure-optimized-uses>,print<domtree>
@table = constant [2 x i32] [i32 1, i32 2]
declare void @llvm.assume(i1)
declare void @peek() memory(read)
declare void @pure() memory(none)

define i32 @nest(ptr %p, i1 %c, i64 %i) {
  br i1 %c, label %outer, label %last
outer:
  call void @peek()
  call void @pure()
  call void @llvm.assume(i1 %c)
  br label %"inner one"
"inner one":
  store i32 1, ptr %p, align 4
  br i1 %c, label %"inner one", label %second
second:
  %ordered = load volatile i32, ptr %p, align 4
  br i1 %c, label %second, label %1
1:
  br i1 %c, label %outer, label %last
dead:
  store i32 2, ptr %p, align 4
  br label %last
last:
  %slot = getelementptr i32, ptr @table, i64 %i
  %fixed = load i32, ptr %slot, align 4
  %free = load i32, ptr %p, align 4
  br i1 %c, label %last, label %end
end:
  ret i32 %free
}
