; title: A compare is done twice
; passes: require<profile-summary>,function(codegenprepare)
; The call would destroy the flags that hold %small. Comparing again is cheaper than saving them.
target triple = "x86_64-unknown-linux-gnu"

declare void @act()

define void @twice(i32 %n) {
entry:
  %small = icmp ult i32 %n, 10
  br i1 %small, label %first, label %middle

first:
  call void @act()
  br label %middle

middle:
  call void @act()
  br i1 %small, label %second, label %done

second:
  call void @act()
  br label %done

done:
  ret void
}
