// Values at the top level tie its operations together.
%shared = "other.make"() : () -> i32 #late = "alias"
"other.take"(%shared) {note = #late} : (i32) -> ()
module @inner { func.func @a() { return } func.func
  @b(
    %x : i32 // a comment, with a }
  ) ->
  i32 {
	%s
	  = memref.alloca ( ) : memref< i32 > memref.store %x , %s [ ] : memref<i32>
  %r = memref.load %s[] : memref<i32> return %r : i32 } }
