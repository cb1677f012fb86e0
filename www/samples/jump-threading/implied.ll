; title: One comparison implies the next
; passes: jump-threading
; Nothing is known of %i or %n alone, but where %i < %n holds, so does %i != %n.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(i64)
declare void @fail()

define void @get(i64 %i, i64 %n) {
entry:
  %is_inside = icmp ult i64 %i, %n
  br i1 %is_inside, label %again, label %done

again:
  %is_end = icmp eq i64 %i, %n
  br i1 %is_end, label %error, label %fine

error:
  call void @fail()
  br label %done

fine:
  call void @use(i64 %i)
  br label %done

done:
  ret void
}
