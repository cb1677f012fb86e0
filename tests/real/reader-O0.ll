; ModuleID = 'reader.c'
source_filename = "reader.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Reader = type { ptr, ptr, ptr, i32, i32, i32 }

@.str = private unnamed_addr constant [9 x i8] c"not JSON\00", align 1
@.str.1 = private unnamed_addr constant [10 x i8] c"cut short\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @read_all(ptr noundef %reader) #0 {
entry:
  %retval.i25.i = alloca i32, align 4
  %reader.addr.i26.i = alloca ptr, align 8
  %retval.i.i = alloca i32, align 4
  %reader.addr.i20.i = alloca ptr, align 8
  %reader.addr.i.i327 = alloca ptr, align 8
  %c.i.i328 = alloca i32, align 4
  %reader.addr.i329 = alloca ptr, align 8
  %c.addr.i = alloca i32, align 4
  %value.i = alloca double, align 8
  %scale.i = alloca double, align 8
  %sign.i = alloca i32, align 4
  %is_fraction.i = alloca i32, align 4
  %retval.i309 = alloca i32, align 4
  %reader.addr.i310 = alloca ptr, align 8
  %retval.i290 = alloca i32, align 4
  %reader.addr.i291 = alloca ptr, align 8
  %retval.i271 = alloca i32, align 4
  %reader.addr.i272 = alloca ptr, align 8
  %retval.i252 = alloca i32, align 4
  %reader.addr.i253 = alloca ptr, align 8
  %retval.i233 = alloca i32, align 4
  %reader.addr.i234 = alloca ptr, align 8
  %retval.i214 = alloca i32, align 4
  %reader.addr.i215 = alloca ptr, align 8
  %retval.i195 = alloca i32, align 4
  %reader.addr.i196 = alloca ptr, align 8
  %retval.i176 = alloca i32, align 4
  %reader.addr.i177 = alloca ptr, align 8
  %retval.i157 = alloca i32, align 4
  %reader.addr.i158 = alloca ptr, align 8
  %retval.i138 = alloca i32, align 4
  %reader.addr.i139 = alloca ptr, align 8
  %retval.i130 = alloca i32, align 4
  %reader.addr.i131 = alloca ptr, align 8
  %reader.addr.i74.i = alloca ptr, align 8
  %c.i75.i = alloca i32, align 4
  %reader.addr.i62.i = alloca ptr, align 8
  %c.i63.i = alloca i32, align 4
  %reader.addr.i.i = alloca ptr, align 8
  %c.i.i = alloca i32, align 4
  %retval.i = alloca i32, align 4
  %reader.addr.i119 = alloca ptr, align 8
  %out.addr.i = alloca ptr, align 8
  %room.addr.i = alloca i32, align 4
  %length.i = alloca i32, align 4
  %c.i120 = alloca i32, align 4
  %digit.i = alloca i32, align 4
  %hex.i = alloca i32, align 4
  %reader.addr.i107 = alloca ptr, align 8
  %c.i108 = alloca i32, align 4
  %reader.addr.i95 = alloca ptr, align 8
  %c.i96 = alloca i32, align 4
  %reader.addr.i83 = alloca ptr, align 8
  %c.i84 = alloca i32, align 4
  %reader.addr.i71 = alloca ptr, align 8
  %c.i72 = alloca i32, align 4
  %reader.addr.i64 = alloca ptr, align 8
  %c.i65 = alloca i32, align 4
  %reader.addr.i38 = alloca ptr, align 8
  %c.i39 = alloca i32, align 4
  %reader.addr.i = alloca ptr, align 8
  %c.i = alloca i32, align 4
  %retval = alloca i32, align 4
  %reader.addr = alloca ptr, align 8
  %text = alloca [256 x i8], align 16
  %open = alloca [64 x i8], align 16
  %count = alloca i32, align 4
  %length = alloca i32, align 4
  %c = alloca i32, align 4
  store ptr %reader, ptr %reader.addr, align 8
  store i32 0, ptr %count, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load ptr, ptr %reader.addr, align 8
  store ptr %0, ptr %reader.addr.i38, align 8
  br label %for.cond.i40

for.cond.i40:                                     ; preds = %if.end.i53, %for.cond
  %1 = load ptr, ptr %reader.addr.i38, align 8
  store ptr %1, ptr %reader.addr.i272, align 8
  %2 = load ptr, ptr %reader.addr.i272, align 8
  %3 = load ptr, ptr %2, align 8
  %4 = load ptr, ptr %reader.addr.i272, align 8
  %end.i273 = getelementptr inbounds nuw %struct.Reader, ptr %4, i32 0, i32 1
  %5 = load ptr, ptr %end.i273, align 8
  %cmp.i274 = icmp ult ptr %3, %5
  br i1 %cmp.i274, label %if.then.i287, label %if.end.i275

if.then.i287:                                     ; preds = %for.cond.i40
  %6 = load ptr, ptr %reader.addr.i272, align 8
  %7 = load ptr, ptr %6, align 8
  %8 = load i8, ptr %7, align 1
  %conv.i288 = zext i8 %8 to i32
  store i32 %conv.i288, ptr %retval.i271, align 4
  br label %peek.exit289

if.end.i275:                                      ; preds = %for.cond.i40
  %9 = load ptr, ptr %reader.addr.i272, align 8
  %refill.i276 = getelementptr inbounds nuw %struct.Reader, ptr %9, i32 0, i32 2
  %10 = load ptr, ptr %refill.i276, align 8
  %tobool.i277 = icmp ne ptr %10, null
  br i1 %tobool.i277, label %land.lhs.true.i281, label %cond.false.i278

land.lhs.true.i281:                               ; preds = %if.end.i275
  %11 = load ptr, ptr %reader.addr.i272, align 8
  %refill2.i282 = getelementptr inbounds nuw %struct.Reader, ptr %11, i32 0, i32 2
  %12 = load ptr, ptr %refill2.i282, align 8
  %13 = load ptr, ptr %reader.addr.i272, align 8
  %call.i283 = call i32 %12(ptr noundef %13) #4
  %tobool3.i284 = icmp ne i32 %call.i283, 0
  br i1 %tobool3.i284, label %cond.true.i285, label %cond.false.i278

cond.true.i285:                                   ; preds = %land.lhs.true.i281
  %14 = load ptr, ptr %reader.addr.i272, align 8
  %15 = load ptr, ptr %14, align 8
  %16 = load i8, ptr %15, align 1
  %conv5.i286 = zext i8 %16 to i32
  br label %cond.end.i279

cond.false.i278:                                  ; preds = %land.lhs.true.i281, %if.end.i275
  br label %cond.end.i279

cond.end.i279:                                    ; preds = %cond.false.i278, %cond.true.i285
  %cond.i280 = phi i32 [ %conv5.i286, %cond.true.i285 ], [ -1, %cond.false.i278 ]
  store i32 %cond.i280, ptr %retval.i271, align 4
  br label %peek.exit289

peek.exit289:                                     ; preds = %if.then.i287, %cond.end.i279
  %17 = load i32, ptr %retval.i271, align 4
  store i32 %17, ptr %c.i39, align 4
  %cmp.i42 = icmp eq i32 %17, 32
  br i1 %cmp.i42, label %lor.end.i49, label %lor.lhs.false.i43

lor.lhs.false.i43:                                ; preds = %peek.exit289
  %18 = load i32, ptr %c.i39, align 4
  %cmp1.i44 = icmp eq i32 %18, 9
  br i1 %cmp1.i44, label %lor.end.i49, label %lor.lhs.false2.i45

lor.lhs.false2.i45:                               ; preds = %lor.lhs.false.i43
  %19 = load i32, ptr %c.i39, align 4
  %cmp3.i46 = icmp eq i32 %19, 10
  br i1 %cmp3.i46, label %lor.end.i49, label %lor.rhs.i47

lor.rhs.i47:                                      ; preds = %lor.lhs.false2.i45
  %20 = load i32, ptr %c.i39, align 4
  %cmp4.i48 = icmp eq i32 %20, 35
  br label %lor.end.i49

lor.end.i49:                                      ; preds = %lor.rhs.i47, %lor.lhs.false2.i45, %lor.lhs.false.i43, %peek.exit289
  %21 = phi i1 [ true, %lor.lhs.false2.i45 ], [ true, %lor.lhs.false.i43 ], [ true, %peek.exit289 ], [ %cmp4.i48, %lor.rhs.i47 ]
  br i1 %21, label %for.body.i50, label %skip_space.exit63

for.body.i50:                                     ; preds = %lor.end.i49
  %22 = load ptr, ptr %reader.addr.i38, align 8
  store ptr %22, ptr %reader.addr.i71, align 8
  %23 = load ptr, ptr %reader.addr.i71, align 8
  store ptr %23, ptr %reader.addr.i234, align 8
  %24 = load ptr, ptr %reader.addr.i234, align 8
  %25 = load ptr, ptr %24, align 8
  %26 = load ptr, ptr %reader.addr.i234, align 8
  %end.i235 = getelementptr inbounds nuw %struct.Reader, ptr %26, i32 0, i32 1
  %27 = load ptr, ptr %end.i235, align 8
  %cmp.i236 = icmp ult ptr %25, %27
  br i1 %cmp.i236, label %if.then.i249, label %if.end.i237

if.then.i249:                                     ; preds = %for.body.i50
  %28 = load ptr, ptr %reader.addr.i234, align 8
  %29 = load ptr, ptr %28, align 8
  %30 = load i8, ptr %29, align 1
  %conv.i250 = zext i8 %30 to i32
  store i32 %conv.i250, ptr %retval.i233, align 4
  br label %peek.exit251

if.end.i237:                                      ; preds = %for.body.i50
  %31 = load ptr, ptr %reader.addr.i234, align 8
  %refill.i238 = getelementptr inbounds nuw %struct.Reader, ptr %31, i32 0, i32 2
  %32 = load ptr, ptr %refill.i238, align 8
  %tobool.i239 = icmp ne ptr %32, null
  br i1 %tobool.i239, label %land.lhs.true.i243, label %cond.false.i240

land.lhs.true.i243:                               ; preds = %if.end.i237
  %33 = load ptr, ptr %reader.addr.i234, align 8
  %refill2.i244 = getelementptr inbounds nuw %struct.Reader, ptr %33, i32 0, i32 2
  %34 = load ptr, ptr %refill2.i244, align 8
  %35 = load ptr, ptr %reader.addr.i234, align 8
  %call.i245 = call i32 %34(ptr noundef %35) #4
  %tobool3.i246 = icmp ne i32 %call.i245, 0
  br i1 %tobool3.i246, label %cond.true.i247, label %cond.false.i240

cond.true.i247:                                   ; preds = %land.lhs.true.i243
  %36 = load ptr, ptr %reader.addr.i234, align 8
  %37 = load ptr, ptr %36, align 8
  %38 = load i8, ptr %37, align 1
  %conv5.i248 = zext i8 %38 to i32
  br label %cond.end.i241

cond.false.i240:                                  ; preds = %land.lhs.true.i243, %if.end.i237
  br label %cond.end.i241

cond.end.i241:                                    ; preds = %cond.false.i240, %cond.true.i247
  %cond.i242 = phi i32 [ %conv5.i248, %cond.true.i247 ], [ -1, %cond.false.i240 ]
  store i32 %cond.i242, ptr %retval.i233, align 4
  br label %peek.exit251

peek.exit251:                                     ; preds = %if.then.i249, %cond.end.i241
  %39 = load i32, ptr %retval.i233, align 4
  store i32 %39, ptr %c.i72, align 4
  %40 = load i32, ptr %c.i72, align 4
  %cmp.i74 = icmp sge i32 %40, 0
  br i1 %cmp.i74, label %if.then.i80, label %if.end.i75

if.then.i80:                                      ; preds = %peek.exit251
  %41 = load ptr, ptr %reader.addr.i71, align 8
  %42 = load ptr, ptr %41, align 8
  %incdec.ptr.i81 = getelementptr inbounds nuw i8, ptr %42, i32 1
  store ptr %incdec.ptr.i81, ptr %41, align 8
  br label %if.end.i75

if.end.i75:                                       ; preds = %if.then.i80, %peek.exit251
  %43 = load i32, ptr %c.i72, align 4
  %cmp1.i76 = icmp eq i32 %43, 10
  br i1 %cmp1.i76, label %if.then2.i77, label %take.exit82

if.then2.i77:                                     ; preds = %if.end.i75
  %44 = load ptr, ptr %reader.addr.i71, align 8
  %line.i78 = getelementptr inbounds nuw %struct.Reader, ptr %44, i32 0, i32 3
  %45 = load i32, ptr %line.i78, align 8
  %inc.i79 = add nsw i32 %45, 1
  store i32 %inc.i79, ptr %line.i78, align 8
  br label %take.exit82

take.exit82:                                      ; preds = %if.end.i75, %if.then2.i77
  %46 = load i32, ptr %c.i72, align 4
  %cmp6.i52 = icmp eq i32 %46, 35
  br i1 %cmp6.i52, label %if.then.i54, label %if.end.i53

if.then.i54:                                      ; preds = %take.exit82
  br label %while.cond.i55

while.cond.i55:                                   ; preds = %while.body.i60, %if.then.i54
  %47 = load ptr, ptr %reader.addr.i38, align 8
  store ptr %47, ptr %reader.addr.i64, align 8
  %48 = load ptr, ptr %reader.addr.i64, align 8
  store ptr %48, ptr %reader.addr.i253, align 8
  %49 = load ptr, ptr %reader.addr.i253, align 8
  %50 = load ptr, ptr %49, align 8
  %51 = load ptr, ptr %reader.addr.i253, align 8
  %end.i254 = getelementptr inbounds nuw %struct.Reader, ptr %51, i32 0, i32 1
  %52 = load ptr, ptr %end.i254, align 8
  %cmp.i255 = icmp ult ptr %50, %52
  br i1 %cmp.i255, label %if.then.i268, label %if.end.i256

