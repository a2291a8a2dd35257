; The example of docs/rvsdg.md: one field is written in a loop, and the other around it.
%pair = type { i32, i32 }

define i32 @sum(i32 %n) {
entry:
  %s = alloca %pair
  store i32 0, ptr %s
  br label %loop

loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %second = getelementptr %pair, ptr %s, i32 0, i32 1
  store i32 %i, ptr %second
  %next = sub i32 %i, 1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done

done:
  %first = load i32, ptr %s
  ret i32 %first
}
