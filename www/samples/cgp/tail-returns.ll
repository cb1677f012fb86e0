; title: Returns for tail calls
; passes: require<profile-summary>,function(codegenprepare)
; A call can become a jump only if a ret follows it in its own block. Both calls get one, and %done is left dead.
target triple = "x86_64-unknown-linux-gnu"

declare i32 @even(i32)
declare i32 @odd(i32)

define i32 @collatz(i32 %n, i1 %is.odd) {
entry:
  br i1 %is.odd, label %up, label %down

up:
  %a = tail call i32 @odd(i32 %n)
  br label %done

down:
  %b = tail call i32 @even(i32 %n)
  br label %done

done:
  %result = phi i32 [ %a, %up ], [ %b, %down ]
  ret i32 %result
}