if.then.i268:                                     ; preds = %while.cond.i55
  %53 = load ptr, ptr %reader.addr.i253, align 8
  %54 = load ptr, ptr %53, align 8
  %55 = load i8, ptr %54, align 1
  %conv.i269 = zext i8 %55 to i32
  store i32 %conv.i269, ptr %retval.i252, align 4
  br label %peek.exit270

if.end.i256:                                      ; preds = %while.cond.i55
  %56 = load ptr, ptr %reader.addr.i253, align 8
  %refill.i257 = getelementptr inbounds nuw %struct.Reader, ptr %56, i32 0, i32 2
  %57 = load ptr, ptr %refill.i257, align 8
  %tobool.i258 = icmp ne ptr %57, null
  br i1 %tobool.i258, label %land.lhs.true.i262, label %cond.false.i259

land.lhs.true.i262:                               ; preds = %if.end.i256
  %58 = load ptr, ptr %reader.addr.i253, align 8
  %refill2.i263 = getelementptr inbounds nuw %struct.Reader, ptr %58, i32 0, i32 2
  %59 = load ptr, ptr %refill2.i263, align 8
  %60 = load ptr, ptr %reader.addr.i253, align 8
  %call.i264 = call i32 %59(ptr noundef %60) #4
  %tobool3.i265 = icmp ne i32 %call.i264, 0
  br i1 %tobool3.i265, label %cond.true.i266, label %cond.false.i259

cond.true.i266:                                   ; preds = %land.lhs.true.i262
  %61 = load ptr, ptr %reader.addr.i253, align 8
  %62 = load ptr, ptr %61, align 8
  %63 = load i8, ptr %62, align 1
  %conv5.i267 = zext i8 %63 to i32
  br label %cond.end.i260

cond.false.i259:                                  ; preds = %land.lhs.true.i262, %if.end.i256
  br label %cond.end.i260

cond.end.i260:                                    ; preds = %cond.false.i259, %cond.true.i266
  %cond.i261 = phi i32 [ %conv5.i267, %cond.true.i266 ], [ -1, %cond.false.i259 ]
  store i32 %cond.i261, ptr %retval.i252, align 4
  br label %peek.exit270

peek.exit270:                                     ; preds = %if.then.i268, %cond.end.i260
  %64 = load i32, ptr %retval.i252, align 4
  store i32 %64, ptr %c.i65, align 4
  %65 = load i32, ptr %c.i65, align 4
  %cmp.i67 = icmp sge i32 %65, 0
  br i1 %cmp.i67, label %if.then.i70, label %if.end.i68

if.then.i70:                                      ; preds = %peek.exit270
  %66 = load ptr, ptr %reader.addr.i64, align 8
  %67 = load ptr, ptr %66, align 8
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %67, i32 1
  store ptr %incdec.ptr.i, ptr %66, align 8
  br label %if.end.i68

if.end.i68:                                       ; preds = %if.then.i70, %peek.exit270
  %68 = load i32, ptr %c.i65, align 4
  %cmp1.i69 = icmp eq i32 %68, 10
  br i1 %cmp1.i69, label %if.then2.i, label %take.exit

if.then2.i:                                       ; preds = %if.end.i68
  %69 = load ptr, ptr %reader.addr.i64, align 8
  %line.i = getelementptr inbounds nuw %struct.Reader, ptr %69, i32 0, i32 3
  %70 = load i32, ptr %line.i, align 8
  %inc.i = add nsw i32 %70, 1
  store i32 %inc.i, ptr %line.i, align 8
  br label %take.exit

take.exit:                                        ; preds = %if.end.i68, %if.then2.i
  %71 = load i32, ptr %c.i65, align 4
  store i32 %71, ptr %c.i39, align 4
  %cmp8.i57 = icmp sge i32 %71, 0
  br i1 %cmp8.i57, label %land.rhs.i61, label %land.end.i58

land.rhs.i61:                                     ; preds = %take.exit
  %72 = load i32, ptr %c.i39, align 4
  %cmp9.i62 = icmp ne i32 %72, 10
  br label %land.end.i58

land.end.i58:                                     ; preds = %land.rhs.i61, %take.exit
  %73 = phi i1 [ false, %take.exit ], [ %cmp9.i62, %land.rhs.i61 ]
  br i1 %73, label %while.body.i60, label %while.end.i59

while.body.i60:                                   ; preds = %land.end.i58
  br label %while.cond.i55, !llvm.loop !5

while.end.i59:                                    ; preds = %land.end.i58
  br label %if.end.i53

if.end.i53:                                       ; preds = %while.end.i59, %take.exit82
  br label %for.cond.i40, !llvm.loop !7

skip_space.exit63:                                ; preds = %lor.end.i49
  %74 = load ptr, ptr %reader.addr, align 8
  store ptr %74, ptr %reader.addr.i107, align 8
  %75 = load ptr, ptr %reader.addr.i107, align 8
  store ptr %75, ptr %reader.addr.i177, align 8
  %76 = load ptr, ptr %reader.addr.i177, align 8
  %77 = load ptr, ptr %76, align 8
  %78 = load ptr, ptr %reader.addr.i177, align 8
  %end.i178 = getelementptr inbounds nuw %struct.Reader, ptr %78, i32 0, i32 1
  %79 = load ptr, ptr %end.i178, align 8
  %cmp.i179 = icmp ult ptr %77, %79
  br i1 %cmp.i179, label %if.then.i192, label %if.end.i180

if.then.i192:                                     ; preds = %skip_space.exit63
  %80 = load ptr, ptr %reader.addr.i177, align 8
  %81 = load ptr, ptr %80, align 8
  %82 = load i8, ptr %81, align 1
  %conv.i193 = zext i8 %82 to i32
  store i32 %conv.i193, ptr %retval.i176, align 4
  br label %peek.exit194

if.end.i180:                                      ; preds = %skip_space.exit63
  %83 = load ptr, ptr %reader.addr.i177, align 8
  %refill.i181 = getelementptr inbounds nuw %struct.Reader, ptr %83, i32 0, i32 2
  %84 = load ptr, ptr %refill.i181, align 8
  %tobool.i182 = icmp ne ptr %84, null
  br i1 %tobool.i182, label %land.lhs.true.i186, label %cond.false.i183

land.lhs.true.i186:                               ; preds = %if.end.i180
  %85 = load ptr, ptr %reader.addr.i177, align 8
  %refill2.i187 = getelementptr inbounds nuw %struct.Reader, ptr %85, i32 0, i32 2
  %86 = load ptr, ptr %refill2.i187, align 8
  %87 = load ptr, ptr %reader.addr.i177, align 8
  %call.i188 = call i32 %86(ptr noundef %87) #4
  %tobool3.i189 = icmp ne i32 %call.i188, 0
  br i1 %tobool3.i189, label %cond.true.i190, label %cond.false.i183

cond.true.i190:                                   ; preds = %land.lhs.true.i186
  %88 = load ptr, ptr %reader.addr.i177, align 8
  %89 = load ptr, ptr %88, align 8
  %90 = load i8, ptr %89, align 1
  %conv5.i191 = zext i8 %90 to i32
  br label %cond.end.i184

cond.false.i183:                                  ; preds = %land.lhs.true.i186, %if.end.i180
  br label %cond.end.i184

cond.end.i184:                                    ; preds = %cond.false.i183, %cond.true.i190
  %cond.i185 = phi i32 [ %conv5.i191, %cond.true.i190 ], [ -1, %cond.false.i183 ]
  store i32 %cond.i185, ptr %retval.i176, align 4
  br label %peek.exit194

peek.exit194:                                     ; preds = %if.then.i192, %cond.end.i184
  %91 = load i32, ptr %retval.i176, align 4
  store i32 %91, ptr %c.i108, align 4
  %92 = load i32, ptr %c.i108, align 4
  %cmp.i110 = icmp sge i32 %92, 0
  br i1 %cmp.i110, label %if.then.i116, label %if.end.i111

if.then.i116:                                     ; preds = %peek.exit194
  %93 = load ptr, ptr %reader.addr.i107, align 8
  %94 = load ptr, ptr %93, align 8
  %incdec.ptr.i117 = getelementptr inbounds nuw i8, ptr %94, i32 1
  store ptr %incdec.ptr.i117, ptr %93, align 8
  br label %if.end.i111

if.end.i111:                                      ; preds = %if.then.i116, %peek.exit194
  %95 = load i32, ptr %c.i108, align 4
  %cmp1.i112 = icmp eq i32 %95, 10
  br i1 %cmp1.i112, label %if.then2.i113, label %take.exit118

if.then2.i113:                                    ; preds = %if.end.i111
  %96 = load ptr, ptr %reader.addr.i107, align 8
  %line.i114 = getelementptr inbounds nuw %struct.Reader, ptr %96, i32 0, i32 3
  %97 = load i32, ptr %line.i114, align 8
  %inc.i115 = add nsw i32 %97, 1
  store i32 %inc.i115, ptr %line.i114, align 8
  br label %take.exit118

take.exit118:                                     ; preds = %if.end.i111, %if.then2.i113
  %98 = load i32, ptr %c.i108, align 4
  store i32 %98, ptr %c, align 4
  %99 = load i32, ptr %c, align 4
  switch i32 %99, label %sw.default [
    i32 -1, label %sw.bb
    i32 91, label %sw.bb1
    i32 123, label %sw.bb1
    i32 93, label %sw.bb4
    i32 125, label %sw.bb4
    i32 44, label %sw.bb15
    i32 58, label %sw.bb15
    i32 34, label %sw.bb16
  ]

sw.bb:                                            ; preds = %take.exit118
  %100 = load ptr, ptr %reader.addr, align 8
  %depth = getelementptr inbounds nuw %struct.Reader, ptr %100, i32 0, i32 4
  %101 = load i32, ptr %depth, align 4
  %tobool = icmp ne i32 %101, 0
  br i1 %tobool, label %cond.true, label %cond.false

cond.true:                                        ; preds = %sw.bb
  br label %cond.end

cond.false:                                       ; preds = %sw.bb
  %102 = load i32, ptr %count, align 4
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ -1, %cond.true ], [ %102, %cond.false ]
  store i32 %cond, ptr %retval, align 4
  br label %return

sw.bb1:                                           ; preds = %take.exit118, %take.exit118
  %103 = load ptr, ptr %reader.addr, align 8
  %depth2 = getelementptr inbounds nuw %struct.Reader, ptr %103, i32 0, i32 4
  %104 = load i32, ptr %depth2, align 4
  %cmp = icmp eq i32 %104, 64
  br i1 %cmp, label %if.then, label %if.end

if.then:                                          ; preds = %sw.bb1
  br label %fail

if.end:                                           ; preds = %sw.bb1
  %105 = load i32, ptr %c, align 4
  %conv = trunc i32 %105 to i8
  %106 = load ptr, ptr %reader.addr, align 8
  %depth3 = getelementptr inbounds nuw %struct.Reader, ptr %106, i32 0, i32 4
  %107 = load i32, ptr %depth3, align 4
  %inc = add nsw i32 %107, 1
  store i32 %inc, ptr %depth3, align 4
  %idxprom = sext i32 %107 to i64
  %arrayidx = getelementptr inbounds [64 x i8], ptr %open, i64 0, i64 %idxprom
  store i8 %conv, ptr %arrayidx, align 1
  %108 = load i32, ptr %c, align 4
  call void @emit(i32 noundef %108, double noundef 0.000000e+00, ptr noundef null, i32 noundef 0)
  br label %sw.epilog

sw.bb4:                                           ; preds = %take.exit118, %take.exit118
  %109 = load ptr, ptr %reader.addr, align 8
  %depth5 = getelementptr inbounds nuw %struct.Reader, ptr %109, i32 0, i32 4
  %110 = load i32, ptr %depth5, align 4
  %tobool6 = icmp ne i32 %110, 0
  br i1 %tobool6, label %lor.lhs.false, label %if.then13

lor.lhs.false:                                    ; preds = %sw.bb4
  %111 = load ptr, ptr %reader.addr, align 8
  %depth7 = getelementptr inbounds nuw %struct.Reader, ptr %111, i32 0, i32 4
  %112 = load i32, ptr %depth7, align 4
  %dec = add nsw i32 %112, -1
  store i32 %dec, ptr %depth7, align 4
  %idxprom8 = sext i32 %dec to i64
  %arrayidx9 = getelementptr inbounds [64 x i8], ptr %open, i64 0, i64 %idxprom8
  %113 = load i8, ptr %arrayidx9, align 1
  %conv10 = sext i8 %113 to i32
  %114 = load i32, ptr %c, align 4
  %sub = sub nsw i32 %114, 2
  %cmp11 = icmp ne i32 %conv10, %sub
  br i1 %cmp11, label %if.then13, label %if.end14

if.then13:                                        ; preds = %lor.lhs.false, %sw.bb4
  br label %fail

if.end14:                                         ; preds = %lor.lhs.false
  %115 = load i32, ptr %c, align 4
  call void @emit(i32 noundef %115, double noundef 0.000000e+00, ptr noundef null, i32 noundef 0)
  br label %sw.epilog

sw.bb15:                                          ; preds = %take.exit118, %take.exit118
  br label %for.inc

sw.bb16:                                          ; preds = %take.exit118
  %116 = load ptr, ptr %reader.addr, align 8
  %arraydecay = getelementptr inbounds [256 x i8], ptr %text, i64 0, i64 0
  store ptr %116, ptr %reader.addr.i119, align 8
  store ptr %arraydecay, ptr %out.addr.i, align 8
  store i32 256, ptr %room.addr.i, align 4
  store i32 0, ptr %length.i, align 4
  br label %for.cond.i121

