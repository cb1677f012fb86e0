; ModuleID = 'reader.c'
source_filename = "reader.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [9 x i8] c"not JSON\00", align 1
@.str.1 = private unnamed_addr constant [10 x i8] c"cut short\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @read_all(ptr noundef %reader) local_unnamed_addr #0 !dbg !12 {
entry:
  %text = alloca [256 x i8], align 16
  %open = alloca [64 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr nonnull %text) #8, !dbg !15
  call void @llvm.lifetime.start.p0(ptr nonnull %open) #8, !dbg !15
  %end.i227 = getelementptr inbounds nuw i8, ptr %reader, i64 8
  %refill.i230 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i202 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i216 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %line.i84 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i160 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i146 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i116.i = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i132 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i.i = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %line.i106.i = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i244 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i174 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i188 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i94 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %line.i104 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i258 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %depth5 = getelementptr inbounds nuw i8, ptr %reader, i64 28
  %depth2 = getelementptr inbounds nuw i8, ptr %reader, i64 28
  %depth = getelementptr inbounds nuw i8, ptr %reader, i64 28
  %line.i114 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i36.i = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %refill.i.i = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i.i283 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  br label %for.cond, !dbg !16

for.cond:                                         ; preds = %for.inc, %entry
  %count.0 = phi i32 [ 0, %entry ], [ %inc37, %for.inc ], !dbg !17
  %retval.0 = phi i32 [ undef, %entry ], [ %retval.1, %for.inc ]
  br label %for.cond.i66, !dbg !18

for.cond.i66:                                     ; preds = %if.end.i71, %for.cond
  %0 = load ptr, ptr %reader, align 8, !dbg !21, !tbaa !24
  %1 = load ptr, ptr %end.i227, align 8, !dbg !28, !tbaa !29
  %cmp.i228 = icmp ult ptr %0, %1, !dbg !30
  br i1 %cmp.i228, label %peek.exit240.sink.split, label %if.end.i229, !dbg !31

if.end.i229:                                      ; preds = %for.cond.i66
  %2 = load ptr, ptr %refill.i230, align 8, !dbg !32, !tbaa !33
  %tobool.not.i231 = icmp eq ptr %2, null, !dbg !34
  br i1 %tobool.not.i231, label %peek.exit240, label %land.lhs.true.i232, !dbg !35

land.lhs.true.i232:                               ; preds = %if.end.i229
  %call.i233 = call i32 %2(ptr noundef nonnull %reader) #8, !dbg !36
  %tobool3.not.i234 = icmp eq i32 %call.i233, 0, !dbg !37
  br i1 %tobool3.not.i234, label %peek.exit240, label %cond.true.i235, !dbg !38

cond.true.i235:                                   ; preds = %land.lhs.true.i232
  %3 = load ptr, ptr %reader, align 8, !dbg !39, !tbaa !24
  br label %peek.exit240.sink.split, !dbg !40

peek.exit240.sink.split:                          ; preds = %for.cond.i66, %cond.true.i235
  %.sink318 = phi ptr [ %3, %cond.true.i235 ], [ %0, %for.cond.i66 ]
  %4 = load i8, ptr %.sink318, align 1, !dbg !41, !tbaa !42
  %conv.i239 = zext i8 %4 to i32, !dbg !41
  br label %peek.exit240, !dbg !43

peek.exit240:                                     ; preds = %peek.exit240.sink.split, %if.end.i229, %land.lhs.true.i232
  %retval.0.i237 = phi i32 [ -1, %land.lhs.true.i232 ], [ -1, %if.end.i229 ], [ %conv.i239, %peek.exit240.sink.split ], !dbg !41
  %5 = load ptr, ptr %reader, align 8, !dbg !44, !tbaa !24
  %6 = load ptr, ptr %end.i227, align 8, !dbg !44, !tbaa !29
  %cmp.i158 = icmp ult ptr %5, %6, !dbg !44
  switch i32 %retval.0.i237, label %skip_space.exit76 [
    i32 35, label %for.body.i68
    i32 32, label %for.body.i68
    i32 10, label %for.body.i68
    i32 9, label %for.body.i68
  ], !dbg !43

for.body.i68:                                     ; preds = %peek.exit240, %peek.exit240, %peek.exit240, %peek.exit240
  br i1 %cmp.i158, label %peek.exit212.sink.split, label %if.end.i201, !dbg !45

if.end.i201:                                      ; preds = %for.body.i68
  %7 = load ptr, ptr %refill.i202, align 8, !dbg !49, !tbaa !33
  %tobool.not.i203 = icmp eq ptr %7, null, !dbg !50
  br i1 %tobool.not.i203, label %peek.exit212, label %land.lhs.true.i204, !dbg !51

land.lhs.true.i204:                               ; preds = %if.end.i201
  %call.i205 = call i32 %7(ptr noundef nonnull %reader) #8, !dbg !52
  %tobool3.not.i206 = icmp eq i32 %call.i205, 0, !dbg !53
  br i1 %tobool3.not.i206, label %peek.exit212, label %cond.true.i207, !dbg !54

cond.true.i207:                                   ; preds = %land.lhs.true.i204
  %8 = load ptr, ptr %reader, align 8, !dbg !55, !tbaa !24
  br label %peek.exit212.sink.split, !dbg !56

peek.exit212.sink.split:                          ; preds = %for.body.i68, %cond.true.i207
  %.sink319 = phi ptr [ %8, %cond.true.i207 ], [ %5, %for.body.i68 ]
  %9 = load i8, ptr %.sink319, align 1, !dbg !57, !tbaa !42
  %conv.i211 = zext i8 %9 to i32, !dbg !57
  br label %peek.exit212, !dbg !58

peek.exit212:                                     ; preds = %peek.exit212.sink.split, %if.end.i201, %land.lhs.true.i204
  %retval.0.i209 = phi i32 [ -1, %land.lhs.true.i204 ], [ -1, %if.end.i201 ], [ %conv.i211, %peek.exit212.sink.split ], !dbg !57
  %cmp.i80 = icmp sgt i32 %retval.0.i209, -1, !dbg !58
  br i1 %cmp.i80, label %if.then.i86, label %if.end.i81, !dbg !59

if.then.i86:                                      ; preds = %peek.exit212
  %10 = load ptr, ptr %reader, align 8, !dbg !60, !tbaa !24
  %incdec.ptr.i87 = getelementptr inbounds nuw i8, ptr %10, i64 1, !dbg !61
  store ptr %incdec.ptr.i87, ptr %reader, align 8, !dbg !62, !tbaa !24
  br label %if.end.i81, !dbg !63

if.end.i81:                                       ; preds = %if.then.i86, %peek.exit212
  switch i32 %retval.0.i209, label %if.end.i71 [
    i32 10, label %if.then2.i83
    i32 35, label %while.cond.i72
  ], !dbg !64

if.then2.i83:                                     ; preds = %if.end.i81
  %11 = load i32, ptr %line.i84, align 8, !dbg !65, !tbaa !66
  %inc.i85 = add nsw i32 %11, 1, !dbg !67
  store i32 %inc.i85, ptr %line.i84, align 8, !dbg !68, !tbaa !66
  br label %if.end.i71, !dbg !69

while.cond.i72:                                   ; preds = %if.end.i81, %take.exit
  %12 = load ptr, ptr %reader, align 8, !dbg !70, !tbaa !24
  %13 = load ptr, ptr %end.i227, align 8, !dbg !73, !tbaa !29
  %cmp.i214 = icmp ult ptr %12, %13, !dbg !74
  br i1 %cmp.i214, label %peek.exit226.sink.split, label %if.end.i215, !dbg !75

if.end.i215:                                      ; preds = %while.cond.i72
  %14 = load ptr, ptr %refill.i216, align 8, !dbg !76, !tbaa !33
  %tobool.not.i217 = icmp eq ptr %14, null, !dbg !77
  br i1 %tobool.not.i217, label %peek.exit226, label %land.lhs.true.i218, !dbg !78

land.lhs.true.i218:                               ; preds = %if.end.i215
  %call.i219 = call i32 %14(ptr noundef nonnull %reader) #8, !dbg !79
  %tobool3.not.i220 = icmp eq i32 %call.i219, 0, !dbg !80
  br i1 %tobool3.not.i220, label %peek.exit226, label %cond.true.i221, !dbg !81

cond.true.i221:                                   ; preds = %land.lhs.true.i218
  %15 = load ptr, ptr %reader, align 8, !dbg !82, !tbaa !24
  br label %peek.exit226.sink.split, !dbg !83

peek.exit226.sink.split:                          ; preds = %while.cond.i72, %cond.true.i221
  %.sink320 = phi ptr [ %15, %cond.true.i221 ], [ %12, %while.cond.i72 ]
  %16 = load i8, ptr %.sink320, align 1, !dbg !84, !tbaa !42
  %conv.i225 = zext i8 %16 to i32, !dbg !84
  br label %peek.exit226, !dbg !85

peek.exit226:                                     ; preds = %peek.exit226.sink.split, %if.end.i215, %land.lhs.true.i218
  %retval.0.i223 = phi i32 [ -1, %land.lhs.true.i218 ], [ -1, %if.end.i215 ], [ %conv.i225, %peek.exit226.sink.split ], !dbg !84
  %cmp.i = icmp sgt i32 %retval.0.i223, -1, !dbg !85
  br i1 %cmp.i, label %if.then.i, label %if.end.i78, !dbg !86

if.then.i:                                        ; preds = %peek.exit226
  %17 = load ptr, ptr %reader, align 8, !dbg !87, !tbaa !24
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %17, i64 1, !dbg !88
  store ptr %incdec.ptr.i, ptr %reader, align 8, !dbg !89, !tbaa !24
  br label %if.end.i78, !dbg !90

if.end.i78:                                       ; preds = %if.then.i, %peek.exit226
  %cmp1.i = icmp eq i32 %retval.0.i223, 10, !dbg !91
  br i1 %cmp1.i, label %if.then2.i, label %take.exit, !dbg !92

if.then2.i:                                       ; preds = %if.end.i78
  %18 = load i32, ptr %line.i, align 8, !dbg !93, !tbaa !66
  %inc.i = add nsw i32 %18, 1, !dbg !94
  store i32 %inc.i, ptr %line.i, align 8, !dbg !95, !tbaa !66
  br label %take.exit, !dbg !96

take.exit:                                        ; preds = %if.end.i78, %if.then2.i
  %cmp9.i75 = icmp ne i32 %retval.0.i223, 10, !dbg !97
  %19 = and i1 %cmp.i, %cmp9.i75, !dbg !97
  br i1 %19, label %while.cond.i72, label %if.end.i71, !dbg !98, !llvm.loop !99

if.end.i71:                                       ; preds = %take.exit, %if.then2.i83, %if.end.i81
  br label %for.cond.i66, !dbg !104, !llvm.loop !105

skip_space.exit76:                                ; preds = %peek.exit240
  br i1 %cmp.i158, label %peek.exit170.sink.split, label %if.end.i159, !dbg !107

if.end.i159:                                      ; preds = %skip_space.exit76
  %20 = load ptr, ptr %refill.i160, align 8, !dbg !110, !tbaa !33
  %tobool.not.i161 = icmp eq ptr %20, null, !dbg !111
  br i1 %tobool.not.i161, label %peek.exit170, label %land.lhs.true.i162, !dbg !112

land.lhs.true.i162:                               ; preds = %if.end.i159
  %call.i163 = call i32 %20(ptr noundef nonnull %reader) #8, !dbg !113
  %tobool3.not.i164 = icmp eq i32 %call.i163, 0, !dbg !114
  br i1 %tobool3.not.i164, label %peek.exit170, label %cond.true.i165, !dbg !115

cond.true.i165:                                   ; preds = %land.lhs.true.i162
  %21 = load ptr, ptr %reader, align 8, !dbg !116, !tbaa !24
  br label %peek.exit170.sink.split, !dbg !117

peek.exit170.sink.split:                          ; preds = %skip_space.exit76, %cond.true.i165
  %.sink321 = phi ptr [ %21, %cond.true.i165 ], [ %5, %skip_space.exit76 ]
  %22 = load i8, ptr %.sink321, align 1, !dbg !118, !tbaa !42
  %conv.i169 = zext i8 %22 to i32, !dbg !118
  br label %peek.exit170, !dbg !119

peek.exit170:                                     ; preds = %peek.exit170.sink.split, %if.end.i159, %land.lhs.true.i162
  %retval.0.i167 = phi i32 [ -1, %land.lhs.true.i162 ], [ -1, %if.end.i159 ], [ %conv.i169, %peek.exit170.sink.split ], !dbg !118
  %cmp.i110 = icmp sgt i32 %retval.0.i167, -1, !dbg !119
  br i1 %cmp.i110, label %if.then.i116, label %if.end.i111, !dbg !120

if.then.i116:                                     ; preds = %peek.exit170
  %23 = load ptr, ptr %reader, align 8, !dbg !121, !tbaa !24
  %incdec.ptr.i117 = getelementptr inbounds nuw i8, ptr %23, i64 1, !dbg !122
  store ptr %incdec.ptr.i117, ptr %reader, align 8, !dbg !123, !tbaa !24
  br label %if.end.i111, !dbg !124

if.end.i111:                                      ; preds = %if.then.i116, %peek.exit170
  switch i32 %retval.0.i167, label %land.lhs.true [
    i32 10, label %if.then2.i113
    i32 -1, label %sw.bb
    i32 91, label %sw.bb1
    i32 123, label %sw.bb1
    i32 93, label %sw.bb4
    i32 125, label %sw.bb4
    i32 44, label %cleanup
    i32 58, label %cleanup
    i32 34, label %for.cond.i119
    i32 45, label %if.end35
  ], !dbg !125

if.then2.i113:                                    ; preds = %if.end.i111
  %24 = load i32, ptr %line.i114, align 8, !dbg !126, !tbaa !66
  %inc.i115 = add nsw i32 %24, 1, !dbg !127
  store i32 %inc.i115, ptr %line.i114, align 8, !dbg !128, !tbaa !66
  br label %land.lhs.true, !dbg !129

sw.bb:                                            ; preds = %if.end.i111
  %25 = load i32, ptr %depth, align 4, !dbg !130, !tbaa !131
  %tobool.not = icmp eq i32 %25, 0, !dbg !132
  %cond = select i1 %tobool.not, i32 %count.0, i32 -1, !dbg !133
  br label %cleanup, !dbg !134

sw.bb1:                                           ; preds = %if.end.i111, %if.end.i111
  %26 = load i32, ptr %depth2, align 4, !dbg !135, !tbaa !131
  %cmp = icmp eq i32 %26, 64, !dbg !136
  br i1 %cmp, label %cleanup, label %if.end, !dbg !137

if.end:                                           ; preds = %sw.bb1
  %conv = trunc i32 %retval.0.i167 to i8, !dbg !138
  %inc = add nsw i32 %26, 1, !dbg !139
  store i32 %inc, ptr %depth2, align 4, !dbg !140, !tbaa !131
  %idxprom = sext i32 %26 to i64, !dbg !141
  %arrayidx = getelementptr inbounds i8, ptr %open, i64 %idxprom, !dbg !141
  store i8 %conv, ptr %arrayidx, align 1, !dbg !142, !tbaa !42
  call void @emit(i32 noundef %retval.0.i167, double noundef 0.000000e+00, ptr noundef null, i32 noundef 0) #8, !dbg !143
  br label %cleanup, !dbg !144

sw.bb4:                                           ; preds = %if.end.i111, %if.end.i111
  %27 = load i32, ptr %depth5, align 4, !dbg !145, !tbaa !131
  %tobool6.not = icmp eq i32 %27, 0, !dbg !146
  br i1 %tobool6.not, label %cleanup, label %lor.lhs.false, !dbg !147

