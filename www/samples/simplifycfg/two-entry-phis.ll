; title: Branch or select?
; passes: simplifycfg
; Of three ifs, the first becomes a select. The second is too predictable, and the third may divide by zero.
target triple = "x86_64-unknown-linux-gnu"

define i32 @three_ifs(i32 %x, i32 %y) {
entry:
  %is_odd = trunc i32 %x to i1
  br i1 %is_odd, label %odd, label %even, !prof !0

odd:
  %tripled = mul i32 %x, 3
  %plus = add i32 %tripled, 1
  br label %stepped

even:
  %half = lshr i32 %x, 1
  br label %stepped

stepped:
  %next = phi i32 [ %plus, %odd ], [ %half, %even ]
  %is_huge = icmp ugt i32 %next, 1000000
  br i1 %is_huge, label %huge, label %capped, !prof !1

huge:
  %rest = sub i32 %next, 1000000
  br label %capped

capped:
  %small = phi i32 [ %rest, %huge ], [ %next, %stepped ]
  %can_divide = icmp ne i32 %y, 0
  br i1 %can_divide, label %divide, label %done

divide:
  %quotient = udiv i32 %small, %y
  br label %done

done:
  %result = phi i32 [ %quotient, %divide ], [ 0, %capped ]
  ret i32 %result
}

!0 = !{!"branch_weights", i32 40, i32 60}
!1 = !{!"branch_weights", i32 1, i32 999}
