; title: A getelementptr that goes nowhere
; passes: require<profile-summary>,function(codegenprepare)
; The first field is at the base. Its address becomes a cast, which sinks to its user.
target triple = "x86_64-unknown-linux-gnu"

declare void @visit(ptr)

define void @visit_head(ptr %node, i1 %wanted) {
entry:
  %head = getelementptr { i32, ptr }, ptr %node, i64 0, i32 0
  br i1 %wanted, label %call, label %done

call:
  call void @visit(ptr %head)
  br label %done

done:
  ret void
}
