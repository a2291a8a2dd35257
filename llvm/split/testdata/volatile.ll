; A volatile field stays, with the alignment of its offset. A plain atomic one does not.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @f(i32 %x) {
  %a = alloca [4 x i32], align 16
  store atomic i32 %x, ptr %a seq_cst, align 16
  %a4 = getelementptr inbounds i8, ptr %a, i64 4
  store volatile i32 %x, ptr %a4
  %r = load i32, ptr %a
  ret i32 %r
}

define void @empty() {
  %a = alloca i32
  store volatile {} zeroinitializer, ptr %a
  ret void
}
