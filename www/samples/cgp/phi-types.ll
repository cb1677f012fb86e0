; title: Changing the type of a phi
; passes: require<profile-summary>,function(codegenprepare)
; The integer in %bits is a float all along. As a float it need not visit an integer register.
target triple = "x86_64-unknown-linux-gnu"

define float @scale(i1 %is_set, ptr %setting, float %x) {
entry:
  br i1 %is_set, label %read, label %done

read:
  %stored = load i32, ptr %setting, align 4
  br label %done

done:
  %bits = phi i32 [ %stored, %read ], [ 1065353216, %entry ]
  %factor = bitcast i32 %bits to float
  %scaled = fmul float %x, %factor
  ret float %scaled
}