lor.lhs.false:                                    ; preds = %sw.bb4
  %dec = add nsw i32 %27, -1, !dbg !148
  store i32 %dec, ptr %depth5, align 4, !dbg !149, !tbaa !131
  %idxprom8 = sext i32 %dec to i64, !dbg !150
  %arrayidx9 = getelementptr inbounds i8, ptr %open, i64 %idxprom8, !dbg !150
  %28 = load i8, ptr %arrayidx9, align 1, !dbg !150, !tbaa !42
  %conv10 = sext i8 %28 to i32, !dbg !150
  %sub = add nsw i32 %retval.0.i167, -2, !dbg !151
  %cmp11.not = icmp eq i32 %sub, %conv10, !dbg !152
  br i1 %cmp11.not, label %if.end14, label %cleanup, !dbg !153

if.end14:                                         ; preds = %lor.lhs.false
  call void @emit(i32 noundef %retval.0.i167, double noundef 0.000000e+00, ptr noundef null, i32 noundef 0) #8, !dbg !154
  br label %cleanup, !dbg !155

for.cond.i119:                                    ; preds = %if.end.i111, %if.end59.i
  %length.0.i = phi i32 [ %inc61.i, %if.end59.i ], [ 0, %if.end.i111 ], !dbg !156
  %29 = load ptr, ptr %reader, align 8, !dbg !159, !tbaa !24
  %30 = load ptr, ptr %end.i227, align 8, !dbg !162, !tbaa !29
  %cmp.i144 = icmp ult ptr %29, %30, !dbg !163
  br i1 %cmp.i144, label %peek.exit156.sink.split, label %if.end.i145, !dbg !164

if.end.i145:                                      ; preds = %for.cond.i119
  %31 = load ptr, ptr %refill.i146, align 8, !dbg !165, !tbaa !33
  %tobool.not.i147 = icmp eq ptr %31, null, !dbg !166
  br i1 %tobool.not.i147, label %peek.exit156, label %land.lhs.true.i148, !dbg !167

land.lhs.true.i148:                               ; preds = %if.end.i145
  %call.i149 = call i32 %31(ptr noundef nonnull %reader) #8, !dbg !168
  %tobool3.not.i150 = icmp eq i32 %call.i149, 0, !dbg !169
  br i1 %tobool3.not.i150, label %peek.exit156, label %cond.true.i151, !dbg !170

cond.true.i151:                                   ; preds = %land.lhs.true.i148
  %32 = load ptr, ptr %reader, align 8, !dbg !171, !tbaa !24
  br label %peek.exit156.sink.split, !dbg !172

peek.exit156.sink.split:                          ; preds = %for.cond.i119, %cond.true.i151
  %.sink322 = phi ptr [ %32, %cond.true.i151 ], [ %29, %for.cond.i119 ]
  %33 = load i8, ptr %.sink322, align 1, !dbg !173, !tbaa !42
  %conv.i155 = zext i8 %33 to i32, !dbg !173
  br label %peek.exit156, !dbg !174

peek.exit156:                                     ; preds = %peek.exit156.sink.split, %if.end.i145, %land.lhs.true.i148
  %retval.0.i153 = phi i32 [ -1, %land.lhs.true.i148 ], [ -1, %if.end.i145 ], [ %conv.i155, %peek.exit156.sink.split ], !dbg !173
  %cmp.i112.i = icmp sgt i32 %retval.0.i153, -1, !dbg !174
  br i1 %cmp.i112.i, label %if.then.i118.i, label %if.end.i113.i, !dbg !175

if.then.i118.i:                                   ; preds = %peek.exit156
  %34 = load ptr, ptr %reader, align 8, !dbg !176, !tbaa !24
  %incdec.ptr.i119.i = getelementptr inbounds nuw i8, ptr %34, i64 1, !dbg !177
  store ptr %incdec.ptr.i119.i, ptr %reader, align 8, !dbg !178, !tbaa !24
  br label %if.end.i113.i, !dbg !179

if.end.i113.i:                                    ; preds = %if.then.i118.i, %peek.exit156
  switch i32 %retval.0.i153, label %for.body.i120 [
    i32 10, label %if.then2.i115.i
    i32 34, label %read_text.exit
  ], !dbg !180

if.then2.i115.i:                                  ; preds = %if.end.i113.i
  %35 = load i32, ptr %line.i116.i, align 8, !dbg !181, !tbaa !66
  %inc.i117.i = add nsw i32 %35, 1, !dbg !182
  store i32 %inc.i117.i, ptr %line.i116.i, align 8, !dbg !183, !tbaa !66
  br label %for.body.i120, !dbg !184

for.body.i120:                                    ; preds = %if.then2.i115.i, %if.end.i113.i
  %cmp1.i121 = icmp slt i32 %retval.0.i153, 0, !dbg !185
  %cmp2.i = icmp sgt i32 %length.0.i, 253
  %or.cond100.i = select i1 %cmp1.i121, i1 true, i1 %cmp2.i, !dbg !186
  br i1 %or.cond100.i, label %read_text.exit, label %if.end.i122, !dbg !186

if.end.i122:                                      ; preds = %for.body.i120
  %cmp3.i = icmp eq i32 %retval.0.i153, 92, !dbg !187
  br i1 %cmp3.i, label %if.then4.i, label %if.end59.i, !dbg !188

if.then4.i:                                       ; preds = %if.end.i122
  %36 = load ptr, ptr %reader, align 8, !dbg !189, !tbaa !24
  %37 = load ptr, ptr %end.i227, align 8, !dbg !192, !tbaa !29
  %cmp.i130 = icmp ult ptr %36, %37, !dbg !193
  br i1 %cmp.i130, label %peek.exit142.sink.split, label %if.end.i131, !dbg !194

if.end.i131:                                      ; preds = %if.then4.i
  %38 = load ptr, ptr %refill.i132, align 8, !dbg !195, !tbaa !33
  %tobool.not.i133 = icmp eq ptr %38, null, !dbg !196
  br i1 %tobool.not.i133, label %peek.exit142, label %land.lhs.true.i134, !dbg !197

land.lhs.true.i134:                               ; preds = %if.end.i131
  %call.i135 = call i32 %38(ptr noundef nonnull %reader) #8, !dbg !198
  %tobool3.not.i136 = icmp eq i32 %call.i135, 0, !dbg !199
  br i1 %tobool3.not.i136, label %peek.exit142, label %cond.true.i137, !dbg !200

cond.true.i137:                                   ; preds = %land.lhs.true.i134
  %39 = load ptr, ptr %reader, align 8, !dbg !201, !tbaa !24
  br label %peek.exit142.sink.split, !dbg !202

peek.exit142.sink.split:                          ; preds = %if.then4.i, %cond.true.i137
  %.sink323 = phi ptr [ %39, %cond.true.i137 ], [ %36, %if.then4.i ]
  %40 = load i8, ptr %.sink323, align 1, !dbg !203, !tbaa !42
  %conv.i141 = zext i8 %40 to i32, !dbg !203
  br label %peek.exit142, !dbg !204

peek.exit142:                                     ; preds = %peek.exit142.sink.split, %if.end.i131, %land.lhs.true.i134
  %retval.0.i139 = phi i32 [ -1, %land.lhs.true.i134 ], [ -1, %if.end.i131 ], [ %conv.i141, %peek.exit142.sink.split ], !dbg !203
  %cmp.i102.i = icmp sgt i32 %retval.0.i139, -1, !dbg !204
  br i1 %cmp.i102.i, label %if.then.i108.i, label %if.end.i103.i, !dbg !205

if.then.i108.i:                                   ; preds = %peek.exit142
  %41 = load ptr, ptr %reader, align 8, !dbg !206, !tbaa !24
  %incdec.ptr.i109.i = getelementptr inbounds nuw i8, ptr %41, i64 1, !dbg !207
  store ptr %incdec.ptr.i109.i, ptr %reader, align 8, !dbg !208, !tbaa !24
  br label %if.end.i103.i, !dbg !209

if.end.i103.i:                                    ; preds = %if.then.i108.i, %peek.exit142
  switch i32 %retval.0.i139, label %read_text.exit [
    i32 10, label %if.then2.i105.i
    i32 110, label %sw.bb.i
    i32 116, label %sw.bb6.i
    i32 34, label %if.end59.i
    i32 92, label %if.end59.i
    i32 47, label %if.end59.i
    i32 117, label %for.body12.i
  ], !dbg !210

if.then2.i105.i:                                  ; preds = %if.end.i103.i
  %42 = load i32, ptr %line.i106.i, align 8, !dbg !211, !tbaa !66
  %inc.i107.i = add nsw i32 %42, 1, !dbg !212
  store i32 %inc.i107.i, ptr %line.i106.i, align 8, !dbg !213, !tbaa !66
  br label %read_text.exit, !dbg !214

sw.bb.i:                                          ; preds = %if.end.i103.i
  br label %if.end59.i, !dbg !215

sw.bb6.i:                                         ; preds = %if.end.i103.i
  br label %if.end59.i, !dbg !216

for.body12.i:                                     ; preds = %if.end.i103.i, %cleanup.i
  %digit.0.i288 = phi i32 [ %inc.i123, %cleanup.i ], [ 0, %if.end.i103.i ]
  %c.0.i287 = phi i32 [ %c.2.i, %cleanup.i ], [ 0, %if.end.i103.i ]
  %43 = load ptr, ptr %reader, align 8, !dbg !217, !tbaa !24
  %44 = load ptr, ptr %end.i227, align 8, !dbg !220, !tbaa !29
  %cmp.i124 = icmp ult ptr %43, %44, !dbg !221
  br i1 %cmp.i124, label %peek.exit.sink.split, label %if.end.i125, !dbg !222

if.end.i125:                                      ; preds = %for.body12.i
  %45 = load ptr, ptr %refill.i, align 8, !dbg !223, !tbaa !33
  %tobool.not.i = icmp eq ptr %45, null, !dbg !224
  br i1 %tobool.not.i, label %peek.exit, label %land.lhs.true.i, !dbg !225

land.lhs.true.i:                                  ; preds = %if.end.i125
  %call.i126 = call i32 %45(ptr noundef nonnull %reader) #8, !dbg !226
  %tobool3.not.i = icmp eq i32 %call.i126, 0, !dbg !227
  br i1 %tobool3.not.i, label %peek.exit, label %cond.true.i, !dbg !228

cond.true.i:                                      ; preds = %land.lhs.true.i
  %46 = load ptr, ptr %reader, align 8, !dbg !229, !tbaa !24
  br label %peek.exit.sink.split, !dbg !230

peek.exit.sink.split:                             ; preds = %for.body12.i, %cond.true.i
  %.sink324 = phi ptr [ %46, %cond.true.i ], [ %43, %for.body12.i ]
  %47 = load i8, ptr %.sink324, align 1, !dbg !231, !tbaa !42
  %conv.i128 = zext i8 %47 to i32, !dbg !231
  br label %peek.exit, !dbg !232

peek.exit:                                        ; preds = %peek.exit.sink.split, %if.end.i125, %land.lhs.true.i
  %retval.0.i = phi i32 [ -1, %land.lhs.true.i ], [ -1, %if.end.i125 ], [ %conv.i128, %peek.exit.sink.split ], !dbg !231
  %cmp.i.i = icmp sgt i32 %retval.0.i, -1, !dbg !232
  br i1 %cmp.i.i, label %if.then.i.i, label %if.end.i.i, !dbg !233

if.then.i.i:                                      ; preds = %peek.exit
  %48 = load ptr, ptr %reader, align 8, !dbg !234, !tbaa !24
  %incdec.ptr.i.i = getelementptr inbounds nuw i8, ptr %48, i64 1, !dbg !235
  store ptr %incdec.ptr.i.i, ptr %reader, align 8, !dbg !236, !tbaa !24
  br label %if.end.i.i, !dbg !237

if.end.i.i:                                       ; preds = %if.then.i.i, %peek.exit
  %cmp1.i.i = icmp eq i32 %retval.0.i, 10, !dbg !238
  br i1 %cmp1.i.i, label %if.then2.i.i, label %take.exit.i, !dbg !239

if.then2.i.i:                                     ; preds = %if.end.i.i
  %49 = load i32, ptr %line.i.i, align 8, !dbg !240, !tbaa !66
  %inc.i.i = add nsw i32 %49, 1, !dbg !241
  store i32 %inc.i.i, ptr %line.i.i, align 8, !dbg !242, !tbaa !66
  br label %take.exit.i, !dbg !243

take.exit.i:                                      ; preds = %if.then2.i.i, %if.end.i.i
  %or.i = or i32 %retval.0.i, 32, !dbg !244
  %50 = add nsw i32 %or.i, -48, !dbg !245
  %or.cond.i = icmp ult i32 %50, 10, !dbg !245
  br i1 %or.cond.i, label %if.then16.i, label %if.else.i, !dbg !245

if.then16.i:                                      ; preds = %take.exit.i
  %mul.i = shl nsw i32 %c.0.i287, 4, !dbg !246
  %add17.i = add i32 %mul.i, -48, !dbg !247
  %sub.i = add i32 %add17.i, %or.i, !dbg !248
  br label %cleanup.i, !dbg !249

if.else.i:                                        ; preds = %take.exit.i
  %51 = add nsw i32 %or.i, -97, !dbg !250
  %or.cond70.i = icmp ult i32 %51, 6, !dbg !250
  br i1 %or.cond70.i, label %if.then21.i, label %cleanup.i, !dbg !250

if.then21.i:                                      ; preds = %if.else.i
  %mul22.i = shl nsw i32 %c.0.i287, 4, !dbg !251
  %add23.i = add i32 %mul22.i, -87, !dbg !252
  %add25.i = add i32 %add23.i, %or.i, !dbg !253
  br label %cleanup.i

cleanup.i:                                        ; preds = %if.then21.i, %if.else.i, %if.then16.i
  %c.2.i = phi i32 [ %c.0.i287, %if.else.i ], [ %sub.i, %if.then16.i ], [ %add25.i, %if.then21.i ], !dbg !156
  %cond69.i = phi i1 [ false, %if.else.i ], [ true, %if.then16.i ], [ true, %if.then21.i ]
  %inc.i123 = add nuw nsw i32 %digit.0.i288, 1
  %exitcond = icmp ne i32 %inc.i123, 4
  %or.cond317.not = select i1 %cond69.i, i1 %exitcond, i1 false
  br i1 %or.cond317.not, label %for.body12.i, label %cleanup29.i, !llvm.loop !254

cleanup29.i:                                      ; preds = %cleanup.i
  br i1 %cond69.i, label %for.end.i, label %read_text.exit

for.end.i:                                        ; preds = %cleanup29.i
  %cmp31.i = icmp sgt i32 %c.2.i, 2047, !dbg !257
  br i1 %cmp31.i, label %if.then32.i, label %if.else41.i, !dbg !258

if.then32.i:                                      ; preds = %for.end.i
  %shr.i = lshr i32 %c.2.i, 12, !dbg !259
  %52 = trunc i32 %shr.i to i8, !dbg !260
  %conv.i = or i8 %52, -32, !dbg !260
  %idxprom.i = sext i32 %length.0.i to i64, !dbg !261
  %arrayidx.i = getelementptr inbounds i8, ptr %text, i64 %idxprom.i, !dbg !261
  store i8 %conv.i, ptr %arrayidx.i, align 1, !dbg !262, !tbaa !42
  %shr35.i = lshr i32 %c.2.i, 6, !dbg !263
  %53 = trunc i32 %shr35.i to i8, !dbg !264
  %54 = and i8 %53, 63, !dbg !264
  %conv37.i = or disjoint i8 %54, -128, !dbg !264
  %inc38.i = add nsw i32 %length.0.i, 2, !dbg !265
  %arrayidx40.i = getelementptr i8, ptr %arrayidx.i, i64 1, !dbg !266
  store i8 %conv37.i, ptr %arrayidx40.i, align 1, !dbg !267, !tbaa !42
  br label %if.end52.i, !dbg !261

