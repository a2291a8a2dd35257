module github.com/sroa/sroa

go 1.26
