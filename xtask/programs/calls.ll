; The 30th Fibonacci number, by 2.7 million calls.
define i32 @fib(i32 %n) {
entry:
  %small = icmp ult i32 %n, 2
  br i1 %small, label %leaf, label %split
leaf:
  ret i32 %n
split:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %a = call i32 @fib(i32 %n1)
  %b = call i32 @fib(i32 %n2)
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @main() {
  %result = call i32 @fib(i32 30)
  %wrong = icmp ne i32 %result, 832040
  %status = zext i1 %wrong to i32
  ret i32 %status
}