for.cond.i121:                                    ; preds = %if.end56.i, %sw.bb16
  %117 = load ptr, ptr %reader.addr.i119, align 8
  store ptr %117, ptr %reader.addr.i74.i, align 8
  %118 = load ptr, ptr %reader.addr.i74.i, align 8
  store ptr %118, ptr %reader.addr.i158, align 8
  %119 = load ptr, ptr %reader.addr.i158, align 8
  %120 = load ptr, ptr %119, align 8
  %121 = load ptr, ptr %reader.addr.i158, align 8
  %end.i159 = getelementptr inbounds nuw %struct.Reader, ptr %121, i32 0, i32 1
  %122 = load ptr, ptr %end.i159, align 8
  %cmp.i160 = icmp ult ptr %120, %122
  br i1 %cmp.i160, label %if.then.i173, label %if.end.i161

if.then.i173:                                     ; preds = %for.cond.i121
  %123 = load ptr, ptr %reader.addr.i158, align 8
  %124 = load ptr, ptr %123, align 8
  %125 = load i8, ptr %124, align 1
  %conv.i174 = zext i8 %125 to i32
  store i32 %conv.i174, ptr %retval.i157, align 4
  br label %peek.exit175

if.end.i161:                                      ; preds = %for.cond.i121
  %126 = load ptr, ptr %reader.addr.i158, align 8
  %refill.i162 = getelementptr inbounds nuw %struct.Reader, ptr %126, i32 0, i32 2
  %127 = load ptr, ptr %refill.i162, align 8
  %tobool.i163 = icmp ne ptr %127, null
  br i1 %tobool.i163, label %land.lhs.true.i167, label %cond.false.i164

land.lhs.true.i167:                               ; preds = %if.end.i161
  %128 = load ptr, ptr %reader.addr.i158, align 8
  %refill2.i168 = getelementptr inbounds nuw %struct.Reader, ptr %128, i32 0, i32 2
  %129 = load ptr, ptr %refill2.i168, align 8
  %130 = load ptr, ptr %reader.addr.i158, align 8
  %call.i169 = call i32 %129(ptr noundef %130) #4
  %tobool3.i170 = icmp ne i32 %call.i169, 0
  br i1 %tobool3.i170, label %cond.true.i171, label %cond.false.i164

cond.true.i171:                                   ; preds = %land.lhs.true.i167
  %131 = load ptr, ptr %reader.addr.i158, align 8
  %132 = load ptr, ptr %131, align 8
  %133 = load i8, ptr %132, align 1
  %conv5.i172 = zext i8 %133 to i32
  br label %cond.end.i165

cond.false.i164:                                  ; preds = %land.lhs.true.i167, %if.end.i161
  br label %cond.end.i165

cond.end.i165:                                    ; preds = %cond.false.i164, %cond.true.i171
  %cond.i166 = phi i32 [ %conv5.i172, %cond.true.i171 ], [ -1, %cond.false.i164 ]
  store i32 %cond.i166, ptr %retval.i157, align 4
  br label %peek.exit175

peek.exit175:                                     ; preds = %if.then.i173, %cond.end.i165
  %134 = load i32, ptr %retval.i157, align 4
  store i32 %134, ptr %c.i75.i, align 4
  %135 = load i32, ptr %c.i75.i, align 4
  %cmp.i77.i = icmp sge i32 %135, 0
  br i1 %cmp.i77.i, label %if.then.i83.i, label %if.end.i78.i

if.then.i83.i:                                    ; preds = %peek.exit175
  %136 = load ptr, ptr %reader.addr.i74.i, align 8
  %137 = load ptr, ptr %136, align 8
  %incdec.ptr.i84.i = getelementptr inbounds nuw i8, ptr %137, i32 1
  store ptr %incdec.ptr.i84.i, ptr %136, align 8
  br label %if.end.i78.i

if.end.i78.i:                                     ; preds = %if.then.i83.i, %peek.exit175
  %138 = load i32, ptr %c.i75.i, align 4
  %cmp1.i79.i = icmp eq i32 %138, 10
  br i1 %cmp1.i79.i, label %if.then2.i80.i, label %take.exit85.i

if.then2.i80.i:                                   ; preds = %if.end.i78.i
  %139 = load ptr, ptr %reader.addr.i74.i, align 8
  %line.i81.i = getelementptr inbounds nuw %struct.Reader, ptr %139, i32 0, i32 3
  %140 = load i32, ptr %line.i81.i, align 8
  %inc.i82.i = add nsw i32 %140, 1
  store i32 %inc.i82.i, ptr %line.i81.i, align 8
  br label %take.exit85.i

take.exit85.i:                                    ; preds = %if.then2.i80.i, %if.end.i78.i
  %141 = load i32, ptr %c.i75.i, align 4
  store i32 %141, ptr %c.i120, align 4
  %cmp.i122 = icmp ne i32 %141, 34
  br i1 %cmp.i122, label %for.body.i123, label %for.end61.i

for.body.i123:                                    ; preds = %take.exit85.i
  %142 = load i32, ptr %c.i120, align 4
  %cmp1.i124 = icmp slt i32 %142, 0
  br i1 %cmp1.i124, label %if.then.i129, label %lor.lhs.false.i125

lor.lhs.false.i125:                               ; preds = %for.body.i123
  %143 = load i32, ptr %length.i, align 4
  %add.i = add nsw i32 %143, 3
  %144 = load i32, ptr %room.addr.i, align 4
  %cmp2.i = icmp sgt i32 %add.i, %144
  br i1 %cmp2.i, label %if.then.i129, label %if.end.i126

if.then.i129:                                     ; preds = %lor.lhs.false.i125, %for.body.i123
  store i32 -1, ptr %retval.i, align 4
  br label %read_text.exit

if.end.i126:                                      ; preds = %lor.lhs.false.i125
  %145 = load i32, ptr %c.i120, align 4
  %cmp3.i127 = icmp eq i32 %145, 92
  br i1 %cmp3.i127, label %if.then4.i, label %if.end56.i

if.then4.i:                                       ; preds = %if.end.i126
  %146 = load ptr, ptr %reader.addr.i119, align 8
  store ptr %146, ptr %reader.addr.i62.i, align 8
  %147 = load ptr, ptr %reader.addr.i62.i, align 8
  store ptr %147, ptr %reader.addr.i139, align 8
  %148 = load ptr, ptr %reader.addr.i139, align 8
  %149 = load ptr, ptr %148, align 8
  %150 = load ptr, ptr %reader.addr.i139, align 8
  %end.i140 = getelementptr inbounds nuw %struct.Reader, ptr %150, i32 0, i32 1
  %151 = load ptr, ptr %end.i140, align 8
  %cmp.i141 = icmp ult ptr %149, %151
  br i1 %cmp.i141, label %if.then.i154, label %if.end.i142

if.then.i154:                                     ; preds = %if.then4.i
  %152 = load ptr, ptr %reader.addr.i139, align 8
  %153 = load ptr, ptr %152, align 8
  %154 = load i8, ptr %153, align 1
  %conv.i155 = zext i8 %154 to i32
  store i32 %conv.i155, ptr %retval.i138, align 4
  br label %peek.exit156

if.end.i142:                                      ; preds = %if.then4.i
  %155 = load ptr, ptr %reader.addr.i139, align 8
  %refill.i143 = getelementptr inbounds nuw %struct.Reader, ptr %155, i32 0, i32 2
  %156 = load ptr, ptr %refill.i143, align 8
  %tobool.i144 = icmp ne ptr %156, null
  br i1 %tobool.i144, label %land.lhs.true.i148, label %cond.false.i145

land.lhs.true.i148:                               ; preds = %if.end.i142
  %157 = load ptr, ptr %reader.addr.i139, align 8
  %refill2.i149 = getelementptr inbounds nuw %struct.Reader, ptr %157, i32 0, i32 2
  %158 = load ptr, ptr %refill2.i149, align 8
  %159 = load ptr, ptr %reader.addr.i139, align 8
  %call.i150 = call i32 %158(ptr noundef %159) #4
  %tobool3.i151 = icmp ne i32 %call.i150, 0
  br i1 %tobool3.i151, label %cond.true.i152, label %cond.false.i145

cond.true.i152:                                   ; preds = %land.lhs.true.i148
  %160 = load ptr, ptr %reader.addr.i139, align 8
  %161 = load ptr, ptr %160, align 8
  %162 = load i8, ptr %161, align 1
  %conv5.i153 = zext i8 %162 to i32
  br label %cond.end.i146

cond.false.i145:                                  ; preds = %land.lhs.true.i148, %if.end.i142
  br label %cond.end.i146

cond.end.i146:                                    ; preds = %cond.false.i145, %cond.true.i152
  %cond.i147 = phi i32 [ %conv5.i153, %cond.true.i152 ], [ -1, %cond.false.i145 ]
  store i32 %cond.i147, ptr %retval.i138, align 4
  br label %peek.exit156

peek.exit156:                                     ; preds = %if.then.i154, %cond.end.i146
  %163 = load i32, ptr %retval.i138, align 4
  store i32 %163, ptr %c.i63.i, align 4
  %164 = load i32, ptr %c.i63.i, align 4
  %cmp.i65.i = icmp sge i32 %164, 0
  br i1 %cmp.i65.i, label %if.then.i71.i, label %if.end.i66.i

if.then.i71.i:                                    ; preds = %peek.exit156
  %165 = load ptr, ptr %reader.addr.i62.i, align 8
  %166 = load ptr, ptr %165, align 8
  %incdec.ptr.i72.i = getelementptr inbounds nuw i8, ptr %166, i32 1
  store ptr %incdec.ptr.i72.i, ptr %165, align 8
  br label %if.end.i66.i

if.end.i66.i:                                     ; preds = %if.then.i71.i, %peek.exit156
  %167 = load i32, ptr %c.i63.i, align 4
  %cmp1.i67.i = icmp eq i32 %167, 10
  br i1 %cmp1.i67.i, label %if.then2.i68.i, label %take.exit73.i

if.then2.i68.i:                                   ; preds = %if.end.i66.i
  %168 = load ptr, ptr %reader.addr.i62.i, align 8
  %line.i69.i = getelementptr inbounds nuw %struct.Reader, ptr %168, i32 0, i32 3
  %169 = load i32, ptr %line.i69.i, align 8
  %inc.i70.i = add nsw i32 %169, 1
  store i32 %inc.i70.i, ptr %line.i69.i, align 8
  br label %take.exit73.i

take.exit73.i:                                    ; preds = %if.then2.i68.i, %if.end.i66.i
  %170 = load i32, ptr %c.i63.i, align 4
  store i32 %170, ptr %c.i120, align 4
  switch i32 %170, label %sw.default.i [
    i32 110, label %sw.bb.i
    i32 116, label %sw.bb6.i
    i32 34, label %sw.bb7.i
    i32 92, label %sw.bb7.i
    i32 47, label %sw.bb7.i
    i32 117, label %sw.bb8.i
  ]

sw.bb.i:                                          ; preds = %take.exit73.i
  store i32 10, ptr %c.i120, align 4
  br label %sw.epilog.i

sw.bb6.i:                                         ; preds = %take.exit73.i
  store i32 9, ptr %c.i120, align 4
  br label %sw.epilog.i

sw.bb7.i:                                         ; preds = %take.exit73.i, %take.exit73.i, %take.exit73.i
  br label %sw.epilog.i

sw.bb8.i:                                         ; preds = %take.exit73.i
  store i32 0, ptr %c.i120, align 4
  store i32 0, ptr %digit.i, align 4
  br label %for.cond9.i

for.cond9.i:                                      ; preds = %if.end27.i, %sw.bb8.i
  %171 = load i32, ptr %digit.i, align 4
  %cmp10.i = icmp slt i32 %171, 4
  br i1 %cmp10.i, label %for.body11.i, label %for.end.i

for.body11.i:                                     ; preds = %for.cond9.i
  %172 = load ptr, ptr %reader.addr.i119, align 8
  store ptr %172, ptr %reader.addr.i.i, align 8
  %173 = load ptr, ptr %reader.addr.i.i, align 8
  store ptr %173, ptr %reader.addr.i131, align 8
  %174 = load ptr, ptr %reader.addr.i131, align 8
  %175 = load ptr, ptr %174, align 8
  %176 = load ptr, ptr %reader.addr.i131, align 8
  %end.i = getelementptr inbounds nuw %struct.Reader, ptr %176, i32 0, i32 1
  %177 = load ptr, ptr %end.i, align 8
  %cmp.i132 = icmp ult ptr %175, %177
  br i1 %cmp.i132, label %if.then.i136, label %if.end.i133

if.then.i136:                                     ; preds = %for.body11.i
  %178 = load ptr, ptr %reader.addr.i131, align 8
  %179 = load ptr, ptr %178, align 8
  %180 = load i8, ptr %179, align 1
  %conv.i137 = zext i8 %180 to i32
  store i32 %conv.i137, ptr %retval.i130, align 4
  br label %peek.exit

if.end.i133:                                      ; preds = %for.body11.i
  %181 = load ptr, ptr %reader.addr.i131, align 8
  %refill.i = getelementptr inbounds nuw %struct.Reader, ptr %181, i32 0, i32 2
  %182 = load ptr, ptr %refill.i, align 8
  %tobool.i = icmp ne ptr %182, null
  br i1 %tobool.i, label %land.lhs.true.i134, label %cond.false.i

