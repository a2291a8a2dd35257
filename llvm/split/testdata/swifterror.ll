; A swifterror slot allows no offset, so a store to it stays whole.
declare void @sw(ptr swifterror)

define void @swift(i32 %x) {
  %a = alloca [2 x i32]
  %e = alloca swifterror ptr
  store i32 %x, ptr %a
  %h = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %h
  %v = load i64, ptr %a
  store i64 %v, ptr %e
  call void @sw(ptr swifterror %e)
  ret void
}
