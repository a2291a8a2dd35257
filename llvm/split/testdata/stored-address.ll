; An address is followed through the object itself, and through an aggregate value.
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i8 @f(i8 %x) {
  %string = alloca { ptr, [8 x i8] }
  %inline = getelementptr inbounds i8, ptr %string, i64 8
  store ptr %inline, ptr %string
  %data = load ptr, ptr %string
  store i8 %x, ptr %data
  %r = load i8, ptr %inline
  ret i8 %r
}

define i8 @slice(i8 %x) {
  %a = alloca i8
  store i8 %x, ptr %a
  %half = insertvalue { ptr, i64 } poison, ptr %a, 0
  %view = insertvalue { ptr, i64 } %half, i64 1, 1
  %data = extractvalue { ptr, i64 } %view, 0
  %r = load i8, ptr %data
  ret i8 %r
}