land.lhs.true.i134:                               ; preds = %if.end.i133
  %183 = load ptr, ptr %reader.addr.i131, align 8
  %refill2.i = getelementptr inbounds nuw %struct.Reader, ptr %183, i32 0, i32 2
  %184 = load ptr, ptr %refill2.i, align 8
  %185 = load ptr, ptr %reader.addr.i131, align 8
  %call.i135 = call i32 %184(ptr noundef %185) #4
  %tobool3.i = icmp ne i32 %call.i135, 0
  br i1 %tobool3.i, label %cond.true.i, label %cond.false.i

cond.true.i:                                      ; preds = %land.lhs.true.i134
  %186 = load ptr, ptr %reader.addr.i131, align 8
  %187 = load ptr, ptr %186, align 8
  %188 = load i8, ptr %187, align 1
  %conv5.i = zext i8 %188 to i32
  br label %cond.end.i

cond.false.i:                                     ; preds = %land.lhs.true.i134, %if.end.i133
  br label %cond.end.i

cond.end.i:                                       ; preds = %cond.false.i, %cond.true.i
  %cond.i = phi i32 [ %conv5.i, %cond.true.i ], [ -1, %cond.false.i ]
  store i32 %cond.i, ptr %retval.i130, align 4
  br label %peek.exit

peek.exit:                                        ; preds = %if.then.i136, %cond.end.i
  %189 = load i32, ptr %retval.i130, align 4
  store i32 %189, ptr %c.i.i, align 4
  %190 = load i32, ptr %c.i.i, align 4
  %cmp.i.i = icmp sge i32 %190, 0
  br i1 %cmp.i.i, label %if.then.i.i, label %if.end.i.i

if.then.i.i:                                      ; preds = %peek.exit
  %191 = load ptr, ptr %reader.addr.i.i, align 8
  %192 = load ptr, ptr %191, align 8
  %incdec.ptr.i.i = getelementptr inbounds nuw i8, ptr %192, i32 1
  store ptr %incdec.ptr.i.i, ptr %191, align 8
  br label %if.end.i.i

if.end.i.i:                                       ; preds = %if.then.i.i, %peek.exit
  %193 = load i32, ptr %c.i.i, align 4
  %cmp1.i.i = icmp eq i32 %193, 10
  br i1 %cmp1.i.i, label %if.then2.i.i, label %take.exit.i

if.then2.i.i:                                     ; preds = %if.end.i.i
  %194 = load ptr, ptr %reader.addr.i.i, align 8
  %line.i.i = getelementptr inbounds nuw %struct.Reader, ptr %194, i32 0, i32 3
  %195 = load i32, ptr %line.i.i, align 8
  %inc.i.i = add nsw i32 %195, 1
  store i32 %inc.i.i, ptr %line.i.i, align 8
  br label %take.exit.i

take.exit.i:                                      ; preds = %if.then2.i.i, %if.end.i.i
  %196 = load i32, ptr %c.i.i, align 4
  %or.i = or i32 %196, 32
  store i32 %or.i, ptr %hex.i, align 4
  %197 = load i32, ptr %hex.i, align 4
  %cmp13.i = icmp sge i32 %197, 48
  br i1 %cmp13.i, label %land.lhs.true.i, label %if.else.i

land.lhs.true.i:                                  ; preds = %take.exit.i
  %198 = load i32, ptr %hex.i, align 4
  %cmp14.i = icmp sle i32 %198, 57
  br i1 %cmp14.i, label %if.then15.i, label %if.else.i

if.then15.i:                                      ; preds = %land.lhs.true.i
  %199 = load i32, ptr %c.i120, align 4
  %mul.i = mul nsw i32 %199, 16
  %200 = load i32, ptr %hex.i, align 4
  %add16.i = add nsw i32 %mul.i, %200
  %sub.i = sub nsw i32 %add16.i, 48
  store i32 %sub.i, ptr %c.i120, align 4
  br label %if.end27.i

if.else.i:                                        ; preds = %land.lhs.true.i, %take.exit.i
  %201 = load i32, ptr %hex.i, align 4
  %cmp17.i = icmp sge i32 %201, 97
  br i1 %cmp17.i, label %land.lhs.true18.i, label %if.else25.i

land.lhs.true18.i:                                ; preds = %if.else.i
  %202 = load i32, ptr %hex.i, align 4
  %cmp19.i = icmp sle i32 %202, 102
  br i1 %cmp19.i, label %if.then20.i, label %if.else25.i

if.then20.i:                                      ; preds = %land.lhs.true18.i
  %203 = load i32, ptr %c.i120, align 4
  %mul21.i = mul nsw i32 %203, 16
  %204 = load i32, ptr %hex.i, align 4
  %add22.i = add nsw i32 %mul21.i, %204
  %sub23.i = sub nsw i32 %add22.i, 97
  %add24.i = add nsw i32 %sub23.i, 10
  store i32 %add24.i, ptr %c.i120, align 4
  br label %if.end27.i

if.else25.i:                                      ; preds = %land.lhs.true18.i, %if.else.i
  store i32 -1, ptr %retval.i, align 4
  br label %read_text.exit

if.end27.i:                                       ; preds = %if.then20.i, %if.then15.i
  %205 = load i32, ptr %digit.i, align 4
  %inc.i128 = add nsw i32 %205, 1
  store i32 %inc.i128, ptr %digit.i, align 4
  br label %for.cond9.i, !llvm.loop !8

for.end.i:                                        ; preds = %for.cond9.i
  %206 = load i32, ptr %c.i120, align 4
  %cmp28.i = icmp sgt i32 %206, 2047
  br i1 %cmp28.i, label %if.then29.i, label %if.else38.i

if.then29.i:                                      ; preds = %for.end.i
  %207 = load i32, ptr %c.i120, align 4
  %shr.i = ashr i32 %207, 12
  %or30.i = or i32 224, %shr.i
  %conv.i = trunc i32 %or30.i to i8
  %208 = load ptr, ptr %out.addr.i, align 8
  %209 = load i32, ptr %length.i, align 4
  %inc31.i = add nsw i32 %209, 1
  store i32 %inc31.i, ptr %length.i, align 4
  %idxprom.i = sext i32 %209 to i64
  %arrayidx.i = getelementptr inbounds i8, ptr %208, i64 %idxprom.i
  store i8 %conv.i, ptr %arrayidx.i, align 1
  %210 = load i32, ptr %c.i120, align 4
  %shr32.i = ashr i32 %210, 6
  %and.i = and i32 %shr32.i, 63
  %or33.i = or i32 128, %and.i
  %conv34.i = trunc i32 %or33.i to i8
  %211 = load ptr, ptr %out.addr.i, align 8
  %212 = load i32, ptr %length.i, align 4
  %inc35.i = add nsw i32 %212, 1
  store i32 %inc35.i, ptr %length.i, align 4
  %idxprom36.i = sext i32 %212 to i64
  %arrayidx37.i = getelementptr inbounds i8, ptr %211, i64 %idxprom36.i
  store i8 %conv34.i, ptr %arrayidx37.i, align 1
  br label %if.end49.i

if.else38.i:                                      ; preds = %for.end.i
  %213 = load i32, ptr %c.i120, align 4
  %cmp39.i = icmp sgt i32 %213, 127
  br i1 %cmp39.i, label %if.then41.i, label %if.end48.i

if.then41.i:                                      ; preds = %if.else38.i
  %214 = load i32, ptr %c.i120, align 4
  %shr42.i = ashr i32 %214, 6
  %or43.i = or i32 192, %shr42.i
  %conv44.i = trunc i32 %or43.i to i8
  %215 = load ptr, ptr %out.addr.i, align 8
  %216 = load i32, ptr %length.i, align 4
  %inc45.i = add nsw i32 %216, 1
  store i32 %inc45.i, ptr %length.i, align 4
  %idxprom46.i = sext i32 %216 to i64
  %arrayidx47.i = getelementptr inbounds i8, ptr %215, i64 %idxprom46.i
  store i8 %conv44.i, ptr %arrayidx47.i, align 1
  br label %if.end48.i

if.end48.i:                                       ; preds = %if.then41.i, %if.else38.i
  br label %if.end49.i

if.end49.i:                                       ; preds = %if.end48.i, %if.then29.i
  %217 = load i32, ptr %c.i120, align 4
  %cmp50.i = icmp sgt i32 %217, 127
  br i1 %cmp50.i, label %if.then52.i, label %if.end55.i

if.then52.i:                                      ; preds = %if.end49.i
  %218 = load i32, ptr %c.i120, align 4
  %and53.i = and i32 %218, 63
  %or54.i = or i32 128, %and53.i
  store i32 %or54.i, ptr %c.i120, align 4
  br label %if.end55.i

if.end55.i:                                       ; preds = %if.then52.i, %if.end49.i
  br label %sw.epilog.i

sw.default.i:                                     ; preds = %take.exit73.i
  store i32 -1, ptr %retval.i, align 4
  br label %read_text.exit

sw.epilog.i:                                      ; preds = %if.end55.i, %sw.bb7.i, %sw.bb6.i, %sw.bb.i
  br label %if.end56.i

if.end56.i:                                       ; preds = %sw.epilog.i, %if.end.i126
  %219 = load i32, ptr %c.i120, align 4
  %conv57.i = trunc i32 %219 to i8
  %220 = load ptr, ptr %out.addr.i, align 8
  %221 = load i32, ptr %length.i, align 4
  %inc58.i = add nsw i32 %221, 1
  store i32 %inc58.i, ptr %length.i, align 4
  %idxprom59.i = sext i32 %221 to i64
  %arrayidx60.i = getelementptr inbounds i8, ptr %220, i64 %idxprom59.i
  store i8 %conv57.i, ptr %arrayidx60.i, align 1
  br label %for.cond.i121, !llvm.loop !9

for.end61.i:                                      ; preds = %take.exit85.i
  %222 = load i32, ptr %length.i, align 4
  store i32 %222, ptr %retval.i, align 4
  br label %read_text.exit

read_text.exit:                                   ; preds = %if.then.i129, %if.else25.i, %sw.default.i, %for.end61.i
  %223 = load i32, ptr %retval.i, align 4
  store i32 %223, ptr %length, align 4
  %cmp18 = icmp slt i32 %223, 0
  br i1 %cmp18, label %if.then20, label %if.end21

if.then20:                                        ; preds = %read_text.exit
  br label %fail

if.end21:                                         ; preds = %read_text.exit
  %224 = load ptr, ptr %reader.addr, align 8
  store ptr %224, ptr %reader.addr.i, align 8
  br label %for.cond.i

for.cond.i:                                       ; preds = %if.end.i, %if.end21
  %225 = load ptr, ptr %reader.addr.i, align 8
  store ptr %225, ptr %reader.addr.i291, align 8
  %226 = load ptr, ptr %reader.addr.i291, align 8
  %227 = load ptr, ptr %226, align 8
  %228 = load ptr, ptr %reader.addr.i291, align 8
  %end.i292 = getelementptr inbounds nuw %struct.Reader, ptr %228, i32 0, i32 1
  %229 = load ptr, ptr %end.i292, align 8
  %cmp.i293 = icmp ult ptr %227, %229
  br i1 %cmp.i293, label %if.then.i306, label %if.end.i294

if.then.i306:                                     ; preds = %for.cond.i
  %230 = load ptr, ptr %reader.addr.i291, align 8
  %231 = load ptr, ptr %230, align 8
  %232 = load i8, ptr %231, align 1
  %conv.i307 = zext i8 %232 to i32
  store i32 %conv.i307, ptr %retval.i290, align 4
  br label %peek.exit308

if.end.i294:                                      ; preds = %for.cond.i
  %233 = load ptr, ptr %reader.addr.i291, align 8
  %refill.i295 = getelementptr inbounds nuw %struct.Reader, ptr %233, i32 0, i32 2
  %234 = load ptr, ptr %refill.i295, align 8
  %tobool.i296 = icmp ne ptr %234, null
  br i1 %tobool.i296, label %land.lhs.true.i300, label %cond.false.i297

land.lhs.true.i300:                               ; preds = %if.end.i294
  %235 = load ptr, ptr %reader.addr.i291, align 8
  %refill2.i301 = getelementptr inbounds nuw %struct.Reader, ptr %235, i32 0, i32 2
  %236 = load ptr, ptr %refill2.i301, align 8
  %237 = load ptr, ptr %reader.addr.i291, align 8
  %call.i302 = call i32 %236(ptr noundef %237) #4
  %tobool3.i303 = icmp ne i32 %call.i302, 0
  br i1 %tobool3.i303, label %cond.true.i304, label %cond.false.i297

cond.true.i304:                                   ; preds = %land.lhs.true.i300
  %238 = load ptr, ptr %reader.addr.i291, align 8
  %239 = load ptr, ptr %238, align 8
  %240 = load i8, ptr %239, align 1
  %conv5.i305 = zext i8 %240 to i32
  br label %cond.end.i298

cond.false.i297:                                  ; preds = %land.lhs.true.i300, %if.end.i294
  br label %cond.end.i298

cond.end.i298:                                    ; preds = %cond.false.i297, %cond.true.i304
  %cond.i299 = phi i32 [ %conv5.i305, %cond.true.i304 ], [ -1, %cond.false.i297 ]
  store i32 %cond.i299, ptr %retval.i290, align 4
  br label %peek.exit308

peek.exit308:                                     ; preds = %if.then.i306, %cond.end.i298
  %241 = load i32, ptr %retval.i290, align 4
  store i32 %241, ptr %c.i, align 4
  %cmp.i = icmp eq i32 %241, 32
  br i1 %cmp.i, label %lor.end.i, label %lor.lhs.false.i

lor.lhs.false.i:                                  ; preds = %peek.exit308
  %242 = load i32, ptr %c.i, align 4
  %cmp1.i = icmp eq i32 %242, 9
  br i1 %cmp1.i, label %lor.end.i, label %lor.lhs.false2.i

