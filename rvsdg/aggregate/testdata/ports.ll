%pair = type { i32, i32 }

; Every value that reaches %p is the slot, so it splits.
define i32 @same_on_every_path(i1 %c, i32 %x) {
entry:
  %s = alloca %pair
  br i1 %c, label %then, label %loop
then:
  store i32 %x, ptr %s
  br label %loop
loop:
  %p = phi ptr [ %s, %entry ], [ %s, %then ], [ %p, %loop ]
  %second = getelementptr %pair, ptr %p, i32 0, i32 1
  store i32 1, ptr %second
  %again = call i1 @decide()
  br i1 %again, label %loop, label %done
done:
  %v = load i32, ptr %second
  ret i32 %v
}

; The second field of either is reached through one port, so neither splits.
define i32 @one_of_two(i1 %c) {
entry:
  %a = alloca %pair
  %b = alloca %pair
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi ptr [ %a, %then ], [ %b, %entry ]
  %second = getelementptr %pair, ptr %p, i32 0, i32 1
  %v = load i32, ptr %second
  ret i32 %v
}

; The addresses of fields may meet: each is used within its field.
define i32 @one_of_two_fields(i1 %c) {
entry:
  %s = alloca %pair
  %second = getelementptr %pair, ptr %s, i32 0, i32 1
  store i32 1, ptr %s
  store i32 2, ptr %second
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi ptr [ %s, %then ], [ %second, %entry ]
  %v = load i32, ptr %p
  ret i32 %v
}

; %old is the slot of the iteration before.
define i32 @new_on_each_iteration(i32 %x) {
entry:
  br label %loop
loop:
  %old = phi ptr [ poison, %entry ], [ %s, %loop ]
  %s = alloca %pair
  %second = getelementptr %pair, ptr %s, i32 0, i32 1
  store i32 %x, ptr %second
  %again = call i1 @decide()
  br i1 %again, label %loop, label %done
done:
  %last = getelementptr %pair, ptr %old, i32 0, i32 1
  %v = load i32, ptr %last
  ret i32 %v
}

; A pointer that a loop advances leaves its field.
define void @advancing() {
entry:
  %s = alloca %pair
  br label %loop
loop:
  %p = phi ptr [ %s, %entry ], [ %next, %loop ]
  store i8 0, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  %again = call i1 @decide()
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i1 @decide()