if.else41.i:                                      ; preds = %for.end.i
  %cmp42.i = icmp sgt i32 %c.2.i, 127, !dbg !268
  br i1 %cmp42.i, label %if.then44.i, label %if.end52.i, !dbg !269

if.then44.i:                                      ; preds = %if.else41.i
  %shr45.i = lshr i32 %c.2.i, 6, !dbg !270
  %55 = trunc nuw nsw i32 %shr45.i to i8, !dbg !271
  %conv47.i = or i8 %55, -64, !dbg !271
  %inc48.i = add nsw i32 %length.0.i, 1, !dbg !272
  %idxprom49.i = sext i32 %length.0.i to i64, !dbg !273
  %arrayidx50.i = getelementptr inbounds i8, ptr %text, i64 %idxprom49.i, !dbg !273
  store i8 %conv47.i, ptr %arrayidx50.i, align 1, !dbg !274, !tbaa !42
  br label %if.end52.i, !dbg !273

if.end52.i:                                       ; preds = %if.then44.i, %if.else41.i, %if.then32.i
  %length.1.i = phi i32 [ %inc38.i, %if.then32.i ], [ %inc48.i, %if.then44.i ], [ %length.0.i, %if.else41.i ], !dbg !156
  %cmp53.i = icmp sgt i32 %c.2.i, 127, !dbg !275
  br i1 %cmp53.i, label %if.then55.i, label %if.end59.i, !dbg !276

if.then55.i:                                      ; preds = %if.end52.i
  %and56.i = and i32 %c.2.i, 63, !dbg !277
  %or57.i = or disjoint i32 %and56.i, 128, !dbg !278
  br label %if.end59.i, !dbg !279

if.end59.i:                                       ; preds = %if.end.i103.i, %if.end.i103.i, %if.end.i103.i, %if.then55.i, %if.end52.i, %sw.bb6.i, %sw.bb.i, %if.end.i122
  %length.2.i = phi i32 [ %length.0.i, %sw.bb.i ], [ %length.0.i, %sw.bb6.i ], [ %length.0.i, %if.end.i103.i ], [ %length.0.i, %if.end.i103.i ], [ %length.0.i, %if.end.i103.i ], [ %length.1.i, %if.then55.i ], [ %length.1.i, %if.end52.i ], [ %length.0.i, %if.end.i122 ], !dbg !156
  %c.4.i = phi i32 [ 10, %sw.bb.i ], [ 9, %sw.bb6.i ], [ %retval.0.i139, %if.end.i103.i ], [ %retval.0.i139, %if.end.i103.i ], [ %retval.0.i139, %if.end.i103.i ], [ %or57.i, %if.then55.i ], [ %c.2.i, %if.end52.i ], [ %retval.0.i153, %if.end.i122 ], !dbg !156
  %conv60.i = trunc i32 %c.4.i to i8, !dbg !280
  %inc61.i = add nsw i32 %length.2.i, 1, !dbg !281
  %idxprom62.i = sext i32 %length.2.i to i64, !dbg !282
  %arrayidx63.i = getelementptr inbounds i8, ptr %text, i64 %idxprom62.i, !dbg !282
  store i8 %conv60.i, ptr %arrayidx63.i, align 1, !dbg !283, !tbaa !42
  br label %for.cond.i119, !dbg !284, !llvm.loop !285

read_text.exit:                                   ; preds = %if.end.i113.i, %if.end.i103.i, %for.body.i120, %cleanup29.i, %if.then2.i105.i
  %spec.select.i = phi i32 [ -1, %if.then2.i105.i ], [ -1, %if.end.i103.i ], [ %length.0.i, %if.end.i113.i ], [ -1, %for.body.i120 ], [ -1, %cleanup29.i ]
  %cmp18 = icmp slt i32 %spec.select.i, 0, !dbg !288
  br i1 %cmp18, label %cleanup, label %for.cond.i, !dbg !289

for.cond.i:                                       ; preds = %read_text.exit, %if.end.i
  %56 = load ptr, ptr %reader, align 8, !dbg !290, !tbaa !24
  %57 = load ptr, ptr %end.i227, align 8, !dbg !293, !tbaa !29
  %cmp.i242 = icmp ult ptr %56, %57, !dbg !294
  br i1 %cmp.i242, label %peek.exit254.sink.split, label %if.end.i243, !dbg !295

if.end.i243:                                      ; preds = %for.cond.i
  %58 = load ptr, ptr %refill.i244, align 8, !dbg !296, !tbaa !33
  %tobool.not.i245 = icmp eq ptr %58, null, !dbg !297
  br i1 %tobool.not.i245, label %peek.exit254, label %land.lhs.true.i246, !dbg !298

land.lhs.true.i246:                               ; preds = %if.end.i243
  %call.i247 = call i32 %58(ptr noundef nonnull %reader) #8, !dbg !299
  %tobool3.not.i248 = icmp eq i32 %call.i247, 0, !dbg !300
  br i1 %tobool3.not.i248, label %peek.exit254, label %cond.true.i249, !dbg !301

cond.true.i249:                                   ; preds = %land.lhs.true.i246
  %59 = load ptr, ptr %reader, align 8, !dbg !302, !tbaa !24
  br label %peek.exit254.sink.split, !dbg !303

peek.exit254.sink.split:                          ; preds = %for.cond.i, %cond.true.i249
  %.sink325 = phi ptr [ %59, %cond.true.i249 ], [ %56, %for.cond.i ]
  %60 = load i8, ptr %.sink325, align 1, !dbg !304, !tbaa !42
  %conv.i253 = zext i8 %60 to i32, !dbg !304
  br label %peek.exit254, !dbg !305

peek.exit254:                                     ; preds = %peek.exit254.sink.split, %if.end.i243, %land.lhs.true.i246
  %retval.0.i251 = phi i32 [ -1, %land.lhs.true.i246 ], [ -1, %if.end.i243 ], [ %conv.i253, %peek.exit254.sink.split ], !dbg !304
  %61 = load ptr, ptr %reader, align 8, !dbg !44, !tbaa !24
  %62 = load ptr, ptr %end.i227, align 8, !dbg !44, !tbaa !29
  %cmp.i256 = icmp ult ptr %61, %62, !dbg !44
  switch i32 %retval.0.i251, label %skip_space.exit [
    i32 35, label %for.body.i
    i32 32, label %for.body.i
    i32 10, label %for.body.i
    i32 9, label %for.body.i
  ], !dbg !305

for.body.i:                                       ; preds = %peek.exit254, %peek.exit254, %peek.exit254, %peek.exit254
  br i1 %cmp.i256, label %peek.exit184.sink.split, label %if.end.i173, !dbg !306

if.end.i173:                                      ; preds = %for.body.i
  %63 = load ptr, ptr %refill.i174, align 8, !dbg !309, !tbaa !33
  %tobool.not.i175 = icmp eq ptr %63, null, !dbg !310
  br i1 %tobool.not.i175, label %peek.exit184, label %land.lhs.true.i176, !dbg !311

land.lhs.true.i176:                               ; preds = %if.end.i173
  %call.i177 = call i32 %63(ptr noundef nonnull %reader) #8, !dbg !312
  %tobool3.not.i178 = icmp eq i32 %call.i177, 0, !dbg !313
  br i1 %tobool3.not.i178, label %peek.exit184, label %cond.true.i179, !dbg !314

cond.true.i179:                                   ; preds = %land.lhs.true.i176
  %64 = load ptr, ptr %reader, align 8, !dbg !315, !tbaa !24
  br label %peek.exit184.sink.split, !dbg !316

peek.exit184.sink.split:                          ; preds = %for.body.i, %cond.true.i179
  %.sink326 = phi ptr [ %64, %cond.true.i179 ], [ %61, %for.body.i ]
  %65 = load i8, ptr %.sink326, align 1, !dbg !317, !tbaa !42
  %conv.i183 = zext i8 %65 to i32, !dbg !317
  br label %peek.exit184, !dbg !318

peek.exit184:                                     ; preds = %peek.exit184.sink.split, %if.end.i173, %land.lhs.true.i176
  %retval.0.i181 = phi i32 [ -1, %land.lhs.true.i176 ], [ -1, %if.end.i173 ], [ %conv.i183, %peek.exit184.sink.split ], !dbg !317
  %cmp.i100 = icmp sgt i32 %retval.0.i181, -1, !dbg !318
  br i1 %cmp.i100, label %if.then.i106, label %if.end.i101, !dbg !319

if.then.i106:                                     ; preds = %peek.exit184
  %66 = load ptr, ptr %reader, align 8, !dbg !320, !tbaa !24
  %incdec.ptr.i107 = getelementptr inbounds nuw i8, ptr %66, i64 1, !dbg !321
  store ptr %incdec.ptr.i107, ptr %reader, align 8, !dbg !322, !tbaa !24
  br label %if.end.i101, !dbg !323

if.end.i101:                                      ; preds = %if.then.i106, %peek.exit184
  switch i32 %retval.0.i181, label %if.end.i [
    i32 10, label %if.then2.i103
    i32 35, label %while.cond.i
  ], !dbg !324

if.then2.i103:                                    ; preds = %if.end.i101
  %67 = load i32, ptr %line.i104, align 8, !dbg !325, !tbaa !66
  %inc.i105 = add nsw i32 %67, 1, !dbg !326
  store i32 %inc.i105, ptr %line.i104, align 8, !dbg !327, !tbaa !66
  br label %if.end.i, !dbg !328

while.cond.i:                                     ; preds = %if.end.i101, %take.exit98
  %68 = load ptr, ptr %reader, align 8, !dbg !329, !tbaa !24
  %69 = load ptr, ptr %end.i227, align 8, !dbg !332, !tbaa !29
  %cmp.i186 = icmp ult ptr %68, %69, !dbg !333
  br i1 %cmp.i186, label %peek.exit198.sink.split, label %if.end.i187, !dbg !334

if.end.i187:                                      ; preds = %while.cond.i
  %70 = load ptr, ptr %refill.i188, align 8, !dbg !335, !tbaa !33
  %tobool.not.i189 = icmp eq ptr %70, null, !dbg !336
  br i1 %tobool.not.i189, label %peek.exit198, label %land.lhs.true.i190, !dbg !337

land.lhs.true.i190:                               ; preds = %if.end.i187
  %call.i191 = call i32 %70(ptr noundef nonnull %reader) #8, !dbg !338
  %tobool3.not.i192 = icmp eq i32 %call.i191, 0, !dbg !339
  br i1 %tobool3.not.i192, label %peek.exit198, label %cond.true.i193, !dbg !340

cond.true.i193:                                   ; preds = %land.lhs.true.i190
  %71 = load ptr, ptr %reader, align 8, !dbg !341, !tbaa !24
  br label %peek.exit198.sink.split, !dbg !342

peek.exit198.sink.split:                          ; preds = %while.cond.i, %cond.true.i193
  %.sink327 = phi ptr [ %71, %cond.true.i193 ], [ %68, %while.cond.i ]
  %72 = load i8, ptr %.sink327, align 1, !dbg !343, !tbaa !42
  %conv.i197 = zext i8 %72 to i32, !dbg !343
  br label %peek.exit198, !dbg !344

peek.exit198:                                     ; preds = %peek.exit198.sink.split, %if.end.i187, %land.lhs.true.i190
  %retval.0.i195 = phi i32 [ -1, %land.lhs.true.i190 ], [ -1, %if.end.i187 ], [ %conv.i197, %peek.exit198.sink.split ], !dbg !343
  %cmp.i90 = icmp sgt i32 %retval.0.i195, -1, !dbg !344
  br i1 %cmp.i90, label %if.then.i96, label %if.end.i91, !dbg !345

if.then.i96:                                      ; preds = %peek.exit198
  %73 = load ptr, ptr %reader, align 8, !dbg !346, !tbaa !24
  %incdec.ptr.i97 = getelementptr inbounds nuw i8, ptr %73, i64 1, !dbg !347
  store ptr %incdec.ptr.i97, ptr %reader, align 8, !dbg !348, !tbaa !24
  br label %if.end.i91, !dbg !349

if.end.i91:                                       ; preds = %if.then.i96, %peek.exit198
  %cmp1.i92 = icmp eq i32 %retval.0.i195, 10, !dbg !350
  br i1 %cmp1.i92, label %if.then2.i93, label %take.exit98, !dbg !351

if.then2.i93:                                     ; preds = %if.end.i91
  %74 = load i32, ptr %line.i94, align 8, !dbg !352, !tbaa !66
  %inc.i95 = add nsw i32 %74, 1, !dbg !353
  store i32 %inc.i95, ptr %line.i94, align 8, !dbg !354, !tbaa !66
  br label %take.exit98, !dbg !355

take.exit98:                                      ; preds = %if.end.i91, %if.then2.i93
  %cmp9.i = icmp ne i32 %retval.0.i195, 10, !dbg !356
  %75 = and i1 %cmp.i90, %cmp9.i, !dbg !356
  br i1 %75, label %while.cond.i, label %if.end.i, !dbg !357, !llvm.loop !358

if.end.i:                                         ; preds = %take.exit98, %if.then2.i103, %if.end.i101
  br label %for.cond.i, !dbg !361, !llvm.loop !362

skip_space.exit:                                  ; preds = %peek.exit254
  br i1 %cmp.i256, label %peek.exit267.sink.split, label %if.end.i257, !dbg !364

if.end.i257:                                      ; preds = %skip_space.exit
  %76 = load ptr, ptr %refill.i258, align 8, !dbg !366, !tbaa !33
  %tobool.not.i259 = icmp eq ptr %76, null, !dbg !367
  br i1 %tobool.not.i259, label %peek.exit267, label %land.lhs.true.i260, !dbg !368

land.lhs.true.i260:                               ; preds = %if.end.i257
  %call.i = call i32 %76(ptr noundef nonnull %reader) #8, !dbg !369
  %tobool3.not.i261 = icmp eq i32 %call.i, 0, !dbg !370
  br i1 %tobool3.not.i261, label %peek.exit267, label %cond.true.i262, !dbg !371

cond.true.i262:                                   ; preds = %land.lhs.true.i260
  %77 = load ptr, ptr %reader, align 8, !dbg !372, !tbaa !24
  br label %peek.exit267.sink.split, !dbg !373

peek.exit267.sink.split:                          ; preds = %skip_space.exit, %cond.true.i262
  %.sink328 = phi ptr [ %77, %cond.true.i262 ], [ %61, %skip_space.exit ]
  %78 = load i8, ptr %.sink328, align 1, !dbg !374, !tbaa !42
  %79 = icmp eq i8 %78, 58, !dbg !375
  %80 = select i1 %79, i32 107, i32 115, !dbg !376
  br label %peek.exit267, !dbg !375

peek.exit267:                                     ; preds = %peek.exit267.sink.split, %if.end.i257, %land.lhs.true.i260
  %retval.0.i264 = phi i32 [ 115, %land.lhs.true.i260 ], [ 115, %if.end.i257 ], [ %80, %peek.exit267.sink.split ], !dbg !374
  call void @emit(i32 noundef %retval.0.i264, double noundef 0.000000e+00, ptr noundef nonnull %text, i32 noundef %spec.select.i) #8, !dbg !377
  br label %cleanup, !dbg !378

