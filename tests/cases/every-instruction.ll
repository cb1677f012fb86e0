; passes: break-crit-edges
; Every opcode, with the flags and forms that the printer must give back.
%pair = type { i32, [2 x <{ i8, ptr }>] }
@table = global [2 x ptr] [ptr blockaddress(@jumps, %7), ptr null]
declare i32 @printf(ptr, ...)
declare void @throws()
declare i32 @personality(...)

define double @values(i32 %a, float %f, ptr %p, <4 x i32> %v, %pair %s) {
  %add = add nuw nsw i32 %a, u0x10
  %sub = sub i32 %add, 4294967295
  %mul = mul i32 %sub, %a
  %udiv = udiv exact i32 %mul, 3
  %sdiv = sdiv i32 %udiv, -3
  %urem = urem i32 %sdiv, %a
  %srem = srem i32 %urem, %a
  %shl = shl i32 %srem, 1 /* a comment */
  %lshr = lshr i32 %shl, 2
  %ashr = ashr i32 %lshr, 3
  %and = and i32 %ashr, ptrtoint (ptr @table to i32)
  %or = or disjoint i32 %and, 1
  %xor = xor <4 x i32> %v, splat (i32 -1)
  %fneg = fneg nnan float %f
  %fadd = fadd fast float %fneg, 1.000000e+00
  %fsub = fsub float %fadd, 0x7FF0000000000000
  %fmul = fmul float %fsub, %f
  %fdiv = fdiv float %fmul, %f
  %frem = frem float %fdiv, %f
  %trunc = trunc nuw i32 %or to i8
  %zext = zext nneg i8 %trunc to i200
  %wide = add i200 %zext, 803469022129495137770981046170581301261101496891396417650687
  %sext = sext i8 %trunc to i64
  %fptrunc = fptrunc float %frem to half
  %fpext = fpext float %frem to double
  %fptoui = fptoui float %f to i32
  %fptosi = fptosi float %f to i32
  %uitofp = uitofp i32 %a to x86_fp80
  %sitofp = sitofp i32 %a to bfloat
  %ptrtoint = ptrtoint ptr %p to i64
  %ptrtoaddr = ptrtoaddr ptr %p to i64
  %inttoptr = inttoptr i64 %sext to ptr
  %bitcast = bitcast <4 x i32> %xor to i128
  %space = addrspacecast ptr %p to ptr addrspace(1)
  %slot = alloca %pair, i32 %a, align 8, addrspace(5)
  %load = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store i32 %load, ptr addrspace(5) %slot, align 4
  fence seq_cst
  %swapped = cmpxchg weak ptr %p, i32 %a, i32 0 acq_rel monotonic, align 4
  %old = atomicrmw volatile umax ptr %p, i32 %a monotonic, align 4
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 1, i32 1, i64 %sext, i32 1
  %many = getelementptr i8, ptr %p, <4 x i32> %v
  %icmp = icmp samesign ult <4 x ptr> %many, zeroinitializer
  %fcmp = fcmp nsz ult float %f, 0.000000e+00
  %select = select <4 x i1> %icmp, <4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 poison>
  %freeze = freeze i1 %fcmp
  %next = va_arg ptr %p, i64
  %lane = extractelement <4 x i32> %select, i64 0
  %with = insertelement <4 x i32> %v, i32 %lane, i32 %a
  %half = shufflevector <4 x i32> %with, <4 x i32> poison, <2 x i32> <i32 0, i32 3>
  %part = extractvalue %pair %s, 1, 0, 1
  %whole = insertvalue %pair %s, ptr %part, 1, 1, 1
  %printed = tail call noundef i32 (ptr, ...) @printf(ptr nonnull align 4 %p, <2 x i32> %half) [ "tag"(i32 %a), "empty"() ]
  call void asm sideeffect "nop", "~{memory}"()
  ret double %fpext
  uselistorder float %frem, { 1, 0 }
}

define void @jumps(i32 %n, ptr %where, ...) {
  switch i32 %n, label %4 [ i32 0, label %7
                            i32 1, label %9 ]
4:
  indirectbr ptr %where, [label %7]
7:
  callbr void asm "", "!i"() to label %8 [label %9]
8:
  unreachable
9:
  musttail call void (i32, ptr, ...) @jumps(i32 %n, ptr blockaddress(@jumps, %7), ...)
  ret void
}

define void @landing() personality ptr @personality {
entry:
  invoke fastcc void @throws() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr @table filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
done:
  ret void
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %which = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %caught = catchpad within %which [ptr null, i32 64]
  invoke void @throws() [ "funclet"(token %caught) ] to label %leave unwind label %cleanup
leave:
  catchret from %caught to label %done
cleanup:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller
done:
  ret void
}
