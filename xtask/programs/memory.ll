; Sieves the 78,498 primes below a million.
@composite = global [1000000 x i8] zeroinitializer

define i32 @main() {
entry:
  br label %test
test:
  %n = phi i64 [ 2, %entry ], [ %next, %step ]
  %found = phi i32 [ 0, %entry ], [ %primes, %step ]
  %cell = getelementptr i8, ptr @composite, i64 %n
  %flag = load i8, ptr %cell
  %more = add i32 %found, 1
  %is_prime = icmp eq i8 %flag, 0
  br i1 %is_prime, label %strike, label %step
strike:
  %multiple = phi i64 [ %n, %test ], [ %further, %strike ]
  %target = getelementptr i8, ptr @composite, i64 %multiple
  store i8 1, ptr %target
  %further = add i64 %multiple, %n
  %inside = icmp ult i64 %further, 1000000
  br i1 %inside, label %strike, label %step
step:
  %primes = phi i32 [ %found, %test ], [ %more, %strike ]
  %next = add i64 %n, 1
  %again = icmp ult i64 %next, 1000000
  br i1 %again, label %test, label %done
done:
  %wrong = icmp ne i32 %primes, 78498
  %status = zext i1 %wrong to i32
  ret i32 %status
}