land.lhs.true:                                    ; preds = %if.then2.i113, %if.end.i111
  %81 = add nsw i32 %retval.0.i167, -58, !dbg !379
  %or.cond = icmp ult i32 %81, -10, !dbg !379
  br i1 %or.cond, label %cleanup, label %if.end35, !dbg !379

if.end35:                                         ; preds = %if.end.i111, %land.lhs.true
  %cmp.i268 = icmp eq i32 %retval.0.i167, 45, !dbg !380
  %sub.i269 = add nsw i32 %retval.0.i167, -48, !dbg !383
  %cond.i = select i1 %cmp.i268, i32 0, i32 %sub.i269, !dbg !383
  %conv.i270 = sitofp i32 %cond.i to double, !dbg !384
  br label %while.cond.i271.outer.outer, !dbg !385

while.cond.i271.outer.outer:                      ; preds = %if.end35, %if.then16.i280
  %value.0.i.ph.ph = phi double [ %conv.i270, %if.end35 ], [ %sub14.i, %if.then16.i280 ]
  %scale.0.i.ph.ph = phi double [ 1.000000e+00, %if.end35 ], [ %mul.i281, %if.then16.i280 ]
  %tobool.not.i274.ph.ph = phi i1 [ true, %if.end35 ], [ false, %if.then16.i280 ]
  br label %while.cond.i271.outer, !dbg !385

while.cond.i271.outer:                            ; preds = %while.cond.i271.outer.outer, %if.else.i279
  %value.0.i.ph = phi double [ %sub14.i, %if.else.i279 ], [ %value.0.i.ph.ph, %while.cond.i271.outer.outer ]
  %tobool.not.i274.ph = phi i1 [ true, %if.else.i279 ], [ %tobool.not.i274.ph.ph, %while.cond.i271.outer.outer ]
  br label %while.cond.i271, !dbg !385

while.cond.i271:                                  ; preds = %while.cond.i271.outer, %if.end.i.i276
  %tobool.not.i274 = phi i1 [ false, %if.end.i.i276 ], [ %tobool.not.i274.ph, %while.cond.i271.outer ], !dbg !386
  %82 = load ptr, ptr %reader, align 8, !dbg !387, !tbaa !24
  %83 = load ptr, ptr %end.i227, align 8, !dbg !389, !tbaa !29
  %cmp.i34.i = icmp ult ptr %82, %83, !dbg !390
  br i1 %cmp.i34.i, label %peek.exit45.i.sink.split, label %if.end.i35.i, !dbg !391

if.end.i35.i:                                     ; preds = %while.cond.i271
  %84 = load ptr, ptr %refill.i36.i, align 8, !dbg !392, !tbaa !33
  %tobool.not.i37.i = icmp eq ptr %84, null, !dbg !393
  br i1 %tobool.not.i37.i, label %peek.exit45.i, label %land.lhs.true.i38.i, !dbg !394

land.lhs.true.i38.i:                              ; preds = %if.end.i35.i
  %call.i.i = call i32 %84(ptr noundef nonnull %reader) #8, !dbg !395
  %tobool3.not.i39.i = icmp eq i32 %call.i.i, 0, !dbg !396
  br i1 %tobool3.not.i39.i, label %peek.exit45.i, label %cond.true.i40.i, !dbg !397

cond.true.i40.i:                                  ; preds = %land.lhs.true.i38.i
  %85 = load ptr, ptr %reader, align 8, !dbg !398, !tbaa !24
  br label %peek.exit45.i.sink.split, !dbg !399

peek.exit45.i.sink.split:                         ; preds = %while.cond.i271, %cond.true.i40.i
  %.sink329 = phi ptr [ %85, %cond.true.i40.i ], [ %82, %while.cond.i271 ]
  %86 = load i8, ptr %.sink329, align 1, !dbg !400, !tbaa !42
  %conv5.i41.i = zext i8 %86 to i32, !dbg !400
  br label %peek.exit45.i, !dbg !401

peek.exit45.i:                                    ; preds = %peek.exit45.i.sink.split, %land.lhs.true.i38.i, %if.end.i35.i
  %retval.0.i42.i = phi i32 [ -1, %land.lhs.true.i38.i ], [ -1, %if.end.i35.i ], [ %conv5.i41.i, %peek.exit45.i.sink.split ], !dbg !400
  %87 = add nsw i32 %retval.0.i42.i, -48, !dbg !401
  %or.cond.i272 = icmp ult i32 %87, 10, !dbg !401
  %cmp8.i273 = icmp eq i32 %retval.0.i42.i, 46
  %88 = and i1 %tobool.not.i274, %cmp8.i273
  %or.cond347 = or i1 %or.cond.i272, %88, !dbg !401
  br i1 %or.cond347, label %while.body.i, label %read_number.exit, !dbg !401

while.body.i:                                     ; preds = %peek.exit45.i
  %89 = load ptr, ptr %reader, align 8, !dbg !402, !tbaa !24
  %90 = load ptr, ptr %end.i227, align 8, !dbg !405, !tbaa !29
  %cmp.i29.i = icmp ult ptr %89, %90, !dbg !406
  br i1 %cmp.i29.i, label %peek.exit.i.sink.split, label %if.end.i30.i, !dbg !407

if.end.i30.i:                                     ; preds = %while.body.i
  %91 = load ptr, ptr %refill.i.i, align 8, !dbg !408, !tbaa !33
  %tobool.not.i.i = icmp eq ptr %91, null, !dbg !409
  br i1 %tobool.not.i.i, label %peek.exit.i, label %land.lhs.true.i.i, !dbg !410

land.lhs.true.i.i:                                ; preds = %if.end.i30.i
  %call.i31.i = call i32 %91(ptr noundef nonnull %reader) #8, !dbg !411
  %tobool3.not.i.i = icmp eq i32 %call.i31.i, 0, !dbg !412
  br i1 %tobool3.not.i.i, label %peek.exit.i, label %cond.true.i.i, !dbg !413

cond.true.i.i:                                    ; preds = %land.lhs.true.i.i
  %92 = load ptr, ptr %reader, align 8, !dbg !414, !tbaa !24
  br label %peek.exit.i.sink.split, !dbg !415

peek.exit.i.sink.split:                           ; preds = %while.body.i, %cond.true.i.i
  %.sink330 = phi ptr [ %92, %cond.true.i.i ], [ %89, %while.body.i ]
  %93 = load i8, ptr %.sink330, align 1, !dbg !416, !tbaa !42
  %conv5.i.i = zext i8 %93 to i32, !dbg !416
  br label %peek.exit.i, !dbg !417

peek.exit.i:                                      ; preds = %peek.exit.i.sink.split, %land.lhs.true.i.i, %if.end.i30.i
  %retval.0.i.i = phi i32 [ -1, %land.lhs.true.i.i ], [ -1, %if.end.i30.i ], [ %conv5.i.i, %peek.exit.i.sink.split ], !dbg !416
  %cmp.i.i275 = icmp sgt i32 %retval.0.i.i, -1, !dbg !417
  br i1 %cmp.i.i275, label %if.then.i.i285, label %if.end.i.i276, !dbg !418

if.then.i.i285:                                   ; preds = %peek.exit.i
  %94 = load ptr, ptr %reader, align 8, !dbg !419, !tbaa !24
  %incdec.ptr.i.i286 = getelementptr inbounds nuw i8, ptr %94, i64 1, !dbg !420
  store ptr %incdec.ptr.i.i286, ptr %reader, align 8, !dbg !421, !tbaa !24
  br label %if.end.i.i276, !dbg !422

if.end.i.i276:                                    ; preds = %if.then.i.i285, %peek.exit.i
  switch i32 %retval.0.i.i, label %if.else.i279 [
    i32 10, label %if.then2.i.i282
    i32 46, label %while.cond.i271
  ], !dbg !423, !llvm.loop !424

if.then2.i.i282:                                  ; preds = %if.end.i.i276
  %95 = load i32, ptr %line.i.i283, align 8, !dbg !426, !tbaa !66
  %inc.i.i284 = add nsw i32 %95, 1, !dbg !427
  store i32 %inc.i.i284, ptr %line.i.i283, align 8, !dbg !428, !tbaa !66
  br label %if.else.i279, !dbg !429

if.else.i279:                                     ; preds = %if.end.i.i276, %if.then2.i.i282
  %conv13.i = sitofp i32 %retval.0.i42.i to double, !dbg !430
  %96 = call double @llvm.fmuladd.f64(double %value.0.i.ph, double 1.000000e+01, double %conv13.i), !dbg !431
  %sub14.i = fadd double %96, -4.800000e+01, !dbg !432
  br i1 %tobool.not.i274, label %while.cond.i271.outer, label %if.then16.i280, !dbg !433, !llvm.loop !424

if.then16.i280:                                   ; preds = %if.else.i279
  %mul.i281 = fmul double %scale.0.i.ph.ph, 1.000000e+01, !dbg !434
  br label %while.cond.i271.outer.outer, !dbg !435, !llvm.loop !424

read_number.exit:                                 ; preds = %peek.exit45.i
  %cond3.i = select i1 %cmp.i268, i32 -1, i32 1, !dbg !436
  %conv18.i = sitofp i32 %cond3.i to double, !dbg !437
  %mul19.i = fmul double %value.0.i.ph, %conv18.i, !dbg !438
  %div.i = fdiv double %mul19.i, %scale.0.i.ph.ph, !dbg !439
  call void @emit(i32 noundef 110, double noundef %div.i, ptr noundef null, i32 noundef 0) #8, !dbg !440
  br label %cleanup, !dbg !441

cleanup:                                          ; preds = %if.end.i111, %if.end.i111, %if.end, %if.end14, %peek.exit267, %read_number.exit, %land.lhs.true, %read_text.exit, %sw.bb4, %lor.lhs.false, %sw.bb1, %sw.bb
  %retval.1 = phi i32 [ %retval.0, %read_text.exit ], [ %retval.0, %land.lhs.true ], [ %cond, %sw.bb ], [ %retval.0, %if.end.i111 ], [ %retval.0, %sw.bb1 ], [ %retval.0, %sw.bb4 ], [ %retval.0, %lor.lhs.false ], [ %retval.0, %if.end.i111 ], [ %retval.0, %read_number.exit ], [ %retval.0, %peek.exit267 ], [ %retval.0, %if.end14 ], [ %retval.0, %if.end ]
  %cond43 = phi i1 [ true, %read_text.exit ], [ true, %land.lhs.true ], [ false, %sw.bb ], [ false, %if.end.i111 ], [ true, %sw.bb1 ], [ true, %sw.bb4 ], [ true, %lor.lhs.false ], [ false, %if.end.i111 ], [ false, %read_number.exit ], [ false, %peek.exit267 ], [ false, %if.end14 ], [ false, %if.end ]
  %cleanup.dest.slot.0 = phi i32 [ 6, %read_text.exit ], [ 6, %land.lhs.true ], [ 1, %sw.bb ], [ 4, %if.end.i111 ], [ 6, %sw.bb1 ], [ 6, %sw.bb4 ], [ 6, %lor.lhs.false ], [ 4, %if.end.i111 ], [ 0, %read_number.exit ], [ 0, %peek.exit267 ], [ 0, %if.end14 ], [ 0, %if.end ]
  switch i32 %cleanup.dest.slot.0, label %cleanup38 [
    i32 0, label %for.inc
    i32 4, label %for.inc
  ]

for.inc:                                          ; preds = %cleanup, %cleanup
  %inc37 = add nuw nsw i32 %count.0, 1, !dbg !442
  br label %for.cond, !dbg !443, !llvm.loop !444

cleanup38:                                        ; preds = %cleanup
  br i1 %cond43, label %fail, label %cleanup41

fail:                                             ; preds = %cleanup38
  call void @report(ptr noundef %reader, ptr noundef nonnull @.str) #9, !dbg !446
  br label %cleanup41, !dbg !447

cleanup41:                                        ; preds = %cleanup38, %fail
  %retval.2 = phi i32 [ -1, %fail ], [ %retval.1, %cleanup38 ]
  call void @llvm.lifetime.end.p0(ptr nonnull %open) #8, !dbg !448
  call void @llvm.lifetime.end.p0(ptr nonnull %text) #8, !dbg !448
  ret i32 %retval.2, !dbg !449
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !450 void @emit(i32 noundef, double noundef, ptr noundef, i32 noundef) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: cold
declare !dbg !451 void @report(ptr noundef, ptr noundef) local_unnamed_addr #3

; Function Attrs: nounwind uwtable
define dso_local i32 @unpack(ptr noundef %reader, ptr noundef captures(none) %out, i32 noundef %width, i32 noundef %height) local_unnamed_addr #0 !dbg !452 {
entry:
  %cmp.not135 = icmp sgt i32 %height, 0, !dbg !453
  br i1 %cmp.not135, label %for.cond1.preheader.lr.ph, label %cleanup39, !dbg !454

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %end.i = getelementptr inbounds nuw i8, ptr %reader, i64 8
  %refill.i = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i84 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i96 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i74 = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %refill.i110 = getelementptr inbounds nuw i8, ptr %reader, i64 16
  %line.i = getelementptr inbounds nuw i8, ptr %reader, i64 24
  %0 = sext i32 %width to i64, !dbg !454
  br label %for.cond1.preheader, !dbg !454

for.cond:                                         ; preds = %cleanup34
  %inc38 = add nuw nsw i32 %y.0137, 1, !dbg !455
  %exitcond.not = icmp eq i32 %inc38, %height, !dbg !456
  br i1 %exitcond.not, label %cleanup39, label %for.cond1.preheader, !dbg !457, !llvm.loop !458

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond
  %retval.0138 = phi i32 [ undef, %for.cond1.preheader.lr.ph ], [ %retval.3, %for.cond ]
  %y.0137 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %inc38, %for.cond ]
  %written.0136 = phi i32 [ 0, %for.cond1.preheader.lr.ph ], [ %written.6, %for.cond ]
  %tobool21.not = icmp eq i32 %y.0137, 0
  br label %for.cond1, !dbg !461

for.cond1:                                        ; preds = %for.cond1.preheader, %cleanup
  %written.1 = phi i32 [ %written.5, %cleanup ], [ %written.0136, %for.cond1.preheader ], !dbg !462
  %x.0 = phi i32 [ %x.4, %cleanup ], [ 0, %for.cond1.preheader ], !dbg !463
  %retval.1 = phi i32 [ %retval.2, %cleanup ], [ %retval.0138, %for.cond1.preheader ]
  %cmp2.not = icmp slt i32 %x.0, %width, !dbg !464
  br i1 %cmp2.not, label %for.body4, label %cleanup34, !dbg !465

for.body4:                                        ; preds = %for.cond1
  %1 = load ptr, ptr %reader, align 8, !dbg !466, !tbaa !24
  %2 = load ptr, ptr %end.i, align 8, !dbg !469, !tbaa !29
  %cmp.i89 = icmp ult ptr %1, %2, !dbg !470
  br i1 %cmp.i89, label %peek.exit.sink.split, label %if.end.i90, !dbg !471

if.end.i90:                                       ; preds = %for.body4
  %3 = load ptr, ptr %refill.i, align 8, !dbg !472, !tbaa !33
  %tobool.not.i = icmp eq ptr %3, null, !dbg !473
  br i1 %tobool.not.i, label %peek.exit, label %land.lhs.true.i, !dbg !474

land.lhs.true.i:                                  ; preds = %if.end.i90
  %call.i91 = tail call i32 %3(ptr noundef nonnull %reader) #8, !dbg !475
  %tobool3.not.i = icmp eq i32 %call.i91, 0, !dbg !476
  br i1 %tobool3.not.i, label %peek.exit, label %cond.true.i, !dbg !477