lor.lhs.false2.i:                                 ; preds = %lor.lhs.false.i
  %243 = load i32, ptr %c.i, align 4
  %cmp3.i = icmp eq i32 %243, 10
  br i1 %cmp3.i, label %lor.end.i, label %lor.rhs.i

lor.rhs.i:                                        ; preds = %lor.lhs.false2.i
  %244 = load i32, ptr %c.i, align 4
  %cmp4.i = icmp eq i32 %244, 35
  br label %lor.end.i

lor.end.i:                                        ; preds = %lor.rhs.i, %lor.lhs.false2.i, %lor.lhs.false.i, %peek.exit308
  %245 = phi i1 [ true, %lor.lhs.false2.i ], [ true, %lor.lhs.false.i ], [ true, %peek.exit308 ], [ %cmp4.i, %lor.rhs.i ]
  br i1 %245, label %for.body.i, label %skip_space.exit

for.body.i:                                       ; preds = %lor.end.i
  %246 = load ptr, ptr %reader.addr.i, align 8
  store ptr %246, ptr %reader.addr.i95, align 8
  %247 = load ptr, ptr %reader.addr.i95, align 8
  store ptr %247, ptr %reader.addr.i196, align 8
  %248 = load ptr, ptr %reader.addr.i196, align 8
  %249 = load ptr, ptr %248, align 8
  %250 = load ptr, ptr %reader.addr.i196, align 8
  %end.i197 = getelementptr inbounds nuw %struct.Reader, ptr %250, i32 0, i32 1
  %251 = load ptr, ptr %end.i197, align 8
  %cmp.i198 = icmp ult ptr %249, %251
  br i1 %cmp.i198, label %if.then.i211, label %if.end.i199

if.then.i211:                                     ; preds = %for.body.i
  %252 = load ptr, ptr %reader.addr.i196, align 8
  %253 = load ptr, ptr %252, align 8
  %254 = load i8, ptr %253, align 1
  %conv.i212 = zext i8 %254 to i32
  store i32 %conv.i212, ptr %retval.i195, align 4
  br label %peek.exit213

if.end.i199:                                      ; preds = %for.body.i
  %255 = load ptr, ptr %reader.addr.i196, align 8
  %refill.i200 = getelementptr inbounds nuw %struct.Reader, ptr %255, i32 0, i32 2
  %256 = load ptr, ptr %refill.i200, align 8
  %tobool.i201 = icmp ne ptr %256, null
  br i1 %tobool.i201, label %land.lhs.true.i205, label %cond.false.i202

land.lhs.true.i205:                               ; preds = %if.end.i199
  %257 = load ptr, ptr %reader.addr.i196, align 8
  %refill2.i206 = getelementptr inbounds nuw %struct.Reader, ptr %257, i32 0, i32 2
  %258 = load ptr, ptr %refill2.i206, align 8
  %259 = load ptr, ptr %reader.addr.i196, align 8
  %call.i207 = call i32 %258(ptr noundef %259) #4
  %tobool3.i208 = icmp ne i32 %call.i207, 0
  br i1 %tobool3.i208, label %cond.true.i209, label %cond.false.i202

cond.true.i209:                                   ; preds = %land.lhs.true.i205
  %260 = load ptr, ptr %reader.addr.i196, align 8
  %261 = load ptr, ptr %260, align 8
  %262 = load i8, ptr %261, align 1
  %conv5.i210 = zext i8 %262 to i32
  br label %cond.end.i203

cond.false.i202:                                  ; preds = %land.lhs.true.i205, %if.end.i199
  br label %cond.end.i203

cond.end.i203:                                    ; preds = %cond.false.i202, %cond.true.i209
  %cond.i204 = phi i32 [ %conv5.i210, %cond.true.i209 ], [ -1, %cond.false.i202 ]
  store i32 %cond.i204, ptr %retval.i195, align 4
  br label %peek.exit213

peek.exit213:                                     ; preds = %if.then.i211, %cond.end.i203
  %263 = load i32, ptr %retval.i195, align 4
  store i32 %263, ptr %c.i96, align 4
  %264 = load i32, ptr %c.i96, align 4
  %cmp.i98 = icmp sge i32 %264, 0
  br i1 %cmp.i98, label %if.then.i104, label %if.end.i99

if.then.i104:                                     ; preds = %peek.exit213
  %265 = load ptr, ptr %reader.addr.i95, align 8
  %266 = load ptr, ptr %265, align 8
  %incdec.ptr.i105 = getelementptr inbounds nuw i8, ptr %266, i32 1
  store ptr %incdec.ptr.i105, ptr %265, align 8
  br label %if.end.i99

if.end.i99:                                       ; preds = %if.then.i104, %peek.exit213
  %267 = load i32, ptr %c.i96, align 4
  %cmp1.i100 = icmp eq i32 %267, 10
  br i1 %cmp1.i100, label %if.then2.i101, label %take.exit106

if.then2.i101:                                    ; preds = %if.end.i99
  %268 = load ptr, ptr %reader.addr.i95, align 8
  %line.i102 = getelementptr inbounds nuw %struct.Reader, ptr %268, i32 0, i32 3
  %269 = load i32, ptr %line.i102, align 8
  %inc.i103 = add nsw i32 %269, 1
  store i32 %inc.i103, ptr %line.i102, align 8
  br label %take.exit106

take.exit106:                                     ; preds = %if.end.i99, %if.then2.i101
  %270 = load i32, ptr %c.i96, align 4
  %cmp6.i = icmp eq i32 %270, 35
  br i1 %cmp6.i, label %if.then.i, label %if.end.i

if.then.i:                                        ; preds = %take.exit106
  br label %while.cond.i

while.cond.i:                                     ; preds = %while.body.i, %if.then.i
  %271 = load ptr, ptr %reader.addr.i, align 8
  store ptr %271, ptr %reader.addr.i83, align 8
  %272 = load ptr, ptr %reader.addr.i83, align 8
  store ptr %272, ptr %reader.addr.i215, align 8
  %273 = load ptr, ptr %reader.addr.i215, align 8
  %274 = load ptr, ptr %273, align 8
  %275 = load ptr, ptr %reader.addr.i215, align 8
  %end.i216 = getelementptr inbounds nuw %struct.Reader, ptr %275, i32 0, i32 1
  %276 = load ptr, ptr %end.i216, align 8
  %cmp.i217 = icmp ult ptr %274, %276
  br i1 %cmp.i217, label %if.then.i230, label %if.end.i218

if.then.i230:                                     ; preds = %while.cond.i
  %277 = load ptr, ptr %reader.addr.i215, align 8
  %278 = load ptr, ptr %277, align 8
  %279 = load i8, ptr %278, align 1
  %conv.i231 = zext i8 %279 to i32
  store i32 %conv.i231, ptr %retval.i214, align 4
  br label %peek.exit232

if.end.i218:                                      ; preds = %while.cond.i
  %280 = load ptr, ptr %reader.addr.i215, align 8
  %refill.i219 = getelementptr inbounds nuw %struct.Reader, ptr %280, i32 0, i32 2
  %281 = load ptr, ptr %refill.i219, align 8
  %tobool.i220 = icmp ne ptr %281, null
  br i1 %tobool.i220, label %land.lhs.true.i224, label %cond.false.i221

land.lhs.true.i224:                               ; preds = %if.end.i218
  %282 = load ptr, ptr %reader.addr.i215, align 8
  %refill2.i225 = getelementptr inbounds nuw %struct.Reader, ptr %282, i32 0, i32 2
  %283 = load ptr, ptr %refill2.i225, align 8
  %284 = load ptr, ptr %reader.addr.i215, align 8
  %call.i226 = call i32 %283(ptr noundef %284) #4
  %tobool3.i227 = icmp ne i32 %call.i226, 0
  br i1 %tobool3.i227, label %cond.true.i228, label %cond.false.i221

cond.true.i228:                                   ; preds = %land.lhs.true.i224
  %285 = load ptr, ptr %reader.addr.i215, align 8
  %286 = load ptr, ptr %285, align 8
  %287 = load i8, ptr %286, align 1
  %conv5.i229 = zext i8 %287 to i32
  br label %cond.end.i222

cond.false.i221:                                  ; preds = %land.lhs.true.i224, %if.end.i218
  br label %cond.end.i222

cond.end.i222:                                    ; preds = %cond.false.i221, %cond.true.i228
  %cond.i223 = phi i32 [ %conv5.i229, %cond.true.i228 ], [ -1, %cond.false.i221 ]
  store i32 %cond.i223, ptr %retval.i214, align 4
  br label %peek.exit232

peek.exit232:                                     ; preds = %if.then.i230, %cond.end.i222
  %288 = load i32, ptr %retval.i214, align 4
  store i32 %288, ptr %c.i84, align 4
  %289 = load i32, ptr %c.i84, align 4
  %cmp.i86 = icmp sge i32 %289, 0
  br i1 %cmp.i86, label %if.then.i92, label %if.end.i87

if.then.i92:                                      ; preds = %peek.exit232
  %290 = load ptr, ptr %reader.addr.i83, align 8
  %291 = load ptr, ptr %290, align 8
  %incdec.ptr.i93 = getelementptr inbounds nuw i8, ptr %291, i32 1
  store ptr %incdec.ptr.i93, ptr %290, align 8
  br label %if.end.i87

if.end.i87:                                       ; preds = %if.then.i92, %peek.exit232
  %292 = load i32, ptr %c.i84, align 4
  %cmp1.i88 = icmp eq i32 %292, 10
  br i1 %cmp1.i88, label %if.then2.i89, label %take.exit94

if.then2.i89:                                     ; preds = %if.end.i87
  %293 = load ptr, ptr %reader.addr.i83, align 8
  %line.i90 = getelementptr inbounds nuw %struct.Reader, ptr %293, i32 0, i32 3
  %294 = load i32, ptr %line.i90, align 8
  %inc.i91 = add nsw i32 %294, 1
  store i32 %inc.i91, ptr %line.i90, align 8
  br label %take.exit94

take.exit94:                                      ; preds = %if.end.i87, %if.then2.i89
  %295 = load i32, ptr %c.i84, align 4
  store i32 %295, ptr %c.i, align 4
  %cmp8.i = icmp sge i32 %295, 0
  br i1 %cmp8.i, label %land.rhs.i, label %land.end.i

land.rhs.i:                                       ; preds = %take.exit94
  %296 = load i32, ptr %c.i, align 4
  %cmp9.i = icmp ne i32 %296, 10
  br label %land.end.i

land.end.i:                                       ; preds = %land.rhs.i, %take.exit94
  %297 = phi i1 [ false, %take.exit94 ], [ %cmp9.i, %land.rhs.i ]
  br i1 %297, label %while.body.i, label %while.end.i

while.body.i:                                     ; preds = %land.end.i
  br label %while.cond.i, !llvm.loop !5

while.end.i:                                      ; preds = %land.end.i
  br label %if.end.i

if.end.i:                                         ; preds = %while.end.i, %take.exit106
  br label %for.cond.i, !llvm.loop !7

skip_space.exit:                                  ; preds = %lor.end.i
  %298 = load ptr, ptr %reader.addr, align 8
  store ptr %298, ptr %reader.addr.i310, align 8
  %299 = load ptr, ptr %reader.addr.i310, align 8
  %300 = load ptr, ptr %299, align 8
  %301 = load ptr, ptr %reader.addr.i310, align 8
  %end.i311 = getelementptr inbounds nuw %struct.Reader, ptr %301, i32 0, i32 1
  %302 = load ptr, ptr %end.i311, align 8
  %cmp.i312 = icmp ult ptr %300, %302
  br i1 %cmp.i312, label %if.then.i324, label %if.end.i313

if.then.i324:                                     ; preds = %skip_space.exit
  %303 = load ptr, ptr %reader.addr.i310, align 8
  %304 = load ptr, ptr %303, align 8
  %305 = load i8, ptr %304, align 1
  %conv.i325 = zext i8 %305 to i32
  store i32 %conv.i325, ptr %retval.i309, align 4
  br label %peek.exit326

if.end.i313:                                      ; preds = %skip_space.exit
  %306 = load ptr, ptr %reader.addr.i310, align 8
  %refill.i314 = getelementptr inbounds nuw %struct.Reader, ptr %306, i32 0, i32 2
  %307 = load ptr, ptr %refill.i314, align 8
  %tobool.i315 = icmp ne ptr %307, null
  br i1 %tobool.i315, label %land.lhs.true.i319, label %cond.false.i316

land.lhs.true.i319:                               ; preds = %if.end.i313
  %308 = load ptr, ptr %reader.addr.i310, align 8
  %refill2.i320 = getelementptr inbounds nuw %struct.Reader, ptr %308, i32 0, i32 2
  %309 = load ptr, ptr %refill2.i320, align 8
  %310 = load ptr, ptr %reader.addr.i310, align 8
  %call.i = call i32 %309(ptr noundef %310) #4
  %tobool3.i321 = icmp ne i32 %call.i, 0
  br i1 %tobool3.i321, label %cond.true.i322, label %cond.false.i316

cond.true.i322:                                   ; preds = %land.lhs.true.i319
  %311 = load ptr, ptr %reader.addr.i310, align 8
  %312 = load ptr, ptr %311, align 8
  %313 = load i8, ptr %312, align 1
  %conv5.i323 = zext i8 %313 to i32
  br label %cond.end.i317

cond.false.i316:                                  ; preds = %land.lhs.true.i319, %if.end.i313
  br label %cond.end.i317

cond.end.i317:                                    ; preds = %cond.false.i316, %cond.true.i322
  %cond.i318 = phi i32 [ %conv5.i323, %cond.true.i322 ], [ -1, %cond.false.i316 ]
  store i32 %cond.i318, ptr %retval.i309, align 4
  br label %peek.exit326

