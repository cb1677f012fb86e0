source_filename = "input.c"
target triple = "x86_64-unknown-linux-gnu"

%struct.Item = type { i32, i32 }

declare void @fail() noreturn
declare void @note(i32)

define i32 @total(ptr %items, i32 %count) {
entry:
  %sum = alloca i32
  store i32 0, ptr %sum
  %given = icmp ne ptr %items, null
  br i1 %given, label %head, label %die, !prof !0

die:
  call void @fail()
  unreachable

head:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %more = icmp slt i32 %i, %count
  br i1 %more, label %body, label %done

body:
  %field = getelementptr inbounds %struct.Item, ptr %items, i32 %i, i32 1
  %price = load i32, ptr %field
  switch i32 %price, label %step [ i32 7, label %rare ], !prof !1

rare:
  call void @note(i32 %i)
  br label %step

step:
  %old = load i32, ptr %sum
  %new = add i32 %old, %price
  store i32 %new, ptr %sum
  %next = add nsw i32 %i, 1
  br label %head

done:
  %result = load i32, ptr %sum
  ret i32 %result
}

define i32 @twice(i32 %x) {
entry:
  %y = mul i32 %x, 2
  ret i32 %y
}

!0 = !{!"branch_weights", i32 1000, i32 1}
!1 = !{!"branch_weights", i32 99, i32 1}