cond.true.i:                                      ; preds = %land.lhs.true.i
  %4 = load ptr, ptr %reader, align 8, !dbg !478, !tbaa !24
  br label %peek.exit.sink.split, !dbg !479

peek.exit.sink.split:                             ; preds = %for.body4, %cond.true.i
  %.sink150 = phi ptr [ %4, %cond.true.i ], [ %1, %for.body4 ]
  %5 = load i8, ptr %.sink150, align 1, !dbg !480, !tbaa !42
  %conv.i = zext i8 %5 to i32, !dbg !480
  br label %peek.exit, !dbg !481

peek.exit:                                        ; preds = %peek.exit.sink.split, %if.end.i90, %land.lhs.true.i
  %retval.0.i = phi i32 [ -1, %land.lhs.true.i ], [ -1, %if.end.i90 ], [ %conv.i, %peek.exit.sink.split ], !dbg !480
  %cmp.i80 = icmp sgt i32 %retval.0.i, -1, !dbg !481
  br i1 %cmp.i80, label %if.then.i86, label %if.end.i81, !dbg !482

if.then.i86:                                      ; preds = %peek.exit
  %6 = load ptr, ptr %reader, align 8, !dbg !483, !tbaa !24
  %incdec.ptr.i87 = getelementptr inbounds nuw i8, ptr %6, i64 1, !dbg !484
  store ptr %incdec.ptr.i87, ptr %reader, align 8, !dbg !485, !tbaa !24
  br label %if.end.i81, !dbg !486

if.end.i81:                                       ; preds = %if.then.i86, %peek.exit
  %cmp1.i82 = icmp eq i32 %retval.0.i, 10, !dbg !487
  br i1 %cmp1.i82, label %if.then2.i83, label %take.exit88, !dbg !488

if.then2.i83:                                     ; preds = %if.end.i81
  %7 = load i32, ptr %line.i84, align 8, !dbg !489, !tbaa !66
  %inc.i85 = add nsw i32 %7, 1, !dbg !490
  store i32 %inc.i85, ptr %line.i84, align 8, !dbg !491, !tbaa !66
  br label %take.exit88, !dbg !492

take.exit88:                                      ; preds = %if.end.i81, %if.then2.i83
  %cmp5 = icmp slt i32 %retval.0.i, 0, !dbg !493
  br i1 %cmp5, label %if.then, label %lor.lhs.false, !dbg !494

lor.lhs.false:                                    ; preds = %take.exit88
  %and = and i32 %retval.0.i, 127, !dbg !495
  %add = add nsw i32 %and, %x.0, !dbg !496
  %cmp6 = icmp sgt i32 %add, %width, !dbg !497
  br i1 %cmp6, label %if.then, label %if.end, !dbg !498

if.then:                                          ; preds = %lor.lhs.false, %take.exit88
  tail call void @report(ptr noundef nonnull %reader, ptr noundef nonnull @.str.1) #9, !dbg !499
  br label %cleanup, !dbg !500

if.end:                                           ; preds = %lor.lhs.false
  %and7 = and i32 %retval.0.i, 128, !dbg !501
  %tobool.not = icmp eq i32 %and7, 0, !dbg !502
  br i1 %tobool.not, label %for.cond16.preheader, label %if.then8, !dbg !503

for.cond16.preheader:                             ; preds = %if.end
  %tobool18.not129 = icmp eq i32 %retval.0.i, 0, !dbg !504
  br i1 %tobool18.not129, label %cleanup, label %for.body19.preheader, !dbg !505

for.body19.preheader:                             ; preds = %for.cond16.preheader
  %8 = sext i32 %written.1 to i64, !dbg !506
  br label %for.body19, !dbg !506

if.then8:                                         ; preds = %if.end
  %9 = load ptr, ptr %reader, align 8, !dbg !507, !tbaa !24
  %10 = load ptr, ptr %end.i, align 8, !dbg !510, !tbaa !29
  %cmp.i94 = icmp ult ptr %9, %10, !dbg !511
  br i1 %cmp.i94, label %peek.exit106.sink.split, label %if.end.i95, !dbg !512

if.end.i95:                                       ; preds = %if.then8
  %11 = load ptr, ptr %refill.i96, align 8, !dbg !513, !tbaa !33
  %tobool.not.i97 = icmp eq ptr %11, null, !dbg !514
  br i1 %tobool.not.i97, label %peek.exit106, label %land.lhs.true.i98, !dbg !515

land.lhs.true.i98:                                ; preds = %if.end.i95
  %call.i99 = tail call i32 %11(ptr noundef nonnull %reader) #8, !dbg !516
  %tobool3.not.i100 = icmp eq i32 %call.i99, 0, !dbg !517
  br i1 %tobool3.not.i100, label %peek.exit106, label %cond.true.i101, !dbg !518

cond.true.i101:                                   ; preds = %land.lhs.true.i98
  %12 = load ptr, ptr %reader, align 8, !dbg !519, !tbaa !24
  br label %peek.exit106.sink.split, !dbg !520

peek.exit106.sink.split:                          ; preds = %if.then8, %cond.true.i101
  %.sink151 = phi ptr [ %12, %cond.true.i101 ], [ %9, %if.then8 ]
  %13 = load i8, ptr %.sink151, align 1, !dbg !521, !tbaa !42
  %conv.i105 = zext i8 %13 to i32, !dbg !521
  br label %peek.exit106, !dbg !522

peek.exit106:                                     ; preds = %peek.exit106.sink.split, %if.end.i95, %land.lhs.true.i98
  %retval.0.i103 = phi i32 [ -1, %land.lhs.true.i98 ], [ -1, %if.end.i95 ], [ %conv.i105, %peek.exit106.sink.split ], !dbg !521
  %cmp.i70 = icmp sgt i32 %retval.0.i103, -1, !dbg !522
  br i1 %cmp.i70, label %if.then.i76, label %if.end.i71, !dbg !523

if.then.i76:                                      ; preds = %peek.exit106
  %14 = load ptr, ptr %reader, align 8, !dbg !524, !tbaa !24
  %incdec.ptr.i77 = getelementptr inbounds nuw i8, ptr %14, i64 1, !dbg !525
  store ptr %incdec.ptr.i77, ptr %reader, align 8, !dbg !526, !tbaa !24
  br label %if.end.i71, !dbg !527

if.end.i71:                                       ; preds = %if.then.i76, %peek.exit106
  %cmp1.i72 = icmp eq i32 %retval.0.i103, 10, !dbg !528
  br i1 %cmp1.i72, label %if.then2.i73, label %take.exit78, !dbg !529

if.then2.i73:                                     ; preds = %if.end.i71
  %15 = load i32, ptr %line.i74, align 8, !dbg !530, !tbaa !66
  %inc.i75 = add nsw i32 %15, 1, !dbg !531
  store i32 %inc.i75, ptr %line.i74, align 8, !dbg !532, !tbaa !66
  br label %take.exit78, !dbg !533

take.exit78:                                      ; preds = %if.end.i71, %if.then2.i73
  %and11122 = and i32 %retval.0.i, 127, !dbg !534
  %tobool12.not123 = icmp eq i32 %and11122, 0, !dbg !535
  br i1 %tobool12.not123, label %cleanup, label %for.body14.lr.ph, !dbg !536

for.body14.lr.ph:                                 ; preds = %take.exit78
  %conv = trunc i32 %retval.0.i103 to i8
  %16 = sext i32 %written.1 to i64, !dbg !536
  %scevgep = getelementptr i8, ptr %out, i64 %16, !dbg !536
  %17 = and i32 %retval.0.i, 127, !dbg !536
  %18 = zext nneg i32 %17 to i64, !dbg !536
  tail call void @llvm.memset.p0.i64(ptr align 1 %scevgep, i8 %conv, i64 %18, i1 false), !dbg !537, !tbaa !42
  %19 = add i32 %written.1, 1, !dbg !536
  %20 = trunc i32 %retval.0.i to i7, !dbg !536
  %21 = add i7 %20, -1, !dbg !536
  %22 = zext i7 %21 to i32, !dbg !536
  %23 = add i32 %19, %22, !dbg !536
  %24 = add i32 %x.0, 1, !dbg !536
  %25 = zext i7 %21 to i32, !dbg !536
  %26 = add i32 %24, %25, !dbg !536
  br label %cleanup

for.body19:                                       ; preds = %for.body19.preheader, %cond.end
  %indvars.iv = phi i64 [ %8, %for.body19.preheader ], [ %indvars.iv.next, %cond.end ]
  %dec17132.in = phi i32 [ %retval.0.i, %for.body19.preheader ], [ %dec17132, %cond.end ]
  %dec17132 = add nsw i32 %dec17132.in, -1, !dbg !538
  %27 = load ptr, ptr %reader, align 8, !dbg !539, !tbaa !24
  %28 = load ptr, ptr %end.i, align 8, !dbg !542, !tbaa !29
  %cmp.i108 = icmp ult ptr %27, %28, !dbg !543
  br i1 %cmp.i108, label %peek.exit120.sink.split, label %if.end.i109, !dbg !544

if.end.i109:                                      ; preds = %for.body19
  %29 = load ptr, ptr %refill.i110, align 8, !dbg !545, !tbaa !33
  %tobool.not.i111 = icmp eq ptr %29, null, !dbg !546
  br i1 %tobool.not.i111, label %peek.exit120, label %land.lhs.true.i112, !dbg !547

land.lhs.true.i112:                               ; preds = %if.end.i109
  %call.i113 = tail call i32 %29(ptr noundef nonnull %reader) #8, !dbg !548
  %tobool3.not.i114 = icmp eq i32 %call.i113, 0, !dbg !549
  br i1 %tobool3.not.i114, label %peek.exit120, label %cond.true.i115, !dbg !550

cond.true.i115:                                   ; preds = %land.lhs.true.i112
  %30 = load ptr, ptr %reader, align 8, !dbg !551, !tbaa !24
  br label %peek.exit120.sink.split, !dbg !552

peek.exit120.sink.split:                          ; preds = %for.body19, %cond.true.i115
  %.sink152 = phi ptr [ %30, %cond.true.i115 ], [ %27, %for.body19 ]
  %31 = load i8, ptr %.sink152, align 1, !dbg !553, !tbaa !42
  %conv.i119 = zext i8 %31 to i32, !dbg !553
  br label %peek.exit120, !dbg !554

peek.exit120:                                     ; preds = %peek.exit120.sink.split, %if.end.i109, %land.lhs.true.i112
  %retval.0.i117 = phi i32 [ -1, %land.lhs.true.i112 ], [ -1, %if.end.i109 ], [ %conv.i119, %peek.exit120.sink.split ], !dbg !553
  %cmp.i = icmp sgt i32 %retval.0.i117, -1, !dbg !554
  br i1 %cmp.i, label %if.then.i, label %if.end.i, !dbg !555

if.then.i:                                        ; preds = %peek.exit120
  %32 = load ptr, ptr %reader, align 8, !dbg !556, !tbaa !24
  %incdec.ptr.i = getelementptr inbounds nuw i8, ptr %32, i64 1, !dbg !557
  store ptr %incdec.ptr.i, ptr %reader, align 8, !dbg !558, !tbaa !24
  br label %if.end.i, !dbg !559

if.end.i:                                         ; preds = %if.then.i, %peek.exit120
  %cmp1.i = icmp eq i32 %retval.0.i117, 10, !dbg !560
  br i1 %cmp1.i, label %if.then2.i, label %take.exit, !dbg !561

if.then2.i:                                       ; preds = %if.end.i
  %33 = load i32, ptr %line.i, align 8, !dbg !562, !tbaa !66
  %inc.i = add nsw i32 %33, 1, !dbg !563
  store i32 %inc.i, ptr %line.i, align 8, !dbg !564, !tbaa !66
  br label %take.exit, !dbg !565

take.exit:                                        ; preds = %if.end.i, %if.then2.i
  br i1 %tobool21.not, label %cond.end, label %cond.true, !dbg !566

cond.true:                                        ; preds = %take.exit
  %34 = sub nsw i64 %indvars.iv, %0, !dbg !567
  %arrayidx23 = getelementptr inbounds i8, ptr %out, i64 %34, !dbg !568
  %35 = load i8, ptr %arrayidx23, align 1, !dbg !568, !tbaa !42
  %conv24 = zext i8 %35 to i32, !dbg !568
  br label %cond.end, !dbg !569

cond.end:                                         ; preds = %take.exit, %cond.true
  %cond = phi i32 [ %conv24, %cond.true ], [ 0, %take.exit ], !dbg !569
  %add25 = add nsw i32 %cond, %retval.0.i117, !dbg !570
  %conv26 = trunc i32 %add25 to i8, !dbg !571
  %arrayidx28 = getelementptr inbounds i8, ptr %out, i64 %indvars.iv, !dbg !572
  store i8 %conv26, ptr %arrayidx28, align 1, !dbg !573, !tbaa !42
  %indvars.iv.next = add nsw i64 %indvars.iv, 1, !dbg !574
  %tobool18.not = icmp eq i32 %dec17132, 0, !dbg !575
  br i1 %tobool18.not, label %cleanup.loopexit, label %for.body19, !dbg !576, !llvm.loop !577

cleanup.loopexit:                                 ; preds = %cond.end
  %36 = add i32 %retval.0.i, %x.0, !dbg !506
  %37 = trunc nsw i64 %indvars.iv.next to i32
  br label %cleanup

cleanup:                                          ; preds = %for.body14.lr.ph, %cleanup.loopexit, %take.exit78, %for.cond16.preheader, %if.then
  %written.5 = phi i32 [ %written.1, %if.then ], [ %37, %cleanup.loopexit ], [ %written.1, %for.cond16.preheader ], [ %written.1, %take.exit78 ], [ %23, %for.body14.lr.ph ], !dbg !462
  %cond45 = phi i1 [ false, %if.then ], [ true, %cleanup.loopexit ], [ true, %for.cond16.preheader ], [ true, %take.exit78 ], [ true, %for.body14.lr.ph ]
  %x.4 = phi i32 [ %x.0, %if.then ], [ %36, %cleanup.loopexit ], [ %x.0, %for.cond16.preheader ], [ %x.0, %take.exit78 ], [ %26, %for.body14.lr.ph ], !dbg !463
  %retval.2 = phi i32 [ %written.1, %if.then ], [ %retval.1, %cleanup.loopexit ], [ %retval.1, %for.cond16.preheader ], [ %retval.1, %take.exit78 ], [ %retval.1, %for.body14.lr.ph ]
  br i1 %cond45, label %for.cond1, label %cleanup34, !llvm.loop !579

cleanup34:                                        ; preds = %for.cond1, %cleanup
  %written.6 = phi i32 [ %written.1, %for.cond1 ], [ %written.5, %cleanup ], !dbg !462
  %retval.3 = phi i32 [ %retval.1, %for.cond1 ], [ %retval.2, %cleanup ]
  br i1 %cmp2.not, label %cleanup39, label %for.cond

cleanup39:                                        ; preds = %cleanup34, %for.cond, %entry
  %spec.select = phi i32 [ 0, %entry ], [ %retval.3, %cleanup34 ], [ %written.6, %for.cond ], !dbg !462
  ret i32 %spec.select, !dbg !580
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local i32 @longest_match(ptr noundef readonly captures(none) %text, i32 noundef %length, ptr noundef writeonly captures(none) %where) local_unnamed_addr #4 !dbg !581 {
entry:
  %smax = tail call i32 @llvm.smax.i32(i32 %length, i32 0), !dbg !582
  %wide.trip.count = zext nneg i32 %smax to i64, !dbg !583
  br label %for.cond, !dbg !582

