; One function for each cause, with no debug info.
@global = global ptr null

declare void @_ZN3log5writeEPKc(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @passed() {
  %text = alloca [80 x i8]
  call void @_ZN3log5writeEPKc(ptr %text)
  ret void
}

define void @passed_indirectly(ptr %callee) {
  %1 = alloca i16
  call void %callee(ptr %1)
  ret void
}

define void @_ZN4core3ptr6stored17h0123456789abcdefE() {
  %cell = alloca i32
  store ptr %cell, ptr @global
  ret void
}

define i64 @converted() {
  %cell = alloca i8
  %address = ptrtoint ptr %cell to i64
  ret i64 %address
}

define i32 @indexed(i64 %i, i64 %j) {
  %table = alloca [1000 x i32]
  %to = getelementptr i32, ptr %table, i64 %i
  store i32 1, ptr %to
  %from = getelementptr i32, ptr %table, i64 %j
  %x = load i32, ptr %from
  ret i32 %x
}

define i32 @one_volatile_field(i32 %x) {
  %pair = alloca { i32, i32 }
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 %x, ptr %pair
  store volatile i32 %x, ptr %second
  %y = load i32, ptr %pair
  ret i32 %y
}

define void @dynamic(i64 %n) {
  %buffer = alloca i8, i64 %n
  call void @_ZN3log5writeEPKc(ptr %buffer)
  ret void
}

define void @unoptimised() noinline optnone {
  %unused = alloca i64
  ret void
}

define i32 @promoted(i32 %x) {
  %cell = alloca i32
  store i32 %x, ptr %cell
  %y = load i32, ptr %cell
  ret i32 %y
}
