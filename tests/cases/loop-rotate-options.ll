; passes: function(loop(loop-rotate<no-header-duplication>),loop(loop-rotate<prepare-for-lto>))
; The first run copies no header. The second leaves the one with a call that could be inlined at link time.
declare i1 @test()
declare i1 @never_inlined() noinline
declare void @work()

define void @f() {
entry:
  br label %first
first:
  %more = call i1 @test()
  br i1 %more, label %first.body, label %second
first.body:
  call void @work()
  br label %first
second:
  %again = call i1 @never_inlined()
  br i1 %again, label %second.body, label %exit
second.body:
  call void @work()
  br label %second
exit:
  ret void
}