for.cond:                                         ; preds = %cleanup21, %entry
  %indvars.iv73 = phi i64 [ %indvars.iv.next74, %cleanup21 ], [ 0, %entry ]
  %indvars.iv67 = phi i64 [ %indvars.iv.next68, %cleanup21 ], [ 1, %entry ]
  %retval.0 = phi i32 [ %retval.3, %cleanup21 ], [ undef, %entry ]
  %best.0 = phi i32 [ %best.3, %cleanup21 ], [ 0, %entry ], !dbg !584
  %exitcond77.not = icmp eq i64 %indvars.iv73, %wide.trip.count, !dbg !583
  br i1 %exitcond77.not, label %cleanup25, label %for.body, !dbg !585

for.body:                                         ; preds = %for.cond
  %indvars.iv.next74 = add nuw nsw i64 %indvars.iv73, 1, !dbg !586
  %0 = trunc nuw i64 %indvars.iv.next74 to i32, !dbg !587
  %cmp2.not53 = icmp sgt i32 %length, %0, !dbg !587
  br i1 %cmp2.not53, label %while.cond.preheader.preheader, label %cleanup21, !dbg !588

while.cond.preheader.preheader:                   ; preds = %for.body
  %invariant.gep = getelementptr inbounds i8, ptr %text, i64 %indvars.iv73
  %1 = trunc nuw nsw i64 %indvars.iv73 to i32
  br label %while.cond.preheader, !dbg !589

while.cond.preheader:                             ; preds = %while.cond.preheader.preheader, %if.end
  %indvars.iv69 = phi i64 [ %indvars.iv.next70, %if.end ], [ %indvars.iv67, %while.cond.preheader.preheader ]
  %best.155 = phi i32 [ %best.2, %if.end ], [ %best.0, %while.cond.preheader.preheader ]
  %retval.154 = phi i32 [ %retval.1.best.2, %if.end ], [ %retval.0, %while.cond.preheader.preheader ]
  %invariant.gep78 = getelementptr inbounds i8, ptr %text, i64 %indvars.iv69, !dbg !590
  br label %land.rhs, !dbg !590

land.rhs:                                         ; preds = %while.cond.preheader, %while.body
  %indvars.iv = phi i64 [ 0, %while.cond.preheader ], [ %indvars.iv.next, %while.body ]
  %gep = getelementptr inbounds i8, ptr %invariant.gep, i64 %indvars.iv, !dbg !591
  %2 = load i8, ptr %gep, align 1, !dbg !591, !tbaa !42
  %gep79 = getelementptr inbounds i8, ptr %invariant.gep78, i64 %indvars.iv, !dbg !592
  %3 = load i8, ptr %gep79, align 1, !dbg !592, !tbaa !42
  %cmp12 = icmp eq i8 %2, %3, !dbg !593
  br i1 %cmp12, label %while.body, label %while.end, !dbg !594

while.body:                                       ; preds = %land.rhs
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !595
  %4 = add nuw nsw i64 %indvars.iv.next, %indvars.iv69, !dbg !596
  %5 = trunc nuw i64 %4 to i32, !dbg !597
  %cmp6 = icmp sgt i32 %length, %5, !dbg !597
  br i1 %cmp6, label %land.rhs, label %while.end, !dbg !598, !llvm.loop !599

while.end:                                        ; preds = %while.body, %land.rhs
  %same.0.lcssa.in = phi i64 [ %indvars.iv.next, %while.body ], [ %indvars.iv, %land.rhs ]
  %same.0.lcssa = trunc i64 %same.0.lcssa.in to i32, !dbg !602
  %cmp14 = icmp slt i32 %best.155, %same.0.lcssa, !dbg !603
  br i1 %cmp14, label %if.then, label %if.end, !dbg !604

if.then:                                          ; preds = %while.end
  store i32 %1, ptr %where, align 4, !dbg !605, !tbaa !8
  br label %if.end, !dbg !606

if.end:                                           ; preds = %if.then, %while.end
  %best.2 = phi i32 [ %same.0.lcssa, %if.then ], [ %best.155, %while.end ], !dbg !584
  %cmp16 = icmp sgt i32 %best.2, 255, !dbg !607
  %retval.1.best.2 = select i1 %cmp16, i32 %best.2, i32 %retval.154, !dbg !584
  %indvars.iv.next70 = add nuw nsw i64 %indvars.iv69, 1
  %lftr.wideiv = trunc i64 %indvars.iv.next70 to i32
  %exitcond.not = icmp eq i32 %length, %lftr.wideiv
  %or.cond = select i1 %cmp16, i1 true, i1 %exitcond.not
  br i1 %or.cond, label %cleanup21, label %while.cond.preheader, !llvm.loop !608

cleanup21:                                        ; preds = %if.end, %for.body
  %cmp2.not.lcssa = phi i1 [ false, %for.body ], [ %cmp16, %if.end ], !dbg !610
  %retval.3 = phi i32 [ %retval.0, %for.body ], [ %retval.1.best.2, %if.end ]
  %best.3 = phi i32 [ %best.0, %for.body ], [ %best.2, %if.end ], !dbg !584
  %indvars.iv.next68 = add nuw nsw i64 %indvars.iv67, 1
  br i1 %cmp2.not.lcssa, label %cleanup25, label %for.cond, !llvm.loop !611

