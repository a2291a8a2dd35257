package bitcode

import "fmt"

// A fault ends reading or writing. It travels as a panic to the nearest entry point, which spares
// every field of every record a test for an error.
type fault string

func refuse(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

func corrupt(format string, args ...any) { refuse("corrupt bitcode: "+format, args...) }

// asFault takes what recover returned, and lets any other panic go on.
func asFault(recovered any) (fault, bool) {
	f, ok := recovered.(fault)
	if !ok && recovered != nil {
		panic(recovered)
	}
	return f, ok
}
