// Package abort lets a recursive parser stop at its first fault without returning an error from
// every step.
package abort

// Catch runs read and returns the *F that it panics with, or nil. Any other panic goes on.
func Catch[F any](read func()) (fault *F) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if fault, ok = r.(*F); !ok {
				panic(r)
			}
		}
	}()
	read()
	return nil
}
