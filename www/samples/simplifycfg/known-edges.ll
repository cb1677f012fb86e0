; title: An edge that decides a branch
; passes: simplifycfg
; a() && b(), as clang writes it. If the first is false, so is the phi.
target triple = "x86_64-unknown-linux-gnu"

declare i1 @test()
declare void @left()

define void @both() {
entry:
  %first = call i1 @test()
  br i1 %first, label %second, label %join

second:
  %also = call i1 @test()
  br label %join

join:
  %all = phi i1 [ false, %entry ], [ %also, %second ]
  br i1 %all, label %work, label %done

work:
  call void @left()
  br label %done

done:
  ret void
}
