; title: Critical edges
; passes: break-crit-edges
; v < lo ? lo : v > hi ? hi : v
; Every edge into %out needs its own copy for the phi, and two have nowhere to put one.
define i32 @clamp(i32 %v, i32 %lo, i32 %hi) {
top:
  %under = icmp slt i32 %v, %lo
  br i1 %under, label %out, label %mid

mid:
  %fits = icmp sle i32 %v, %hi
  br i1 %fits, label %keep, label %out

keep:
  br label %out

out:
  %r = phi i32 [ %lo, %top ], [ %hi, %mid ], [ %v, %keep ]
  ret i32 %r
}
