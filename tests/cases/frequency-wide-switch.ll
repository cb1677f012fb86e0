; passes: print<block-freq>
; Above 128 edges LLVM merges repeated ones in a hash table, whose order decides the rounding.
define void @wide(i32 %n) {
entry:
  switch i32 %n, label %t0 [
    i32 0, label %t0 i32 1, label %t1 i32 2, label %t4 i32 3, label %t9 i32 4, label %t16
    i32 5, label %t25 i32 6, label %t5 i32 7, label %t18 i32 8, label %t2 i32 9, label %t19
    i32 10, label %t7 i32 11, label %t28 i32 12, label %t20 i32 13, label %t14 i32 14, label %t10
    i32 15, label %t8 i32 16, label %t8 i32 17, label %t10 i32 18, label %t14 i32 19, label %t20
    i32 20, label %t28 i32 21, label %t7 i32 22, label %t19 i32 23, label %t2 i32 24, label %t18
    i32 25, label %t5 i32 26, label %t25 i32 27, label %t16 i32 28, label %t9 i32 29, label %t4
    i32 30, label %t1 i32 31, label %t0 i32 32, label %t1 i32 33, label %t4 i32 34, label %t9
    i32 35, label %t16 i32 36, label %t25 i32 37, label %t5 i32 38, label %t18 i32 39, label %t2
    i32 40, label %t19 i32 41, label %t7 i32 42, label %t28 i32 43, label %t20 i32 44, label %t14
    i32 45, label %t10 i32 46, label %t8 i32 47, label %t8 i32 48, label %t10 i32 49, label %t14
    i32 50, label %t20 i32 51, label %t28 i32 52, label %t7 i32 53, label %t19 i32 54, label %t2
    i32 55, label %t18 i32 56, label %t5 i32 57, label %t25 i32 58, label %t16 i32 59, label %t9
    i32 60, label %t4 i32 61, label %t1 i32 62, label %t0 i32 63, label %t1 i32 64, label %t4
    i32 65, label %t9 i32 66, label %t16 i32 67, label %t25 i32 68, label %t5 i32 69, label %t18
    i32 70, label %t2 i32 71, label %t19 i32 72, label %t7 i32 73, label %t28 i32 74, label %t20
    i32 75, label %t14 i32 76, label %t10 i32 77, label %t8 i32 78, label %t8 i32 79, label %t10
    i32 80, label %t14 i32 81, label %t20 i32 82, label %t28 i32 83, label %t7 i32 84, label %t19
    i32 85, label %t2 i32 86, label %t18 i32 87, label %t5 i32 88, label %t25 i32 89, label %t16
    i32 90, label %t9 i32 91, label %t4 i32 92, label %t1 i32 93, label %t0 i32 94, label %t1
    i32 95, label %t4 i32 96, label %t9 i32 97, label %t16 i32 98, label %t25 i32 99, label %t5
    i32 100, label %t18 i32 101, label %t2 i32 102, label %t19 i32 103, label %t7 i32 104, label %t28
    i32 105, label %t20 i32 106, label %t14 i32 107, label %t10 i32 108, label %t8 i32 109, label %t8
    i32 110, label %t10 i32 111, label %t14 i32 112, label %t20 i32 113, label %t28 i32 114, label %t7
    i32 115, label %t19 i32 116, label %t2 i32 117, label %t18 i32 118, label %t5 i32 119, label %t25
    i32 120, label %t16 i32 121, label %t9 i32 122, label %t4 i32 123, label %t1 i32 124, label %t0
    i32 125, label %t1 i32 126, label %t4 i32 127, label %t9 i32 128, label %t16 i32 129, label %t25
  ]
t0: ret void
t1: ret void
t2: ret void
t4: ret void
t5: ret void
t7: ret void
t8: ret void
t9: ret void
t10: ret void
t14: ret void
t16: ret void
t18: ret void
t19: ret void
t20: ret void
t25: ret void
t28: ret void
}