peek.exit326:                                     ; preds = %if.then.i324, %cond.end.i317
  %314 = load i32, ptr %retval.i309, align 4
  %cmp23 = icmp eq i32 %314, 58
  %315 = zext i1 %cmp23 to i64
  %cond25 = select i1 %cmp23, i32 107, i32 115
  %arraydecay26 = getelementptr inbounds [256 x i8], ptr %text, i64 0, i64 0
  %316 = load i32, ptr %length, align 4
  call void @emit(i32 noundef %cond25, double noundef 0.000000e+00, ptr noundef %arraydecay26, i32 noundef %316)
  br label %sw.epilog

sw.default:                                       ; preds = %take.exit118
  %317 = load i32, ptr %c, align 4
  %cmp27 = icmp ne i32 %317, 45
  br i1 %cmp27, label %land.lhs.true, label %if.end35

land.lhs.true:                                    ; preds = %sw.default
  %318 = load i32, ptr %c, align 4
  %cmp29 = icmp slt i32 %318, 48
  br i1 %cmp29, label %if.then34, label %lor.lhs.false31

lor.lhs.false31:                                  ; preds = %land.lhs.true
  %319 = load i32, ptr %c, align 4
  %cmp32 = icmp sgt i32 %319, 57
  br i1 %cmp32, label %if.then34, label %if.end35

if.then34:                                        ; preds = %lor.lhs.false31, %land.lhs.true
  br label %fail

if.end35:                                         ; preds = %lor.lhs.false31, %sw.default
  %320 = load ptr, ptr %reader.addr, align 8
  %321 = load i32, ptr %c, align 4
  store ptr %320, ptr %reader.addr.i329, align 8
  store i32 %321, ptr %c.addr.i, align 4
  %322 = load i32, ptr %c.addr.i, align 4
  %cmp.i330 = icmp eq i32 %322, 45
  br i1 %cmp.i330, label %cond.true.i362, label %cond.false.i331

cond.true.i362:                                   ; preds = %if.end35
  br label %cond.end.i333

cond.false.i331:                                  ; preds = %if.end35
  %323 = load i32, ptr %c.addr.i, align 4
  %sub.i332 = sub nsw i32 %323, 48
  br label %cond.end.i333

cond.end.i333:                                    ; preds = %cond.false.i331, %cond.true.i362
  %cond.i334 = phi i32 [ 0, %cond.true.i362 ], [ %sub.i332, %cond.false.i331 ]
  %conv.i335 = sitofp i32 %cond.i334 to double
  store double %conv.i335, ptr %value.i, align 8
  store double 1.000000e+00, ptr %scale.i, align 8
  %324 = load i32, ptr %c.addr.i, align 4
  %cmp1.i336 = icmp eq i32 %324, 45
  %325 = zext i1 %cmp1.i336 to i64
  %cond3.i = select i1 %cmp1.i336, i32 -1, i32 1
  store i32 %cond3.i, ptr %sign.i, align 4
  store i32 0, ptr %is_fraction.i, align 4
  br label %while.cond.i337

while.cond.i337:                                  ; preds = %if.end17.i, %cond.end.i333
  %326 = load ptr, ptr %reader.addr.i329, align 8
  store ptr %326, ptr %reader.addr.i26.i, align 8
  %327 = load ptr, ptr %reader.addr.i26.i, align 8
  %328 = load ptr, ptr %327, align 8
  %329 = load ptr, ptr %reader.addr.i26.i, align 8
  %end.i27.i = getelementptr inbounds nuw %struct.Reader, ptr %329, i32 0, i32 1
  %330 = load ptr, ptr %end.i27.i, align 8
  %cmp.i28.i = icmp ult ptr %328, %330
  br i1 %cmp.i28.i, label %if.then.i40.i, label %if.end.i29.i

if.then.i40.i:                                    ; preds = %while.cond.i337
  %331 = load ptr, ptr %reader.addr.i26.i, align 8
  %332 = load ptr, ptr %331, align 8
  %333 = load i8, ptr %332, align 1
  %conv.i41.i = zext i8 %333 to i32
  store i32 %conv.i41.i, ptr %retval.i25.i, align 4
  br label %peek.exit42.i

if.end.i29.i:                                     ; preds = %while.cond.i337
  %334 = load ptr, ptr %reader.addr.i26.i, align 8
  %refill.i30.i = getelementptr inbounds nuw %struct.Reader, ptr %334, i32 0, i32 2
  %335 = load ptr, ptr %refill.i30.i, align 8
  %tobool.i31.i = icmp ne ptr %335, null
  br i1 %tobool.i31.i, label %land.lhs.true.i35.i, label %cond.false.i32.i

land.lhs.true.i35.i:                              ; preds = %if.end.i29.i
  %336 = load ptr, ptr %reader.addr.i26.i, align 8
  %refill2.i36.i = getelementptr inbounds nuw %struct.Reader, ptr %336, i32 0, i32 2
  %337 = load ptr, ptr %refill2.i36.i, align 8
  %338 = load ptr, ptr %reader.addr.i26.i, align 8
  %call.i.i = call i32 %337(ptr noundef %338) #4
  %tobool3.i37.i = icmp ne i32 %call.i.i, 0
  br i1 %tobool3.i37.i, label %cond.true.i38.i, label %cond.false.i32.i

cond.true.i38.i:                                  ; preds = %land.lhs.true.i35.i
  %339 = load ptr, ptr %reader.addr.i26.i, align 8
  %340 = load ptr, ptr %339, align 8
  %341 = load i8, ptr %340, align 1
  %conv5.i39.i = zext i8 %341 to i32
  br label %cond.end.i33.i

cond.false.i32.i:                                 ; preds = %land.lhs.true.i35.i, %if.end.i29.i
  br label %cond.end.i33.i

cond.end.i33.i:                                   ; preds = %cond.false.i32.i, %cond.true.i38.i
  %cond.i34.i = phi i32 [ %conv5.i39.i, %cond.true.i38.i ], [ -1, %cond.false.i32.i ]
  store i32 %cond.i34.i, ptr %retval.i25.i, align 4
  br label %peek.exit42.i

peek.exit42.i:                                    ; preds = %cond.end.i33.i, %if.then.i40.i
  %342 = load i32, ptr %retval.i25.i, align 4
  store i32 %342, ptr %c.addr.i, align 4
  %cmp4.i338 = icmp sge i32 %342, 48
  br i1 %cmp4.i338, label %land.lhs.true.i360, label %lor.rhs.i339

land.lhs.true.i360:                               ; preds = %peek.exit42.i
  %343 = load i32, ptr %c.addr.i, align 4
  %cmp6.i361 = icmp sle i32 %343, 57
  br i1 %cmp6.i361, label %lor.end.i342, label %lor.rhs.i339

lor.rhs.i339:                                     ; preds = %land.lhs.true.i360, %peek.exit42.i
  %344 = load i32, ptr %c.addr.i, align 4
  %cmp8.i340 = icmp eq i32 %344, 46
  br i1 %cmp8.i340, label %land.rhs.i358, label %land.end.i341

land.rhs.i358:                                    ; preds = %lor.rhs.i339
  %345 = load i32, ptr %is_fraction.i, align 4
  %tobool.i359 = icmp ne i32 %345, 0
  %lnot.i = xor i1 %tobool.i359, true
  br label %land.end.i341

land.end.i341:                                    ; preds = %land.rhs.i358, %lor.rhs.i339
  %346 = phi i1 [ false, %lor.rhs.i339 ], [ %lnot.i, %land.rhs.i358 ]
  br label %lor.end.i342

lor.end.i342:                                     ; preds = %land.end.i341, %land.lhs.true.i360
  %347 = phi i1 [ true, %land.lhs.true.i360 ], [ %346, %land.end.i341 ]
  br i1 %347, label %while.body.i344, label %read_number.exit

while.body.i344:                                  ; preds = %lor.end.i342
  %348 = load ptr, ptr %reader.addr.i329, align 8
  store ptr %348, ptr %reader.addr.i.i327, align 8
  %349 = load ptr, ptr %reader.addr.i.i327, align 8
  store ptr %349, ptr %reader.addr.i20.i, align 8
  %350 = load ptr, ptr %reader.addr.i20.i, align 8
  %351 = load ptr, ptr %350, align 8
  %352 = load ptr, ptr %reader.addr.i20.i, align 8
  %end.i.i = getelementptr inbounds nuw %struct.Reader, ptr %352, i32 0, i32 1
  %353 = load ptr, ptr %end.i.i, align 8
  %cmp.i21.i = icmp ult ptr %351, %353
  br i1 %cmp.i21.i, label %if.then.i24.i, label %if.end.i22.i

if.then.i24.i:                                    ; preds = %while.body.i344
  %354 = load ptr, ptr %reader.addr.i20.i, align 8
  %355 = load ptr, ptr %354, align 8
  %356 = load i8, ptr %355, align 1
  %conv.i.i = zext i8 %356 to i32
  store i32 %conv.i.i, ptr %retval.i.i, align 4
  br label %peek.exit.i

if.end.i22.i:                                     ; preds = %while.body.i344
  %357 = load ptr, ptr %reader.addr.i20.i, align 8
  %refill.i.i = getelementptr inbounds nuw %struct.Reader, ptr %357, i32 0, i32 2
  %358 = load ptr, ptr %refill.i.i, align 8
  %tobool.i.i = icmp ne ptr %358, null
  br i1 %tobool.i.i, label %land.lhs.true.i.i, label %cond.false.i.i

land.lhs.true.i.i:                                ; preds = %if.end.i22.i
  %359 = load ptr, ptr %reader.addr.i20.i, align 8
  %refill2.i.i = getelementptr inbounds nuw %struct.Reader, ptr %359, i32 0, i32 2
  %360 = load ptr, ptr %refill2.i.i, align 8
  %361 = load ptr, ptr %reader.addr.i20.i, align 8
  %call.i23.i = call i32 %360(ptr noundef %361) #4
  %tobool3.i.i = icmp ne i32 %call.i23.i, 0
  br i1 %tobool3.i.i, label %cond.true.i.i, label %cond.false.i.i

cond.true.i.i:                                    ; preds = %land.lhs.true.i.i
  %362 = load ptr, ptr %reader.addr.i20.i, align 8
  %363 = load ptr, ptr %362, align 8
  %364 = load i8, ptr %363, align 1
  %conv5.i.i = zext i8 %364 to i32
  br label %cond.end.i.i

cond.false.i.i:                                   ; preds = %land.lhs.true.i.i, %if.end.i22.i
  br label %cond.end.i.i

cond.end.i.i:                                     ; preds = %cond.false.i.i, %cond.true.i.i
  %cond.i.i = phi i32 [ %conv5.i.i, %cond.true.i.i ], [ -1, %cond.false.i.i ]
  store i32 %cond.i.i, ptr %retval.i.i, align 4
  br label %peek.exit.i

peek.exit.i:                                      ; preds = %cond.end.i.i, %if.then.i24.i
  %365 = load i32, ptr %retval.i.i, align 4
  store i32 %365, ptr %c.i.i328, align 4
  %366 = load i32, ptr %c.i.i328, align 4
  %cmp.i.i345 = icmp sge i32 %366, 0
  br i1 %cmp.i.i345, label %if.then.i.i356, label %if.end.i.i346

if.then.i.i356:                                   ; preds = %peek.exit.i
  %367 = load ptr, ptr %reader.addr.i.i327, align 8
  %368 = load ptr, ptr %367, align 8
  %incdec.ptr.i.i357 = getelementptr inbounds nuw i8, ptr %368, i32 1
  store ptr %incdec.ptr.i.i357, ptr %367, align 8
  br label %if.end.i.i346

if.end.i.i346:                                    ; preds = %if.then.i.i356, %peek.exit.i
  %369 = load i32, ptr %c.i.i328, align 4
  %cmp1.i.i347 = icmp eq i32 %369, 10
  br i1 %cmp1.i.i347, label %if.then2.i.i353, label %take.exit.i348

if.then2.i.i353:                                  ; preds = %if.end.i.i346
  %370 = load ptr, ptr %reader.addr.i.i327, align 8
  %line.i.i354 = getelementptr inbounds nuw %struct.Reader, ptr %370, i32 0, i32 3
  %371 = load i32, ptr %line.i.i354, align 8
  %inc.i.i355 = add nsw i32 %371, 1
  store i32 %inc.i.i355, ptr %line.i.i354, align 8
  br label %take.exit.i348

take.exit.i348:                                   ; preds = %if.then2.i.i353, %if.end.i.i346
  %372 = load i32, ptr %c.i.i328, align 4
  %cmp11.i = icmp eq i32 %372, 46
  br i1 %cmp11.i, label %if.then.i352, label %if.else.i349

if.then.i352:                                     ; preds = %take.exit.i348
  store i32 1, ptr %is_fraction.i, align 4
  br label %if.end17.i

if.else.i349:                                     ; preds = %take.exit.i348
  %373 = load double, ptr %value.i, align 8
  %374 = load i32, ptr %c.addr.i, align 4
  %conv13.i = sitofp i32 %374 to double
  %375 = call double @llvm.fmuladd.f64(double %373, double 1.000000e+01, double %conv13.i)
  %sub14.i = fsub double %375, 4.800000e+01
  store double %sub14.i, ptr %value.i, align 8
  %376 = load i32, ptr %is_fraction.i, align 4
  %tobool15.i = icmp ne i32 %376, 0
  br i1 %tobool15.i, label %if.then16.i, label %if.end.i350

if.then16.i:                                      ; preds = %if.else.i349
  %377 = load double, ptr %scale.i, align 8
  %mul.i351 = fmul double %377, 1.000000e+01
  store double %mul.i351, ptr %scale.i, align 8
  br label %if.end.i350

