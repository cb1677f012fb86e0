; title: Cases that cannot happen
; passes: simplifycfg
; Two bits make only 0 to 3. So the case for 8 goes, and then the default.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()
declare void @use(i32)

define void @quadrant(i32 %x) {
entry:
  %low = and i32 %x, 3
  switch i32 %low, label %other [
    i32 0, label %even
    i32 1, label %odd
    i32 2, label %even
    i32 3, label %odd
    i32 8, label %eight
  ]

even:
  call void @left()
  br label %done

odd:
  call void @right()
  br label %done

eight:
  call void @use(i32 8)
  br label %done

other:
  call void @use(i32 -1)
  br label %done

done:
  ret void
}
