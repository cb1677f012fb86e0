; passes: require<profile-summary>,function(codegenprepare)
; A vector operand is worth a branch from a cost of four.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <8 x i32> @two_registers(<8 x i32> %a, <8 x i32> %b, i32 %i) #0 {
entry:
  %x = add <8 x i32> %a, %b
  %c = icmp eq i32 %i, 0
  %r = select i1 %c, <8 x i32> %x, <8 x i32> %b
  ret <8 x i32> %r
}

define <16 x i32> @four_registers(<16 x i32> %a, <16 x i32> %b, i32 %i) #0 {
entry:
  %x = add <16 x i32> %a, %b
  %c = icmp eq i32 %i, 0
  %r = select i1 %c, <16 x i32> %x, <16 x i32> %b
  ret <16 x i32> %r
}

define <2 x i8> @cheap_shuffle(<2 x i8> %a, <2 x i8> %b, i32 %i) #0 {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 1, i32 3>
  %c = icmp eq i32 %i, 0
  %r = select i1 %c, <2 x i8> %x, <2 x i8> %b
  ret <2 x i8> %r
}

define <4 x i16> @dear_shuffle(<4 x i16> %a, <4 x i16> %b, i32 %i) #0 {
entry:
  %x = shufflevector <4 x i16> %a, <4 x i16> %b, <4 x i32> <i32 7, i32 1, i32 3, i32 5>
  %c = icmp eq i32 %i, 0
  %r = select i1 %c, <4 x i16> %x, <4 x i16> %b
  ret <4 x i16> %r
}

define <8 x i8> @insertion(<8 x i8> %a, <8 x i8> %b, i32 %i) #0 {
entry:
  %x = insertelement <8 x i8> %a, i8 1, i32 3
  %c = icmp eq i32 %i, 0
  %r = select i1 %c, <8 x i8> %x, <8 x i8> %b
  ret <8 x i8> %r
}

attributes #0 = { "tune-cpu"="generic" }
