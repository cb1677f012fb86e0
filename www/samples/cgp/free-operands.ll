; title: A repeated shift amount moves into the loop
; passes: require<profile-summary>,function(codegenprepare)
; SSE2 shifts all lanes by one amount in one instruction, and each lane by its own in a dozen. Only with the
; shuffle in the loop does instruction selection see which case this is.
target triple = "x86_64-unknown-linux-gnu"

define void @shift_all(ptr %data, i64 %count, i32 %amount) {
entry:
  %lane = insertelement <4 x i32> poison, i32 %amount, i64 0
  %amounts = shufflevector <4 x i32> %lane, <4 x i32> poison, <4 x i32> zeroinitializer
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr inbounds <4 x i32>, ptr %data, i64 %i
  %old = load <4 x i32>, ptr %place, align 16
  %new = shl <4 x i32> %old, %amounts
  store <4 x i32> %new, ptr %place, align 16
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  ret void
}
