// Library uses package sroa as another program would, with the collector's default settings, for
// the benchmark to time.
//
//	library INPUT OUTPUT   load, transform and write a module
//	library INPUT          print the seconds that the pass takes on one thread, on IR in memory
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/sroa/sroa"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: library INPUT [OUTPUT]")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, input string, output []string) error {
	src, err := os.ReadFile(input)
	if err != nil {
		return err
	}
	m, err := sroa.Load(ctx, input, src, sroa.Options{})
	if err != nil {
		return err
	}
	if len(output) == 0 {
		runtime.GC() // the reader's garbage is not the pass's cost
		start := time.Now()
		_, err := sroa.Run(ctx, m, sroa.Options{Jobs: 1})
		fmt.Println(time.Since(start).Seconds())
		return err
	}
	if _, err := sroa.Run(ctx, m, sroa.Options{}); err != nil {
		return err
	}
	file, err := os.Create(output[0])
	if err != nil {
		return err
	}
	return errors.Join(sroa.Write(ctx, file, m, sroa.Options{}), file.Close())
}