if.end.i350:                                      ; preds = %if.then16.i, %if.else.i349
  br label %if.end17.i

if.end17.i:                                       ; preds = %if.end.i350, %if.then.i352
  br label %while.cond.i337, !llvm.loop !10

read_number.exit:                                 ; preds = %lor.end.i342
  %378 = load i32, ptr %sign.i, align 4
  %conv18.i = sitofp i32 %378 to double
  %379 = load double, ptr %value.i, align 8
  %mul19.i = fmul double %conv18.i, %379
  %380 = load double, ptr %scale.i, align 8
  %div.i = fdiv double %mul19.i, %380
  call void @emit(i32 noundef 110, double noundef %div.i, ptr noundef null, i32 noundef 0)
  br label %sw.epilog

sw.epilog:                                        ; preds = %read_number.exit, %peek.exit326, %if.end14, %if.end
  br label %for.inc

for.inc:                                          ; preds = %sw.epilog, %sw.bb15
  %381 = load i32, ptr %count, align 4
  %inc37 = add nsw i32 %381, 1
  store i32 %inc37, ptr %count, align 4
  br label %for.cond

fail:                                             ; preds = %if.then34, %if.then20, %if.then13, %if.then
  %382 = load ptr, ptr %reader.addr, align 8
  call void @report(ptr noundef %382, ptr noundef @.str) #5
  store i32 -1, ptr %retval, align 4
  br label %return

return:                                           ; preds = %fail, %cond.end
  %383 = load i32, ptr %retval, align 4
  ret i32 %383
}

declare void @emit(i32 noundef, double noundef, ptr noundef, i32 noundef) #1

; Function Attrs: cold
declare void @report(ptr noundef, ptr noundef) #2

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @unpack(ptr noundef %reader, ptr noundef %out, i32 noundef %width, i32 noundef %height) #0 {
entry:
  %retval.i84 = alloca i32, align 4
  %reader.addr.i85 = alloca ptr, align 8
  %retval.i65 = alloca i32, align 4
  %reader.addr.i66 = alloca ptr, align 8
  %retval.i = alloca i32, align 4
  %reader.addr.i60 = alloca ptr, align 8
  %reader.addr.i48 = alloca ptr, align 8
  %c.i49 = alloca i32, align 4
  %reader.addr.i36 = alloca ptr, align 8
  %c.i37 = alloca i32, align 4
  %reader.addr.i = alloca ptr, align 8
  %c.i = alloca i32, align 4
  %retval = alloca i32, align 4
  %reader.addr = alloca ptr, align 8
  %out.addr = alloca ptr, align 8
  %width.addr = alloca i32, align 4
  %height.addr = alloca i32, align 4
  %written = alloca i32, align 4
  %y = alloca i32, align 4
  %x = alloca i32, align 4
  %run = alloca i32, align 4
  %value = alloca i32, align 4
  store ptr %reader, ptr %reader.addr, align 8
  store ptr %out, ptr %out.addr, align 8
  store i32 %width, ptr %width.addr, align 4
  store i32 %height, ptr %height.addr, align 4
  store i32 0, ptr %written, align 4
  store i32 0, ptr %y, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc33, %entry
  %0 = load i32, ptr %y, align 4
  %1 = load i32, ptr %height.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end35

for.body:                                         ; preds = %for.cond
  store i32 0, ptr %x, align 4
  br label %for.cond1

for.cond1:                                        ; preds = %if.end31, %for.body
  %2 = load i32, ptr %x, align 4
  %3 = load i32, ptr %width.addr, align 4
  %cmp2 = icmp slt i32 %2, %3
  br i1 %cmp2, label %for.body3, label %for.end32

for.body3:                                        ; preds = %for.cond1
  %4 = load ptr, ptr %reader.addr, align 8
  store ptr %4, ptr %reader.addr.i48, align 8
  %5 = load ptr, ptr %reader.addr.i48, align 8
  store ptr %5, ptr %reader.addr.i60, align 8
  %6 = load ptr, ptr %reader.addr.i60, align 8
  %7 = load ptr, ptr %6, align 8
  %8 = load ptr, ptr %reader.addr.i60, align 8
  %end.i = getelementptr inbounds nuw %struct.Reader, ptr %8, i32 0, i32 1
  %9 = load ptr, ptr %end.i, align 8
  %cmp.i61 = icmp ult ptr %7, %9
  br i1 %cmp.i61, label %if.then.i64, label %if.end.i62

if.then.i64:                                      ; preds = %for.body3
  %10 = load ptr, ptr %reader.addr.i60, align 8
  %11 = load ptr, ptr %10, align 8
  %12 = load i8, ptr %11, align 1
  %conv.i = zext i8 %12 to i32
  store i32 %conv.i, ptr %retval.i, align 4
  br label %peek.exit

if.end.i62:                                       ; preds = %for.body3
  %13 = load ptr, ptr %reader.addr.i60, align 8
  %refill.i = getelementptr inbounds nuw %struct.Reader, ptr %13, i32 0, i32 2
  %14 = load ptr, ptr %refill.i, align 8
  %tobool.i = icmp ne ptr %14, null
  br i1 %tobool.i, label %land.lhs.true.i, label %cond.false.i

land.lhs.true.i:                                  ; preds = %if.end.i62
  %15 = load ptr, ptr %reader.addr.i60, align 8
  %refill2.i = getelementptr inbounds nuw %struct.Reader, ptr %15, i32 0, i32 2
  %16 = load ptr, ptr %refill2.i, align 8
  %17 = load ptr, ptr %reader.addr.i60, align 8
  %call.i63 = call i32 %16(ptr noundef %17) #4
  %tobool3.i = icmp ne i32 %call.i63, 0
  br i1 %tobool3.i, label %cond.true.i, label %cond.false.i

cond.true.i:                                      ; preds = %land.lhs.true.i
  %18 = load ptr, ptr %reader.addr.i60, align 8
  %19 = load ptr, ptr %18, align 8
  %20 = load i8, ptr %19, align 1
  %conv5.i = zext i8 %20 to i32
  br label %cond.end.i

cond.false.i:                                     ; preds = %land.lhs.true.i, %if.end.i62
  br label %cond.end.i

cond.end.i:                                       ; preds = %cond.false.i, %cond.true.i
  %cond.i = phi i32 [ %conv5.i, %cond.true.i ], [ -1, %cond.false.i ]
  store i32 %cond.i, ptr %retval.i, align 4
  br label %peek.exit

peek.exit:                                        ; preds = %if.then.i64, %cond.end.i
  %21 = load i32, ptr %retval.i, align 4
  store i32 %21, ptr %c.i49, align 4
  %22 = load i32, ptr %c.i49, align 4
  %cmp.i51 = icmp sge i32 %22, 0
  br i1 %cmp.i51, label %if.then.i57, label %if.end.i52

if.then.i57:                                      ; preds = %peek.exit
  %23 = load ptr, ptr %reader.addr.i48, align 8
  %24 = load ptr, ptr %23, align 8
  %incdec.ptr.i58 = getelementptr inbounds nuw i8, ptr %24, i32 1
  store ptr %incdec.ptr.i58, ptr %23, align 8
  br label %if.end.i52

if.end.i52:                                       ; preds = %if.then.i57, %peek.exit
  %25 = load i32, ptr %c.i49, align 4
  %cmp1.i53 = icmp eq i32 %25, 10
  br i1 %cmp1.i53, label %if.then2.i54, label %take.exit59

if.then2.i54:                                     ; preds = %if.end.i52
  %26 = load ptr, ptr %reader.addr.i48, align 8
  %line.i55 = getelementptr inbounds nuw %struct.Reader, ptr %26, i32 0, i32 3
  %27 = load i32, ptr %line.i55, align 8
  %inc.i56 = add nsw i32 %27, 1
  store i32 %inc.i56, ptr %line.i55, align 8
  br label %take.exit59

take.exit59:                                      ; preds = %if.end.i52, %if.then2.i54
  %28 = load i32, ptr %c.i49, align 4
  store i32 %28, ptr %run, align 4
  %29 = load i32, ptr %run, align 4
  %cmp4 = icmp slt i32 %29, 0
  br i1 %cmp4, label %if.then, label %lor.lhs.false

lor.lhs.false:                                    ; preds = %take.exit59
  %30 = load i32, ptr %x, align 4
  %31 = load i32, ptr %run, align 4
  %and = and i32 %31, 127
  %add = add nsw i32 %30, %and
  %32 = load i32, ptr %width.addr, align 4
  %cmp5 = icmp sgt i32 %add, %32
  br i1 %cmp5, label %if.then, label %if.end

if.then:                                          ; preds = %lor.lhs.false, %take.exit59
  %33 = load ptr, ptr %reader.addr, align 8
  call void @report(ptr noundef %33, ptr noundef @.str.1) #5
  %34 = load i32, ptr %written, align 4
  store i32 %34, ptr %retval, align 4
  br label %return

if.end:                                           ; preds = %lor.lhs.false
  %35 = load i32, ptr %run, align 4
  %and6 = and i32 %35, 128
  %tobool = icmp ne i32 %and6, 0
  br i1 %tobool, label %if.then7, label %if.else

if.then7:                                         ; preds = %if.end
  %36 = load ptr, ptr %reader.addr, align 8
  store ptr %36, ptr %reader.addr.i36, align 8
  %37 = load ptr, ptr %reader.addr.i36, align 8
  store ptr %37, ptr %reader.addr.i66, align 8
  %38 = load ptr, ptr %reader.addr.i66, align 8
  %39 = load ptr, ptr %38, align 8
  %40 = load ptr, ptr %reader.addr.i66, align 8
  %end.i67 = getelementptr inbounds nuw %struct.Reader, ptr %40, i32 0, i32 1
  %41 = load ptr, ptr %end.i67, align 8
  %cmp.i68 = icmp ult ptr %39, %41
  br i1 %cmp.i68, label %if.then.i81, label %if.end.i69

if.then.i81:                                      ; preds = %if.then7
  %42 = load ptr, ptr %reader.addr.i66, align 8
  %43 = load ptr, ptr %42, align 8
  %44 = load i8, ptr %43, align 1
  %conv.i82 = zext i8 %44 to i32
  store i32 %conv.i82, ptr %retval.i65, align 4
  br label %peek.exit83

if.end.i69:                                       ; preds = %if.then7
  %45 = load ptr, ptr %reader.addr.i66, align 8
  %refill.i70 = getelementptr inbounds nuw %struct.Reader, ptr %45, i32 0, i32 2
  %46 = load ptr, ptr %refill.i70, align 8
  %tobool.i71 = icmp ne ptr %46, null
  br i1 %tobool.i71, label %land.lhs.true.i75, label %cond.false.i72

land.lhs.true.i75:                                ; preds = %if.end.i69
  %47 = load ptr, ptr %reader.addr.i66, align 8
  %refill2.i76 = getelementptr inbounds nuw %struct.Reader, ptr %47, i32 0, i32 2
  %48 = load ptr, ptr %refill2.i76, align 8
  %49 = load ptr, ptr %reader.addr.i66, align 8
  %call.i77 = call i32 %48(ptr noundef %49) #4
  %tobool3.i78 = icmp ne i32 %call.i77, 0
  br i1 %tobool3.i78, label %cond.true.i79, label %cond.false.i72

cond.true.i79:                                    ; preds = %land.lhs.true.i75
  %50 = load ptr, ptr %reader.addr.i66, align 8
  %51 = load ptr, ptr %50, align 8
  %52 = load i8, ptr %51, align 1
  %conv5.i80 = zext i8 %52 to i32
  br label %cond.end.i73

cond.false.i72:                                   ; preds = %land.lhs.true.i75, %if.end.i69
  br label %cond.end.i73

cond.end.i73:                                     ; preds = %cond.false.i72, %cond.true.i79
  %cond.i74 = phi i32 [ %conv5.i80, %cond.true.i79 ], [ -1, %cond.false.i72 ]
  store i32 %cond.i74, ptr %retval.i65, align 4
  br label %peek.exit83

peek.exit83:                                      ; preds = %if.then.i81, %cond.end.i73
  %53 = load i32, ptr %retval.i65, align 4
  store i32 %53, ptr %c.i37, align 4
  %54 = load i32, ptr %c.i37, align 4
  %cmp.i39 = icmp sge i32 %54, 0
  br i1 %cmp.i39, label %if.then.i45, label %if.end.i40

if.then.i45:                                      ; preds = %peek.exit83
  %55 = load ptr, ptr %reader.addr.i36, align 8
  %56 = load ptr, ptr %55, align 8
  %incdec.ptr.i46 = getelementptr inbounds nuw i8, ptr %56, i32 1
  store ptr %incdec.ptr.i46, ptr %55, align 8
  br label %if.end.i40

if.end.i40:                                       ; preds = %if.then.i45, %peek.exit83
  %57 = load i32, ptr %c.i37, align 4
  %cmp1.i41 = icmp eq i32 %57, 10
  br i1 %cmp1.i41, label %if.then2.i42, label %take.exit47

if.then2.i42:                                     ; preds = %if.end.i40
  %58 = load ptr, ptr %reader.addr.i36, align 8
  %line.i43 = getelementptr inbounds nuw %struct.Reader, ptr %58, i32 0, i32 3
  %59 = load i32, ptr %line.i43, align 8
  %inc.i44 = add nsw i32 %59, 1
  store i32 %inc.i44, ptr %line.i43, align 8
  br label %take.exit47

take.exit47:                                      ; preds = %if.end.i40, %if.then2.i42
  %60 = load i32, ptr %c.i37, align 4
  store i32 %60, ptr %value, align 4
  br label %for.cond9

