; Nothing is carried round a loop in which the slot is born, and undef does not become poison.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

declare i1 @more(i32)

define void @f(i1 %c, i32 %x) {
entry:
  %a = alloca i32
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %a)
  br i1 %c, label %set, label %join
set:
  store i32 %x, ptr %a
  br label %join
join:
  %v = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %again = call i1 @more(i32 %v)
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
