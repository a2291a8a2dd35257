; Nothing here is laid out as LLVM prints it. } " define
!n = !{!0, !1, !2} !0 = !{!"}"} !1 = !{ !0, ; a comment (
  !2 }
/*
!2 = !{!"hidden"}
define void @hidden() {
}
*/
!2 = !{} define i8 @one() { ret i8 1 } define { i8 } @two() prefix { i8 } { i8 2 } { ret { i8 } { i8 2 } }
@g = global [2 x i8] [ i8 1, ; the first }
	i8 2 ], align 1 @text = constant [3 x i8] c"}
;"
define void @three(ptr %p, i8 %x) personality ptr @one
{ ; "
  %"}" = load i8, ptr %p
  %b = load i8, ptr %p
  %c = load i8, ptr %p
  %d = load i8, ptr %p
      , align 1
  call void @four()
  call void @four()
  call void @four()
  call void @four()
     nounwind
  %9 = add i8 %b, /* } */ %c
  add i8 %9, %d
  bitcast ptr null to %late*
  invoke void @four() to label %cleanup unwind label %-1
-1: %e = landingpad i8 cleanup
  br label %cleanup
cleanup: ret void
  uselistorder ptr %p, { 1, 0, 2, 3 }
}
declare void @four() #7
%late = type { i8 }
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