for.cond9:                                        ; preds = %for.inc, %take.exit47
  %61 = load i32, ptr %run, align 4
  %dec = add nsw i32 %61, -1
  store i32 %dec, ptr %run, align 4
  %and10 = and i32 %61, 127
  %tobool11 = icmp ne i32 %and10, 0
  br i1 %tobool11, label %for.body12, label %for.end

for.body12:                                       ; preds = %for.cond9
  %62 = load i32, ptr %value, align 4
  %conv = trunc i32 %62 to i8
  %63 = load ptr, ptr %out.addr, align 8
  %64 = load i32, ptr %written, align 4
  %inc = add nsw i32 %64, 1
  store i32 %inc, ptr %written, align 4
  %idxprom = sext i32 %64 to i64
  %arrayidx = getelementptr inbounds i8, ptr %63, i64 %idxprom
  store i8 %conv, ptr %arrayidx, align 1
  br label %for.inc

for.inc:                                          ; preds = %for.body12
  %65 = load i32, ptr %x, align 4
  %inc13 = add nsw i32 %65, 1
  store i32 %inc13, ptr %x, align 4
  br label %for.cond9, !llvm.loop !11

for.end:                                          ; preds = %for.cond9
  br label %if.end31

if.else:                                          ; preds = %if.end
  br label %for.cond14

for.cond14:                                       ; preds = %for.inc27, %if.else
  %66 = load i32, ptr %run, align 4
  %dec15 = add nsw i32 %66, -1
  store i32 %dec15, ptr %run, align 4
  %tobool16 = icmp ne i32 %66, 0
  br i1 %tobool16, label %for.body17, label %for.end30

for.body17:                                       ; preds = %for.cond14
  %67 = load ptr, ptr %reader.addr, align 8
  store ptr %67, ptr %reader.addr.i, align 8
  %68 = load ptr, ptr %reader.addr.i, align 8
  store ptr %68, ptr %reader.addr.i85, align 8
  %69 = load ptr, ptr %reader.addr.i85, align 8
  %70 = load ptr, ptr %69, align 8
  %71 = load ptr, ptr %reader.addr.i85, align 8
  %end.i86 = getelementptr inbounds nuw %struct.Reader, ptr %71, i32 0, i32 1
  %72 = load ptr, ptr %end.i86, align 8
  %cmp.i87 = icmp ult ptr %70, %72
  br i1 %cmp.i87, label %if.then.i100, label %if.end.i88

if.then.i100:                                     ; preds = %for.body17
  %73 = load ptr, ptr %reader.addr.i85, align 8
  %74 = load ptr, ptr %73, align 8
  %75 = load i8, ptr %74, align 1
  %conv.i101 = zext i8 %75 to i32
  store i32 %conv.i101, ptr %retval.i84, align 4
  br label %peek.exit102

if.end.i88:                                       ; preds = %for.body17
  %76 = load ptr, ptr %reader.addr.i85, align 8
  %refill.i89 = getelementptr inbounds nuw %struct.Reader, ptr %76, i32 0, i32 2
  %77 = load ptr, ptr %refill.i89, align 8
  %tobool.i90 = icmp ne ptr %77, null
  br i1 %tobool.i90, label %land.lhs.true.i94, label %cond.false.i91

land.lhs.true.i94:                                ; preds = %if.end.i88
  %78 = load ptr, ptr %reader.addr.i85, align 8
  %refill2.i95 = getelementptr inbounds nuw %struct.Reader, ptr %78, i32 0, i32 2
  %79 = load ptr, ptr %refill2.i95, align 8
  %80 = load ptr, ptr %reader.addr.i85, align 8
  %call.i96 = call i32 %79(ptr noundef %80) #4
  %tobool3.i97 = icmp ne i32 %call.i96, 0
  br i1 %tobool3.i97, label %cond.true.i98, label %cond.false.i91

cond.true.i98:                                    ; preds = %land.lhs.true.i94
  %81 = load ptr, ptr %reader.addr.i85, align 8
  %82 = load ptr, ptr %81, align 8
  %83 = load i8, ptr %82, align 1
  %conv5.i99 = zext i8 %83 to i32
  br label %cond.end.i92

cond.false.i91:                                   ; preds = %land.lhs.true.i94, %if.end.i88
  br label %cond.end.i92

cond.end.i92:                                     ; preds = %cond.false.i91, %cond.true.i98
  %cond.i93 = phi i32 [ %conv5.i99, %cond.true.i98 ], [ -1, %cond.false.i91 ]
  store i32 %cond.i93, ptr %retval.i84, align 4
  br label %peek.exit102

peek.exit102:                                     ; preds = %if.then.i100, %cond.end.i92
  %84 = load i32, ptr %retval.i84, align 4
  store i32 %84, ptr %c.i, align 4
  %85 = load i32, ptr %c.i, align 4
  %cmp.i = icmp sge i32 %85, 0
  br i1 %cmp.i, label %if.then.i, label %if.end.i

if.then.i:                                        ; preds = %peek.exit102
  %86 = load ptr, ptr %reader.addr.i, align 8
  %87 = load ptr, ptr %86, align 8
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %87, i32 1
  store ptr %incdec.ptr.i, ptr %86, align 8
  br label %if.end.i

if.end.i:                                         ; preds = %if.then.i, %peek.exit102
  %88 = load i32, ptr %c.i, align 4
  %cmp1.i = icmp eq i32 %88, 10
  br i1 %cmp1.i, label %if.then2.i, label %take.exit

if.then2.i:                                       ; preds = %if.end.i
  %89 = load ptr, ptr %reader.addr.i, align 8
  %line.i = getelementptr inbounds nuw %struct.Reader, ptr %89, i32 0, i32 3
  %90 = load i32, ptr %line.i, align 8
  %inc.i = add nsw i32 %90, 1
  store i32 %inc.i, ptr %line.i, align 8
  br label %take.exit

take.exit:                                        ; preds = %if.end.i, %if.then2.i
  %91 = load i32, ptr %c.i, align 4
  %92 = load i32, ptr %y, align 4
  %tobool19 = icmp ne i32 %92, 0
  br i1 %tobool19, label %cond.true, label %cond.false

cond.true:                                        ; preds = %take.exit
  %93 = load ptr, ptr %out.addr, align 8
  %94 = load i32, ptr %written, align 4
  %95 = load i32, ptr %width.addr, align 4
  %sub = sub nsw i32 %94, %95
  %idxprom20 = sext i32 %sub to i64
  %arrayidx21 = getelementptr inbounds i8, ptr %93, i64 %idxprom20
  %96 = load i8, ptr %arrayidx21, align 1
  %conv22 = zext i8 %96 to i32
  br label %cond.end

cond.false:                                       ; preds = %take.exit
  br label %cond.end

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %conv22, %cond.true ], [ 0, %cond.false ]
  %add23 = add nsw i32 %91, %cond
  %conv24 = trunc i32 %add23 to i8
  %97 = load ptr, ptr %out.addr, align 8
  %98 = load i32, ptr %written, align 4
  %idxprom25 = sext i32 %98 to i64
  %arrayidx26 = getelementptr inbounds i8, ptr %97, i64 %idxprom25
  store i8 %conv24, ptr %arrayidx26, align 1
  br label %for.inc27

for.inc27:                                        ; preds = %cond.end
  %99 = load i32, ptr %x, align 4
  %inc28 = add nsw i32 %99, 1
  store i32 %inc28, ptr %x, align 4
  %100 = load i32, ptr %written, align 4
  %inc29 = add nsw i32 %100, 1
  store i32 %inc29, ptr %written, align 4
  br label %for.cond14, !llvm.loop !12

for.end30:                                        ; preds = %for.cond14
  br label %if.end31

if.end31:                                         ; preds = %for.end30, %for.end
  br label %for.cond1, !llvm.loop !13

for.end32:                                        ; preds = %for.cond1
  br label %for.inc33

for.inc33:                                        ; preds = %for.end32
  %101 = load i32, ptr %y, align 4
  %inc34 = add nsw i32 %101, 1
  store i32 %inc34, ptr %y, align 4
  br label %for.cond, !llvm.loop !14

for.end35:                                        ; preds = %for.cond
  %102 = load i32, ptr %written, align 4
  store i32 %102, ptr %retval, align 4
  br label %return

return:                                           ; preds = %for.end35, %if.then
  %103 = load i32, ptr %retval, align 4
  ret i32 %103
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @longest_match(ptr noundef %text, i32 noundef %length, ptr noundef %where) #0 {
entry:
  %retval = alloca i32, align 4
  %text.addr = alloca ptr, align 8
  %length.addr = alloca i32, align 4
  %where.addr = alloca ptr, align 8
  %best = alloca i32, align 4
  %start = alloca i32, align 4
  %other = alloca i32, align 4
  %same = alloca i32, align 4
  store ptr %text, ptr %text.addr, align 8
  store i32 %length, ptr %length.addr, align 4
  store ptr %where, ptr %where.addr, align 8
  store i32 0, ptr %best, align 4
  store i32 0, ptr %start, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc20, %entry
  %0 = load i32, ptr %start, align 4
  %1 = load i32, ptr %length.addr, align 4
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end22

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %start, align 4
  %add = add nsw i32 %2, 1
  store i32 %add, ptr %other, align 4
  br label %for.cond1

for.cond1:                                        ; preds = %for.inc, %for.body
  %3 = load i32, ptr %other, align 4
  %4 = load i32, ptr %length.addr, align 4
  %cmp2 = icmp slt i32 %3, %4
  br i1 %cmp2, label %for.body3, label %for.end

for.body3:                                        ; preds = %for.cond1
  store i32 0, ptr %same, align 4
  br label %while.cond

while.cond:                                       ; preds = %while.body, %for.body3
  %5 = load i32, ptr %other, align 4
  %6 = load i32, ptr %same, align 4
  %add4 = add nsw i32 %5, %6
  %7 = load i32, ptr %length.addr, align 4
  %cmp5 = icmp slt i32 %add4, %7
  br i1 %cmp5, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %while.cond
  %8 = load ptr, ptr %text.addr, align 8
  %9 = load i32, ptr %start, align 4
  %10 = load i32, ptr %same, align 4
  %add6 = add nsw i32 %9, %10
  %idxprom = sext i32 %add6 to i64
  %arrayidx = getelementptr inbounds i8, ptr %8, i64 %idxprom
  %11 = load i8, ptr %arrayidx, align 1
  %conv = zext i8 %11 to i32
  %12 = load ptr, ptr %text.addr, align 8
  %13 = load i32, ptr %other, align 4
  %14 = load i32, ptr %same, align 4
  %add7 = add nsw i32 %13, %14
  %idxprom8 = sext i32 %add7 to i64
  %arrayidx9 = getelementptr inbounds i8, ptr %12, i64 %idxprom8
  %15 = load i8, ptr %arrayidx9, align 1
  %conv10 = zext i8 %15 to i32
  %cmp11 = icmp eq i32 %conv, %conv10
  br label %land.end

land.end:                                         ; preds = %land.rhs, %while.cond
  %16 = phi i1 [ false, %while.cond ], [ %cmp11, %land.rhs ]
  br i1 %16, label %while.body, label %while.end

while.body:                                       ; preds = %land.end
  %17 = load i32, ptr %same, align 4
  %inc = add nsw i32 %17, 1
  store i32 %inc, ptr %same, align 4
  br label %while.cond, !llvm.loop !15

while.end:                                        ; preds = %land.end
  %18 = load i32, ptr %same, align 4
  %19 = load i32, ptr %best, align 4
  %cmp13 = icmp sgt i32 %18, %19
  br i1 %cmp13, label %if.then, label %if.end

if.then:                                          ; preds = %while.end
  %20 = load i32, ptr %same, align 4
  store i32 %20, ptr %best, align 4
  %21 = load i32, ptr %start, align 4
  %22 = load ptr, ptr %where.addr, align 8
  store i32 %21, ptr %22, align 4
  br label %if.end

if.end:                                           ; preds = %if.then, %while.end
  %23 = load i32, ptr %best, align 4
  %cmp15 = icmp sgt i32 %23, 255
  br i1 %cmp15, label %if.then17, label %if.end18

if.then17:                                        ; preds = %if.end
  %24 = load i32, ptr %best, align 4
  store i32 %24, ptr %retval, align 4
  br label %return

if.end18:                                         ; preds = %if.end
  br label %for.inc

for.inc:                                          ; preds = %if.end18
  %25 = load i32, ptr %other, align 4
  %inc19 = add nsw i32 %25, 1
  store i32 %inc19, ptr %other, align 4
  br label %for.cond1, !llvm.loop !16

for.end:                                          ; preds = %for.cond1
  br label %for.inc20

for.inc20:                                        ; preds = %for.end
  %26 = load i32, ptr %start, align 4
  %inc21 = add nsw i32 %26, 1
  store i32 %inc21, ptr %start, align 4
  br label %for.cond, !llvm.loop !17

for.end22:                                        ; preds = %for.cond
  %27 = load i32, ptr %best, align 4
  store i32 %27, ptr %retval, align 4
  br label %return

return:                                           ; preds = %for.end22, %if.then17
  %28 = load i32, ptr %retval, align 4
  ret i32 %28
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #3

attributes #0 = { noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { cold "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }
attributes #5 = { cold }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
!7 = distinct !{!7, !6}
!8 = distinct !{!8, !6}
!9 = distinct !{!9, !6}
!10 = distinct !{!10, !6}
!11 = distinct !{!11, !6}
!12 = distinct !{!12, !6}
!13 = distinct !{!13, !6}
!14 = distinct !{!14, !6}
!15 = distinct !{!15, !6}
!16 = distinct !{!16, !6}
!17 = distinct !{!17, !6}
