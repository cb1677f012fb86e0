; title: One operand of an xor is known
; passes: jump-threading
; From %entry nothing is inverted, so a copy of %join can branch on %is_odd alone.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @is_inverted()
declare void @use()

define void @filter(i1 %has_mode, i1 %is_odd) {
entry:
  br i1 %has_mode, label %mode, label %join

mode:
  %setting = call i1 @is_inverted()
  br label %join

join:
  %invert = phi i1 [ false, %entry ], [ %setting, %mode ]
  %wanted = xor i1 %invert, %is_odd
  br i1 %wanted, label %keep, label %done

keep:
  call void @use()
  br label %done

done:
  ret void
}
