; passes: require<profile-summary>,function(codegenprepare)
; A shift of a constant folds on both arms of the select. Only a scalar compare follows a subtraction's order.
target triple = "x86_64-unknown-linux-gnu"

define <2 x i32> @both_arms_fold(i1 %c) {
  %amount = select i1 %c, <2 x i32> splat (i32 1), <2 x i32> splat (i32 3)
  %shifted = lshr <2 x i32> splat (i32 64), %amount
  ret <2 x i32> %shifted
}

define <2 x i32> @the_select_folds_too() {
  %amount = select i1 false, <2 x i32> splat (i32 1), <2 x i32> splat (i32 3)
  %shifted = lshr <2 x i32> splat (i32 64), %amount
  ret <2 x i32> %shifted
}

define <2 x i32> @vector_compare(<2 x i32> %a, <2 x i32> %b, ptr %out) {
  %less = icmp ult <2 x i32> %a, %b
  store <2 x i1> %less, ptr %out, align 1
  %difference = sub <2 x i32> %b, %a
  ret <2 x i32> %difference
}
