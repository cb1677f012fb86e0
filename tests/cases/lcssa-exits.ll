; passes: lcssa

; %shared is also entered from the other exit, %unneeded has no use, and %dead is unreachable.
define i32 @exits(i32 %n) {
entry:
  br label %loop

loop:
  %v = call i32 @next()
  switch i32 %v, label %loop [
    i32 0, label %own
    i32 1, label %shared
    i32 2, label %unneeded
  ]

own:
  br label %shared

shared:
  ret i32 %v

unneeded:
  ret i32 0

dead:
  ret i32 %v
}

define i32 @into_another_loop(i1 %c) {
entry:
  br label %first

first:
  %v = call i32 @next()
  br i1 %c, label %first, label %second

second:
  br i1 %c, label %second, label %done

done:
  ret i32 %v
}

define i32 @invoked(i1 %c) personality ptr @next {
entry:
  br label %loop

loop:
  %v = invoke i32 @next()
          to label %latch unwind label %pad

latch:
  br i1 %c, label %loop, label %done

pad:
  %caught = landingpad i32
          cleanup
  ret i32 %caught

done:
  ret i32 %v
}

define void @token(i1 %c) {
entry:
  br label %loop

loop:
  %t = call token @llvm.coro.save(ptr null)
  br i1 %c, label %loop, label %done

done:
  %state = call i8 @llvm.coro.suspend(token %t, i1 false)
  ret void
}

declare i32 @next()
declare token @llvm.coro.save(ptr)
declare i8 @llvm.coro.suspend(token, i1)
