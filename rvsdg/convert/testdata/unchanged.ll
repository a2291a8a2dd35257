define i32 @flags_and_metadata(i32 %n, float %x, ptr %p) {
entry:
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi nnan float [ %x, %entry ], [ %more, %latch ]
  %done = icmp samesign sge i32 %i, %n
  br i1 %done, label %exit, label %body, !prof !0

body:
  %v = load volatile float, ptr %p, align 4, !nontemporal !1
  %more = fadd fast float %sum, %v
  %next = add nuw nsw i32 %i, 1
  switch i32 %next, label %latch [
    i32 3, label %exit
    i32 5, label %exit
  ]

latch:
  br label %head, !llvm.loop !2

exit:
  %r = phi i32 [ %i, %head ], [ 7, %body ], [ 7, %body ]
  store float %sum, ptr %p, align 4
  ret i32 %r
}

define i32 @irreducible(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right

left:
  %l = phi i32 [ %x, %entry ], [ %w, %right ]
  %v = call i32 @next(i32 %l)
  %stop = icmp eq i32 %v, 0
  br i1 %stop, label %exit, label %right

right:
  %r = phi i32 [ 0, %entry ], [ %v, %left ]
  %w = call i32 @next(i32 %r)
  br label %left

exit:
  ret i32 %l
}

define i32 @tail_calls(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %one, label %other

one:
  %a = musttail call i32 @next(i32 1)
  ret i32 %a

other:
  %b = musttail call i32 @next(i32 %x)
  ret i32 %b
}

define void @token_leaves_a_loop() {
entry:
  %slot = alloca i32, align 4
  br label %loop

loop:
  %scope = call token @llvm.call.preallocated.setup(i32 0)
  call void @llvm.lifetime.start.p0(ptr %slot)
  %v = call i32 @next(i32 0)
  switch i32 %v, label %loop [
    i32 0, label %one
    i32 1, label %other
  ]

one:
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %other

other:
  call void @llvm.call.preallocated.teardown(token %scope)
  ret void
}

define void @may_trap_or_never_end(i32 %x, i1 %c) {
entry:
  %unused = udiv i32 1, %x
  br i1 %c, label %spin, label %trap

spin:
  br label %spin

trap:
  unreachable
}

define void @heart() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %once

once:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  ret void
}

declare token @llvm.experimental.convergence.entry()

declare token @llvm.experimental.convergence.loop()

declare i32 @next(i32)

declare token @llvm.call.preallocated.setup(i32)

declare void @llvm.call.preallocated.teardown(token)

declare void @llvm.lifetime.start.p0(ptr)

declare void @llvm.lifetime.end.p0(ptr)

!0 = !{!"branch_weights", i32 1, i32 99}
!1 = !{i32 1}
!2 = distinct !{!2}
