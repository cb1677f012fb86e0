; title: A computed goto with two targets
; passes: simplifycfg
; goto *(c ? &&a : &&b) is a plain branch.
target triple = "x86_64-unknown-linux-gnu"

declare void @left()
declare void @right()

define void @go(i1 %c) {
entry:
  %target = select i1 %c, ptr blockaddress(@go, %a), ptr blockaddress(@go, %b)
  indirectbr ptr %target, [label %a, label %b, label %done]

a:
  call void @left()
  br label %done

b:
  call void @right()
  br label %done

done:
  ret void
}
