; Three million terms of Leibniz's series for pi.
define i32 @main() {
entry:
  br label %term
term:
  %odd = phi i32 [ 1, %entry ], [ %next, %term ]
  %four = phi double [ 4.0, %entry ], [ %flipped, %term ]
  %sum = phi double [ 0.0, %entry ], [ %pi, %term ]
  %divisor = sitofp i32 %odd to double
  %part = fdiv double %four, %divisor
  %pi = fadd double %sum, %part
  %flipped = fneg double %four
  %next = add i32 %odd, 2
  %again = icmp ult i32 %next, 6000000
  br i1 %again, label %term, label %done
done:
  %scaled = fmul double %pi, 1.0e5
  %digits = fptosi double %scaled to i32
  %wrong = icmp ne i32 %digits, 314159
  %status = zext i1 %wrong to i32
  ret i32 %status
}
