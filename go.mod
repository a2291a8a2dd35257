module github.com/sroa/sroa

go 1.26.0

require (
	github.com/ianlancetaylor/demangle v0.0.0-20260724033716-83e58baca724
	github.com/mattn/go-isatty v0.0.24
)

require golang.org/x/sys v0.49.0 // indirect