cleanup25:                                        ; preds = %for.cond, %cleanup21
  %spec.select = phi i32 [ %retval.3, %cleanup21 ], [ %best.0, %for.cond ]
  ret i32 %spec.select, !dbg !613
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #5

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #7

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { cold "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { nounwind }
attributes #9 = { cold nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "reader.c", directory: ".", checksumkind: CSK_MD5, checksum: "e1d446ebdf224dc1c8e7197dbd7bb1a8")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "read_all", scope: !1, file: !1, line: 69, type: !13, scopeLine: 69, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 70, column: 3, scope: !12)
!16 = !DILocation(line: 71, column: 8, scope: !12)
!17 = !DILocation(line: 71, scope: !12, atomGroup: 1, atomRank: 1)
!18 = !DILocation(line: 27, column: 8, scope: !19, inlinedAt: !20)
!19 = distinct !DISubprogram(name: "skip_space", scope: !1, file: !1, line: 26, type: !13, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!20 = distinct !DILocation(line: 72, column: 5, scope: !12)
!21 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !23)
!22 = distinct !DISubprogram(name: "peek", scope: !1, file: !1, line: 14, type: !13, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!23 = distinct !DILocation(line: 27, column: 20, scope: !19, inlinedAt: !20)
!24 = !{!25, !26, i64 0}
!25 = !{!"", !26, i64 0, !26, i64 8, !27, i64 16, !9, i64 24, !9, i64 28, !9, i64 32}
!26 = !{!"p1 omnipotent char", !27, i64 0}
!27 = !{!"any pointer", !10, i64 0}
!28 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !23)
!29 = !{!25, !26, i64 8}
!30 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !23, atomGroup: 1, atomRank: 2)
!31 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !23, atomGroup: 1, atomRank: 1)
!32 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !23)
!33 = !{!25, !27, i64 16}
!34 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !23, atomGroup: 4, atomRank: 2)
!35 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !23, atomGroup: 4, atomRank: 1)
!36 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !23)
!37 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !23, atomGroup: 5, atomRank: 2)
!38 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !23, atomGroup: 5, atomRank: 1)
!39 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !23)
!40 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !23)
!41 = !DILocation(line: 0, scope: !22, inlinedAt: !23)
!42 = !{!10, !10, i64 0}
!43 = !DILocation(line: 27, column: 41, scope: !19, inlinedAt: !20, atomGroup: 2, atomRank: 1)
!44 = !DILocation(line: 0, scope: !12)
!45 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !46, atomGroup: 1, atomRank: 1)
!46 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !48)
!47 = distinct !DISubprogram(name: "take", scope: !1, file: !1, line: 19, type: !13, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!48 = distinct !DILocation(line: 28, column: 9, scope: !19, inlinedAt: !20)
!49 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !46)
!50 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !46, atomGroup: 4, atomRank: 2)
!51 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !46, atomGroup: 4, atomRank: 1)
!52 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !46)
!53 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !46, atomGroup: 5, atomRank: 2)
!54 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !46, atomGroup: 5, atomRank: 1)
!55 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !46)
!56 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !46)
!57 = !DILocation(line: 0, scope: !22, inlinedAt: !46)
!58 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !48, atomGroup: 2, atomRank: 2)
!59 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !48, atomGroup: 2, atomRank: 1)
!60 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !48)
!61 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !48, atomGroup: 3, atomRank: 2)
!62 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !48, atomGroup: 3, atomRank: 1)
!63 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !48)
!64 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !48, atomGroup: 4, atomRank: 1)
!65 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !48)
!66 = !{!25, !9, i64 24}
!67 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !48, atomGroup: 5, atomRank: 2)
!68 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !48, atomGroup: 5, atomRank: 1)
!69 = !DILocation(line: 28, column: 22, scope: !19, inlinedAt: !20, atomGroup: 6, atomRank: 1)
!70 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !71)
!71 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !72)
!72 = distinct !DILocation(line: 29, column: 19, scope: !19, inlinedAt: !20)
!73 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !71)
!74 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !71, atomGroup: 1, atomRank: 2)
!75 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !71, atomGroup: 1, atomRank: 1)
!76 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !71)
!77 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !71, atomGroup: 4, atomRank: 2)
!78 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !71, atomGroup: 4, atomRank: 1)
!79 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !71)
!80 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !71, atomGroup: 5, atomRank: 2)
!81 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !71, atomGroup: 5, atomRank: 1)
!82 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !71)
!83 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !71)
!84 = !DILocation(line: 0, scope: !22, inlinedAt: !71)
!85 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !72, atomGroup: 2, atomRank: 2)
!86 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !72, atomGroup: 2, atomRank: 1)
!87 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !72)
!88 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !72, atomGroup: 3, atomRank: 2)
!89 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !72, atomGroup: 3, atomRank: 1)
!90 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !72)
!91 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !72, atomGroup: 4, atomRank: 2)
!92 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !72, atomGroup: 4, atomRank: 1)
!93 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !72)
!94 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !72, atomGroup: 5, atomRank: 2)
!95 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !72, atomGroup: 5, atomRank: 1)
!96 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !72)
!97 = !DILocation(line: 29, column: 38, scope: !19, inlinedAt: !20, atomGroup: 8, atomRank: 1)
!98 = !DILocation(line: 29, column: 7, scope: !19, inlinedAt: !20, atomGroup: 9, atomRank: 1)
!99 = distinct !{!99, !100, !101, !102, !103}
!100 = !DILocation(line: 29, column: 7, scope: !19, inlinedAt: !20)
!101 = !DILocation(line: 29, column: 53, scope: !19, inlinedAt: !20)
!102 = !{!"llvm.loop.mustprogress"}
!103 = !{!"llvm.loop.unroll.disable"}
!104 = !DILocation(line: 27, column: 3, scope: !19, inlinedAt: !20, atomGroup: 10, atomRank: 1)
!105 = distinct !{!105, !106, !101, !102, !103}
!106 = !DILocation(line: 27, column: 3, scope: !19, inlinedAt: !20)
!107 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !108, atomGroup: 1, atomRank: 1)
!108 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !109)
!109 = distinct !DILocation(line: 73, column: 13, scope: !12)
!110 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !108)
!111 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !108, atomGroup: 4, atomRank: 2)
!112 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !108, atomGroup: 4, atomRank: 1)
!113 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !108)
!114 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !108, atomGroup: 5, atomRank: 2)
!115 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !108, atomGroup: 5, atomRank: 1)
!116 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !108)
!117 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !108)
!118 = !DILocation(line: 0, scope: !22, inlinedAt: !108)
!119 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !109, atomGroup: 2, atomRank: 2)
!120 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !109, atomGroup: 2, atomRank: 1)
!121 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !109)
!122 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !109, atomGroup: 3, atomRank: 2)
!123 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !109, atomGroup: 3, atomRank: 1)
!124 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !109)
!125 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !109, atomGroup: 4, atomRank: 1)
!126 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !109)
!127 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !109, atomGroup: 5, atomRank: 2)
!128 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !109, atomGroup: 5, atomRank: 1)
!129 = !DILocation(line: 74, column: 5, scope: !12, atomGroup: 3, atomRank: 1)
!130 = !DILocation(line: 75, column: 31, scope: !12)
!131 = !{!25, !9, i64 28}
!132 = !DILocation(line: 75, column: 23, scope: !12, atomGroup: 5, atomRank: 2)
!133 = !DILocation(line: 75, column: 23, scope: !12, atomGroup: 5, atomRank: 1)
!134 = !DILocation(line: 75, column: 16, scope: !12, atomGroup: 4, atomRank: 1)
!135 = !DILocation(line: 77, column: 21, scope: !12)
!136 = !DILocation(line: 77, column: 27, scope: !12, atomGroup: 6, atomRank: 2)
!137 = !DILocation(line: 77, column: 27, scope: !12, atomGroup: 6, atomRank: 1)
!138 = !DILocation(line: 78, column: 33, scope: !12, atomGroup: 8, atomRank: 2)
!139 = !DILocation(line: 78, column: 27, scope: !12, atomGroup: 9, atomRank: 2)
!140 = !DILocation(line: 78, column: 27, scope: !12, atomGroup: 9, atomRank: 1)
!141 = !DILocation(line: 78, column: 9, scope: !12)
!142 = !DILocation(line: 78, column: 31, scope: !12, atomGroup: 8, atomRank: 1)
!143 = !DILocation(line: 79, column: 9, scope: !12)
!144 = !DILocation(line: 80, column: 9, scope: !12, atomGroup: 10, atomRank: 1)
!145 = !DILocation(line: 82, column: 22, scope: !12)
!146 = !DILocation(line: 82, column: 14, scope: !12, atomGroup: 11, atomRank: 2)
!147 = !DILocation(line: 82, column: 28, scope: !12, atomGroup: 11, atomRank: 1)
!148 = !DILocation(line: 82, column: 36, scope: !12, atomGroup: 12, atomRank: 2)
!149 = !DILocation(line: 82, column: 36, scope: !12, atomGroup: 12, atomRank: 1)
!150 = !DILocation(line: 82, column: 31, scope: !12)
!151 = !DILocation(line: 82, column: 58, scope: !12)
!152 = !DILocation(line: 82, column: 53, scope: !12, atomGroup: 13, atomRank: 2)
!153 = !DILocation(line: 82, column: 28, scope: !12, atomGroup: 13, atomRank: 1)
!154 = !DILocation(line: 83, column: 9, scope: !12)
!155 = !DILocation(line: 84, column: 9, scope: !12, atomGroup: 15, atomRank: 1)
!156 = !DILocation(line: 0, scope: !157, inlinedAt: !158)
!157 = distinct !DISubprogram(name: "read_text", scope: !1, file: !1, line: 32, type: !13, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!158 = distinct !DILocation(line: 87, column: 23, scope: !12)
!159 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !160)
!160 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !161)
!161 = distinct !DILocation(line: 34, column: 20, scope: !157, inlinedAt: !158)
!162 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !160)
!163 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !160, atomGroup: 1, atomRank: 2)
!164 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !160, atomGroup: 1, atomRank: 1)
!165 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !160)
!166 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !160, atomGroup: 4, atomRank: 2)
!167 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !160, atomGroup: 4, atomRank: 1)
!168 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !160)
!169 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !160, atomGroup: 5, atomRank: 2)
!170 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !160, atomGroup: 5, atomRank: 1)
!171 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !160)
!172 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !160)
!173 = !DILocation(line: 0, scope: !22, inlinedAt: !160)
!174 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !161, atomGroup: 2, atomRank: 2)
!175 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !161, atomGroup: 2, atomRank: 1)
!176 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !161)
!177 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !161, atomGroup: 3, atomRank: 2)
!178 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !161, atomGroup: 3, atomRank: 1)
!179 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !161)
!180 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !161, atomGroup: 4, atomRank: 1)
!181 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !161)
!182 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !161, atomGroup: 5, atomRank: 2)
!183 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !161, atomGroup: 5, atomRank: 1)
!184 = !DILocation(line: 34, column: 3, scope: !157, inlinedAt: !158, atomGroup: 4, atomRank: 1)
!185 = !DILocation(line: 35, column: 11, scope: !157, inlinedAt: !158, atomGroup: 5, atomRank: 2)
!186 = !DILocation(line: 35, column: 15, scope: !157, inlinedAt: !158, atomGroup: 5, atomRank: 1)
!187 = !DILocation(line: 36, column: 11, scope: !157, inlinedAt: !158, atomGroup: 8, atomRank: 2)
!188 = !DILocation(line: 36, column: 11, scope: !157, inlinedAt: !158, atomGroup: 8, atomRank: 1)
!189 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !190)
!190 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !191)
!191 = distinct !DILocation(line: 36, column: 32, scope: !157, inlinedAt: !158)
!192 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !190)
!193 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !190, atomGroup: 1, atomRank: 2)
!194 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !190, atomGroup: 1, atomRank: 1)
!195 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !190)
!196 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !190, atomGroup: 4, atomRank: 2)
!197 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !190, atomGroup: 4, atomRank: 1)
!198 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !190)
!199 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !190, atomGroup: 5, atomRank: 2)
!200 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !190, atomGroup: 5, atomRank: 1)
!201 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !190)
!202 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !190)
!203 = !DILocation(line: 0, scope: !22, inlinedAt: !190)
!204 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !191, atomGroup: 2, atomRank: 2)
!205 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !191, atomGroup: 2, atomRank: 1)
!206 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !191)
!207 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !191, atomGroup: 3, atomRank: 2)
!208 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !191, atomGroup: 3, atomRank: 1)
!209 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !191)
!210 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !191, atomGroup: 4, atomRank: 1)
!211 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !191)
!212 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !191, atomGroup: 5, atomRank: 2)
!213 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !191, atomGroup: 5, atomRank: 1)
!214 = !DILocation(line: 36, column: 20, scope: !157, inlinedAt: !158, atomGroup: 10, atomRank: 1)
!215 = !DILocation(line: 37, column: 27, scope: !157, inlinedAt: !158, atomGroup: 12, atomRank: 1)
!216 = !DILocation(line: 38, column: 27, scope: !157, inlinedAt: !158, atomGroup: 14, atomRank: 1)
!217 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !218)
!218 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !219)
!219 = distinct !DILocation(line: 43, column: 21, scope: !157, inlinedAt: !158)
!220 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !218)
!221 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !218, atomGroup: 1, atomRank: 2)
!222 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !218, atomGroup: 1, atomRank: 1)
!223 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !218)
!224 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !218, atomGroup: 4, atomRank: 2)
!225 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !218, atomGroup: 4, atomRank: 1)
!226 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !218)
!227 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !218, atomGroup: 5, atomRank: 2)
!228 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !218, atomGroup: 5, atomRank: 1)
!229 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !218)
!230 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !218)
!231 = !DILocation(line: 0, scope: !22, inlinedAt: !218)
!232 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !219, atomGroup: 2, atomRank: 2)
!233 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !219, atomGroup: 2, atomRank: 1)
!234 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !219)
!235 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !219, atomGroup: 3, atomRank: 2)
!236 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !219, atomGroup: 3, atomRank: 1)
!237 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !219)
!238 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !219, atomGroup: 4, atomRank: 2)
!239 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !219, atomGroup: 4, atomRank: 1)
!240 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !219)
!241 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !219, atomGroup: 5, atomRank: 2)
!242 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !219, atomGroup: 5, atomRank: 1)
!243 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !219)
!244 = !DILocation(line: 43, column: 34, scope: !157, inlinedAt: !158, atomGroup: 20, atomRank: 2)
!245 = !DILocation(line: 44, column: 26, scope: !157, inlinedAt: !158, atomGroup: 21, atomRank: 1)
!246 = !DILocation(line: 44, column: 47, scope: !157, inlinedAt: !158)
!247 = !DILocation(line: 44, column: 52, scope: !157, inlinedAt: !158)
!248 = !DILocation(line: 44, column: 58, scope: !157, inlinedAt: !158, atomGroup: 23, atomRank: 2)
!249 = !DILocation(line: 44, column: 41, scope: !157, inlinedAt: !158)
!250 = !DILocation(line: 45, column: 31, scope: !157, inlinedAt: !158, atomGroup: 24, atomRank: 1)
!251 = !DILocation(line: 45, column: 52, scope: !157, inlinedAt: !158)
!252 = !DILocation(line: 45, column: 57, scope: !157, inlinedAt: !158)
!253 = !DILocation(line: 45, column: 69, scope: !157, inlinedAt: !158, atomGroup: 26, atomRank: 2)
!254 = distinct !{!254, !255, !256, !102, !103}
!255 = !DILocation(line: 42, column: 9, scope: !157, inlinedAt: !158)
!256 = !DILocation(line: 47, column: 9, scope: !157, inlinedAt: !158)
!257 = !DILocation(line: 48, column: 15, scope: !157, inlinedAt: !158, atomGroup: 30, atomRank: 2)
!258 = !DILocation(line: 48, column: 15, scope: !157, inlinedAt: !158, atomGroup: 30, atomRank: 1)
!259 = !DILocation(line: 48, column: 49, scope: !157, inlinedAt: !158)
!260 = !DILocation(line: 48, column: 40, scope: !157, inlinedAt: !158, atomGroup: 31, atomRank: 2)
!261 = !DILocation(line: 48, column: 24, scope: !157, inlinedAt: !158)
!262 = !DILocation(line: 48, column: 38, scope: !157, inlinedAt: !158, atomGroup: 31, atomRank: 1)
!263 = !DILocation(line: 48, column: 82, scope: !157, inlinedAt: !158)
!264 = !DILocation(line: 48, column: 72, scope: !157, inlinedAt: !158, atomGroup: 33, atomRank: 2)
!265 = !DILocation(line: 48, column: 66, scope: !157, inlinedAt: !158, atomGroup: 34, atomRank: 2)
!266 = !DILocation(line: 48, column: 56, scope: !157, inlinedAt: !158)
!267 = !DILocation(line: 48, column: 70, scope: !157, inlinedAt: !158, atomGroup: 33, atomRank: 1)
!268 = !DILocation(line: 49, column: 20, scope: !157, inlinedAt: !158, atomGroup: 35, atomRank: 2)
!269 = !DILocation(line: 49, column: 20, scope: !157, inlinedAt: !158, atomGroup: 35, atomRank: 1)
!270 = !DILocation(line: 49, column: 53, scope: !157, inlinedAt: !158)
!271 = !DILocation(line: 49, column: 44, scope: !157, inlinedAt: !158, atomGroup: 36, atomRank: 2)
!272 = !DILocation(line: 49, column: 38, scope: !157, inlinedAt: !158, atomGroup: 37, atomRank: 2)
!273 = !DILocation(line: 49, column: 28, scope: !157, inlinedAt: !158)
!274 = !DILocation(line: 49, column: 42, scope: !157, inlinedAt: !158, atomGroup: 36, atomRank: 1)
!275 = !DILocation(line: 50, column: 15, scope: !157, inlinedAt: !158, atomGroup: 38, atomRank: 2)
!276 = !DILocation(line: 50, column: 15, scope: !157, inlinedAt: !158, atomGroup: 38, atomRank: 1)
!277 = !DILocation(line: 50, column: 37, scope: !157, inlinedAt: !158)
!278 = !DILocation(line: 50, column: 32, scope: !157, inlinedAt: !158, atomGroup: 39, atomRank: 2)
!279 = !DILocation(line: 50, column: 23, scope: !157, inlinedAt: !158)
!280 = !DILocation(line: 54, column: 21, scope: !157, inlinedAt: !158, atomGroup: 42, atomRank: 2)
!281 = !DILocation(line: 54, column: 15, scope: !157, inlinedAt: !158, atomGroup: 43, atomRank: 2)
!282 = !DILocation(line: 54, column: 5, scope: !157, inlinedAt: !158)
!283 = !DILocation(line: 54, column: 19, scope: !157, inlinedAt: !158, atomGroup: 42, atomRank: 1)
!284 = !DILocation(line: 34, column: 3, scope: !157, inlinedAt: !158, atomGroup: 44, atomRank: 1)
!285 = distinct !{!285, !286, !287, !102, !103}
!286 = !DILocation(line: 34, column: 3, scope: !157, inlinedAt: !158)
!287 = !DILocation(line: 55, column: 3, scope: !157, inlinedAt: !158)
!288 = !DILocation(line: 87, column: 61, scope: !12, atomGroup: 18, atomRank: 2)
!289 = !DILocation(line: 87, column: 61, scope: !12, atomGroup: 18, atomRank: 1)
!290 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !291)
!291 = distinct !DILocation(line: 27, column: 20, scope: !19, inlinedAt: !292)
!292 = distinct !DILocation(line: 88, column: 9, scope: !12)
!293 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !291)
!294 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !291, atomGroup: 1, atomRank: 2)
!295 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !291, atomGroup: 1, atomRank: 1)
!296 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !291)
!297 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !291, atomGroup: 4, atomRank: 2)
!298 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !291, atomGroup: 4, atomRank: 1)
!299 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !291)
!300 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !291, atomGroup: 5, atomRank: 2)
!301 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !291, atomGroup: 5, atomRank: 1)
!302 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !291)
!303 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !291)
!304 = !DILocation(line: 0, scope: !22, inlinedAt: !291)
!305 = !DILocation(line: 27, column: 41, scope: !19, inlinedAt: !292, atomGroup: 2, atomRank: 1)
!306 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !307, atomGroup: 1, atomRank: 1)
!307 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !308)
!308 = distinct !DILocation(line: 28, column: 9, scope: !19, inlinedAt: !292)
!309 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !307)
!310 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !307, atomGroup: 4, atomRank: 2)
!311 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !307, atomGroup: 4, atomRank: 1)
!312 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !307)
!313 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !307, atomGroup: 5, atomRank: 2)
!314 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !307, atomGroup: 5, atomRank: 1)
!315 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !307)
!316 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !307)
!317 = !DILocation(line: 0, scope: !22, inlinedAt: !307)
!318 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !308, atomGroup: 2, atomRank: 2)
!319 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !308, atomGroup: 2, atomRank: 1)
!320 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !308)
!321 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !308, atomGroup: 3, atomRank: 2)
!322 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !308, atomGroup: 3, atomRank: 1)
!323 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !308)
!324 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !308, atomGroup: 4, atomRank: 1)
!325 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !308)
!326 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !308, atomGroup: 5, atomRank: 2)
!327 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !308, atomGroup: 5, atomRank: 1)
!328 = !DILocation(line: 28, column: 22, scope: !19, inlinedAt: !292, atomGroup: 6, atomRank: 1)
!329 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !330)
!330 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !331)
!331 = distinct !DILocation(line: 29, column: 19, scope: !19, inlinedAt: !292)
!332 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !330)
!333 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !330, atomGroup: 1, atomRank: 2)
!334 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !330, atomGroup: 1, atomRank: 1)
!335 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !330)
!336 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !330, atomGroup: 4, atomRank: 2)
!337 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !330, atomGroup: 4, atomRank: 1)
!338 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !330)
!339 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !330, atomGroup: 5, atomRank: 2)
!340 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !330, atomGroup: 5, atomRank: 1)
!341 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !330)
!342 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !330)
!343 = !DILocation(line: 0, scope: !22, inlinedAt: !330)
!344 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !331, atomGroup: 2, atomRank: 2)
!345 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !331, atomGroup: 2, atomRank: 1)
!346 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !331)
!347 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !331, atomGroup: 3, atomRank: 2)
!348 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !331, atomGroup: 3, atomRank: 1)
!349 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !331)
!350 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !331, atomGroup: 4, atomRank: 2)
!351 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !331, atomGroup: 4, atomRank: 1)
!352 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !331)
!353 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !331, atomGroup: 5, atomRank: 2)
!354 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !331, atomGroup: 5, atomRank: 1)
!355 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !331)
!356 = !DILocation(line: 29, column: 38, scope: !19, inlinedAt: !292, atomGroup: 8, atomRank: 1)
!357 = !DILocation(line: 29, column: 7, scope: !19, inlinedAt: !292, atomGroup: 9, atomRank: 1)
!358 = distinct !{!358, !359, !360, !102, !103}
!359 = !DILocation(line: 29, column: 7, scope: !19, inlinedAt: !292)
!360 = !DILocation(line: 29, column: 53, scope: !19, inlinedAt: !292)
!361 = !DILocation(line: 27, column: 3, scope: !19, inlinedAt: !292, atomGroup: 10, atomRank: 1)
!362 = distinct !{!362, !363, !360, !102, !103}
!363 = !DILocation(line: 27, column: 3, scope: !19, inlinedAt: !292)
!364 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !365, atomGroup: 1, atomRank: 1)
!365 = distinct !DILocation(line: 89, column: 14, scope: !12)
!366 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !365)
!367 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !365, atomGroup: 4, atomRank: 2)
!368 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !365, atomGroup: 4, atomRank: 1)
!369 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !365)
!370 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !365, atomGroup: 5, atomRank: 2)
!371 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !365, atomGroup: 5, atomRank: 1)
!372 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !365)
!373 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !365)
!374 = !DILocation(line: 0, scope: !22, inlinedAt: !365)
!375 = !DILocation(line: 89, column: 27, scope: !12)
!376 = !DILocation(line: 89, column: 14, scope: !12)
!377 = !DILocation(line: 89, column: 9, scope: !12)
!378 = !DILocation(line: 90, column: 9, scope: !12, atomGroup: 20, atomRank: 1)
!379 = !DILocation(line: 92, column: 34, scope: !12, atomGroup: 22, atomRank: 1)
!380 = !DILocation(line: 60, column: 20, scope: !381, inlinedAt: !382, atomGroup: 2, atomRank: 2)
!381 = distinct !DISubprogram(name: "read_number", scope: !1, file: !1, line: 59, type: !13, scopeLine: 59, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!382 = distinct !DILocation(line: 93, column: 19, scope: !12)
!383 = !DILocation(line: 60, column: 18, scope: !381, inlinedAt: !382, atomGroup: 2, atomRank: 1)
!384 = !DILocation(line: 60, column: 18, scope: !381, inlinedAt: !382, atomGroup: 1, atomRank: 2)
!385 = !DILocation(line: 62, column: 3, scope: !381, inlinedAt: !382)
!386 = !DILocation(line: 0, scope: !381, inlinedAt: !382)
!387 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !388)
!388 = distinct !DILocation(line: 62, column: 16, scope: !381, inlinedAt: !382)
!389 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !388)
!390 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !388, atomGroup: 1, atomRank: 2)
!391 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !388, atomGroup: 1, atomRank: 1)
!392 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !388)
!393 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !388, atomGroup: 4, atomRank: 2)
!394 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !388, atomGroup: 4, atomRank: 1)
!395 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !388)
!396 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !388, atomGroup: 5, atomRank: 2)
!397 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !388, atomGroup: 5, atomRank: 1)
!398 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !388)
!399 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !388)
!400 = !DILocation(line: 0, scope: !22, inlinedAt: !388)
!401 = !DILocation(line: 62, column: 37, scope: !381, inlinedAt: !382, atomGroup: 7, atomRank: 1)
!402 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !403)
!403 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !404)
!404 = distinct !DILocation(line: 63, column: 9, scope: !381, inlinedAt: !382)
!405 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !403)
!406 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !403, atomGroup: 1, atomRank: 2)
!407 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !403, atomGroup: 1, atomRank: 1)
!408 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !403)
!409 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !403, atomGroup: 4, atomRank: 2)
!410 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !403, atomGroup: 4, atomRank: 1)
!411 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !403)
!412 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !403, atomGroup: 5, atomRank: 2)
!413 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !403, atomGroup: 5, atomRank: 1)
!414 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !403)
!415 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !403)
!416 = !DILocation(line: 0, scope: !22, inlinedAt: !403)
!417 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !404, atomGroup: 2, atomRank: 2)
!418 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !404, atomGroup: 2, atomRank: 1)
!419 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !404)
!420 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !404, atomGroup: 3, atomRank: 2)
!421 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !404, atomGroup: 3, atomRank: 1)
!422 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !404)
!423 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !404, atomGroup: 4, atomRank: 1)
!424 = distinct !{!424, !385, !425, !102, !103}
!425 = !DILocation(line: 65, column: 3, scope: !381, inlinedAt: !382)
!426 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !404)
!427 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !404, atomGroup: 5, atomRank: 2)
!428 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !404, atomGroup: 5, atomRank: 1)
!429 = !DILocation(line: 63, column: 22, scope: !381, inlinedAt: !382, atomGroup: 11, atomRank: 1)
!430 = !DILocation(line: 64, column: 35, scope: !381, inlinedAt: !382)
!431 = !DILocation(line: 64, column: 33, scope: !381, inlinedAt: !382)
!432 = !DILocation(line: 64, column: 37, scope: !381, inlinedAt: !382, atomGroup: 13, atomRank: 2)
!433 = !DILocation(line: 64, column: 42, scope: !381, inlinedAt: !382, atomGroup: 14, atomRank: 1)
!434 = !DILocation(line: 64, column: 63, scope: !381, inlinedAt: !382, atomGroup: 15, atomRank: 2)
!435 = !DILocation(line: 64, column: 57, scope: !381, inlinedAt: !382)
!436 = !DILocation(line: 61, column: 14, scope: !381, inlinedAt: !382, atomGroup: 4, atomRank: 2)
!437 = !DILocation(line: 66, column: 10, scope: !381, inlinedAt: !382)
!438 = !DILocation(line: 66, column: 15, scope: !381, inlinedAt: !382)
!439 = !DILocation(line: 66, column: 23, scope: !381, inlinedAt: !382, atomGroup: 17, atomRank: 2)
!440 = !DILocation(line: 93, column: 9, scope: !12)
!441 = !DILocation(line: 94, column: 5, scope: !12)
!442 = !DILocation(line: 71, column: 37, scope: !12, atomGroup: 25, atomRank: 2)
!443 = !DILocation(line: 71, column: 3, scope: !12)
!444 = distinct !{!444, !443, !445, !103}
!445 = !DILocation(line: 95, column: 3, scope: !12)
!446 = !DILocation(line: 97, column: 3, scope: !12)
!447 = !DILocation(line: 98, column: 3, scope: !12, atomGroup: 27, atomRank: 1)
!448 = !DILocation(line: 99, column: 1, scope: !12)
!449 = !DILocation(line: 99, column: 1, scope: !12, atomGroup: 28, atomRank: 1)
!450 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 12, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!451 = !DISubprogram(name: "report", scope: !1, file: !1, line: 11, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!452 = distinct !DISubprogram(name: "unpack", scope: !1, file: !1, line: 101, type: !13, scopeLine: 101, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!453 = !DILocation(line: 103, column: 21, scope: !452, atomGroup: 54, atomRank: 1)
!454 = !DILocation(line: 103, column: 3, scope: !452, atomGroup: 55, atomRank: 1)
!455 = !DILocation(line: 103, column: 32, scope: !452, atomGroup: 30, atomRank: 2)
!456 = !DILocation(line: 103, column: 21, scope: !452, atomGroup: 3, atomRank: 1)
!457 = !DILocation(line: 103, column: 3, scope: !452, atomGroup: 4, atomRank: 1)
!458 = distinct !{!458, !459, !460, !102, !103}
!459 = !DILocation(line: 103, column: 3, scope: !452)
!460 = !DILocation(line: 111, column: 5, scope: !452)
!461 = !DILocation(line: 104, column: 5, scope: !452)
!462 = !DILocation(line: 102, column: 7, scope: !452, atomGroup: 1, atomRank: 1)
!463 = !DILocation(line: 104, column: 14, scope: !452, atomGroup: 5, atomRank: 1)
!464 = !DILocation(line: 104, column: 23, scope: !452, atomGroup: 6, atomRank: 1)
!465 = !DILocation(line: 104, column: 5, scope: !452, atomGroup: 7, atomRank: 1)
!466 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !467)
!467 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !468)
!468 = distinct !DILocation(line: 105, column: 17, scope: !452)
!469 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !467)
!470 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !467, atomGroup: 1, atomRank: 2)
!471 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !467, atomGroup: 1, atomRank: 1)
!472 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !467)
!473 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !467, atomGroup: 4, atomRank: 2)
!474 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !467, atomGroup: 4, atomRank: 1)
!475 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !467)
!476 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !467, atomGroup: 5, atomRank: 2)
!477 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !467, atomGroup: 5, atomRank: 1)
!478 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !467)
!479 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !467)
!480 = !DILocation(line: 0, scope: !22, inlinedAt: !467)
!481 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !468, atomGroup: 2, atomRank: 2)
!482 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !468, atomGroup: 2, atomRank: 1)
!483 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !468)
!484 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !468, atomGroup: 3, atomRank: 2)
!485 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !468, atomGroup: 3, atomRank: 1)
!486 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !468)
!487 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !468, atomGroup: 4, atomRank: 2)
!488 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !468, atomGroup: 4, atomRank: 1)
!489 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !468)
!490 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !468, atomGroup: 5, atomRank: 2)
!491 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !468, atomGroup: 5, atomRank: 1)
!492 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !468)
!493 = !DILocation(line: 106, column: 15, scope: !452, atomGroup: 9, atomRank: 2)
!494 = !DILocation(line: 106, column: 19, scope: !452, atomGroup: 9, atomRank: 1)
!495 = !DILocation(line: 106, column: 31, scope: !452)
!496 = !DILocation(line: 106, column: 24, scope: !452)
!497 = !DILocation(line: 106, column: 38, scope: !452, atomGroup: 10, atomRank: 2)
!498 = !DILocation(line: 106, column: 19, scope: !452, atomGroup: 10, atomRank: 1)
!499 = !DILocation(line: 106, column: 54, scope: !452)
!500 = !DILocation(line: 106, column: 47, scope: !452, atomGroup: 11, atomRank: 1)
!501 = !DILocation(line: 107, column: 15, scope: !452)
!502 = !DILocation(line: 107, column: 15, scope: !452, atomGroup: 12, atomRank: 2)
!503 = !DILocation(line: 107, column: 15, scope: !452, atomGroup: 12, atomRank: 1)
!504 = !DILocation(line: 110, column: 9, scope: !452, atomGroup: 52, atomRank: 1)
!505 = !DILocation(line: 110, column: 9, scope: !452, atomGroup: 53, atomRank: 1)
!506 = !DILocation(line: 110, column: 9, scope: !452)
!507 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !508)
!508 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !509)
!509 = distinct !DILocation(line: 108, column: 26, scope: !452)
!510 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !508)
!511 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !508, atomGroup: 1, atomRank: 2)
!512 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !508, atomGroup: 1, atomRank: 1)
!513 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !508)
!514 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !508, atomGroup: 4, atomRank: 2)
!515 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !508, atomGroup: 4, atomRank: 1)
!516 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !508)
!517 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !508, atomGroup: 5, atomRank: 2)
!518 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !508, atomGroup: 5, atomRank: 1)
!519 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !508)
!520 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !508)
!521 = !DILocation(line: 0, scope: !22, inlinedAt: !508)
!522 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !509, atomGroup: 2, atomRank: 2)
!523 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !509, atomGroup: 2, atomRank: 1)
!524 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !509)
!525 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !509, atomGroup: 3, atomRank: 2)
!526 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !509, atomGroup: 3, atomRank: 1)
!527 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !509)
!528 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !509, atomGroup: 4, atomRank: 2)
!529 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !509, atomGroup: 4, atomRank: 1)
!530 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !509)
!531 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !509, atomGroup: 5, atomRank: 2)
!532 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !509, atomGroup: 5, atomRank: 1)
!533 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !509)
!534 = !DILocation(line: 108, column: 46, scope: !452)
!535 = !DILocation(line: 108, column: 9, scope: !452, atomGroup: 49, atomRank: 1)
!536 = !DILocation(line: 108, column: 9, scope: !452, atomGroup: 50, atomRank: 1)
!537 = !DILocation(line: 108, column: 73, scope: !452, atomGroup: 17, atomRank: 1)
!538 = !DILocation(line: 110, column: 19, scope: !452, atomGroup: 21, atomRank: 2)
!539 = !DILocation(line: 15, column: 15, scope: !22, inlinedAt: !540)
!540 = distinct !DILocation(line: 20, column: 11, scope: !47, inlinedAt: !541)
!541 = distinct !DILocation(line: 110, column: 54, scope: !452)
!542 = !DILocation(line: 15, column: 28, scope: !22, inlinedAt: !540)
!543 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !540, atomGroup: 1, atomRank: 2)
!544 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !540, atomGroup: 1, atomRank: 1)
!545 = !DILocation(line: 16, column: 18, scope: !22, inlinedAt: !540)
!546 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !540, atomGroup: 4, atomRank: 2)
!547 = !DILocation(line: 16, column: 25, scope: !22, inlinedAt: !540, atomGroup: 4, atomRank: 1)
!548 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !540)
!549 = !DILocation(line: 16, column: 28, scope: !22, inlinedAt: !540, atomGroup: 5, atomRank: 2)
!550 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !540, atomGroup: 5, atomRank: 1)
!551 = !DILocation(line: 16, column: 62, scope: !22, inlinedAt: !540)
!552 = !DILocation(line: 16, column: 10, scope: !22, inlinedAt: !540)
!553 = !DILocation(line: 0, scope: !22, inlinedAt: !540)
!554 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !541, atomGroup: 2, atomRank: 2)
!555 = !DILocation(line: 21, column: 9, scope: !47, inlinedAt: !541, atomGroup: 2, atomRank: 1)
!556 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !541)
!557 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !541, atomGroup: 3, atomRank: 2)
!558 = !DILocation(line: 21, column: 25, scope: !47, inlinedAt: !541, atomGroup: 3, atomRank: 1)
!559 = !DILocation(line: 21, column: 15, scope: !47, inlinedAt: !541)
!560 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !541, atomGroup: 4, atomRank: 2)
!561 = !DILocation(line: 22, column: 9, scope: !47, inlinedAt: !541, atomGroup: 4, atomRank: 1)
!562 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !541)
!563 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !541, atomGroup: 5, atomRank: 2)
!564 = !DILocation(line: 22, column: 30, scope: !47, inlinedAt: !541, atomGroup: 5, atomRank: 1)
!565 = !DILocation(line: 22, column: 18, scope: !47, inlinedAt: !541)
!566 = !DILocation(line: 110, column: 70, scope: !452, atomGroup: 25, atomRank: 1)
!567 = !DILocation(line: 110, column: 86, scope: !452)
!568 = !DILocation(line: 110, column: 74, scope: !452)
!569 = !DILocation(line: 110, column: 70, scope: !452)
!570 = !DILocation(line: 110, column: 67, scope: !452, atomGroup: 24, atomRank: 3)
!571 = !DILocation(line: 110, column: 54, scope: !452, atomGroup: 24, atomRank: 2)
!572 = !DILocation(line: 110, column: 39, scope: !452)
!573 = !DILocation(line: 110, column: 52, scope: !452, atomGroup: 24, atomRank: 1)
!574 = !DILocation(line: 110, column: 35, scope: !452, atomGroup: 27, atomRank: 2)
!575 = !DILocation(line: 110, column: 9, scope: !452, atomGroup: 22, atomRank: 1)
!576 = !DILocation(line: 110, column: 9, scope: !452, atomGroup: 23, atomRank: 1)
!577 = distinct !{!577, !506, !578, !102, !103}
!578 = !DILocation(line: 110, column: 98, scope: !452)
!579 = distinct !{!579, !461, !460, !102, !103}
!580 = !DILocation(line: 113, column: 1, scope: !452, atomGroup: 33, atomRank: 1)
!581 = distinct !DISubprogram(name: "longest_match", scope: !1, file: !1, line: 115, type: !13, scopeLine: 115, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!582 = !DILocation(line: 117, column: 8, scope: !581)
!583 = !DILocation(line: 117, column: 29, scope: !581, atomGroup: 3, atomRank: 1)
!584 = !DILocation(line: 0, scope: !581)
!585 = !DILocation(line: 117, column: 3, scope: !581, atomGroup: 4, atomRank: 1)
!586 = !DILocation(line: 118, column: 28, scope: !581, atomGroup: 5, atomRank: 2)
!587 = !DILocation(line: 118, column: 39, scope: !581, atomGroup: 57, atomRank: 1)
!588 = !DILocation(line: 118, column: 5, scope: !581, atomGroup: 58, atomRank: 1)
!589 = !DILocation(line: 118, column: 5, scope: !581)
!590 = !DILocation(line: 120, column: 36, scope: !581, atomGroup: 56, atomRank: 1)
!591 = !DILocation(line: 120, column: 39, scope: !581)
!592 = !DILocation(line: 120, column: 61, scope: !581)
!593 = !DILocation(line: 120, column: 58, scope: !581)
!594 = !DILocation(line: 120, column: 7, scope: !581, atomGroup: 10, atomRank: 1)
!595 = !DILocation(line: 120, column: 85, scope: !581, atomGroup: 11, atomRank: 2)
!596 = !DILocation(line: 120, column: 20, scope: !581)
!597 = !DILocation(line: 120, column: 27, scope: !581, atomGroup: 9, atomRank: 2)
!598 = !DILocation(line: 120, column: 36, scope: !581, atomGroup: 9, atomRank: 1)
!599 = distinct !{!599, !600, !601, !102, !103}
!600 = !DILocation(line: 120, column: 7, scope: !581)
!601 = !DILocation(line: 120, column: 85, scope: !581)
!602 = !DILocation(line: 120, scope: !581, atomGroup: 10, atomRank: 1)
!603 = !DILocation(line: 121, column: 16, scope: !581, atomGroup: 12, atomRank: 2)
!604 = !DILocation(line: 121, column: 16, scope: !581, atomGroup: 12, atomRank: 1)
!605 = !DILocation(line: 121, column: 44, scope: !581, atomGroup: 14, atomRank: 1)
!606 = !DILocation(line: 121, column: 24, scope: !581)
!607 = !DILocation(line: 122, column: 16, scope: !581, atomGroup: 15, atomRank: 2)
!608 = distinct !{!608, !589, !609, !102, !103}
!609 = !DILocation(line: 123, column: 5, scope: !581)
!610 = !DILocation(line: 118, column: 39, scope: !581, atomGroup: 6, atomRank: 1)
!611 = distinct !{!611, !612, !609, !102, !103}
!612 = !DILocation(line: 117, column: 3, scope: !581)
!613 = !DILocation(line: 125, column: 1, scope: !581, atomGroup: 22, atomRank: 1)
