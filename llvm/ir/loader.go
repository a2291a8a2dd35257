package ir

// A Source is an input file from which the deferred parts of a module are read on demand.
// Goroutines may call it at once.
type Source interface {
	// NewBodyReader returns a function, for one goroutine, that adds the blocks of f. Its
	// arguments exist already.
	NewBodyReader() func(f *Func) error
	// ReadInit returns the initialiser of a deferred variable.
	ReadInit(g *Global) (Value, error)
}

// WriteOptions are the settings that the writers of text and of bitcode share.
type WriteOptions struct {
	// Jobs is the number of goroutines, or 0 for one on each core. It does not affect the output.
	Jobs int
	// NewTransform, if set, is called once by each goroutine. The function that it returns is given
	// each definition, once and with its body in memory, before that is written.
	NewTransform func() func(f *Func) error
}

// A Loader brings deferred function bodies into memory, one at a time and in storage that it
// reuses. It is for one goroutine.
type Loader struct {
	read  func(*Func) error
	spare *body
}

// Load reads the body of f if it is deferred. Call Release or Keep before loading another.
func (l *Loader) Load(f *Func) error {
	if !f.Deferred {
		return nil
	}
	if l.read == nil {
		l.read = f.m.Source.NewBodyReader()
	}
	if l.spare == nil {
		l.spare = new(body)
	}
	f.startBody(l.spare)
	l.spare = nil
	return l.read(f)
}

// Release forgets the body that Load read, with any changes to it. Its handles become invalid.
func (l *Loader) Release(f *Func) {
	if f.Deferred && f.body != nil {
		l.spare, f.body = f.body, nil
	}
}

// Keep makes the body that Load read a lasting part of f.
func (l *Loader) Keep(f *Func) {
	if f.Deferred && f.body != nil {
		l.spare, f.body.arena, f.Deferred = &body{arena: f.body.arena}, f.body.clone(), false
	}
}
