package mlir_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sroa/sroa/mlir"
)

func ExampleTransform() {
	src := `
func.func @power(%x: f32, %i: index) -> f32 {
  %result = memref.alloca() : memref<f32>
  %table = memref.alloca() : memref<4xf32>
  memref.store %x, %result[] : memref<f32>
  affine.for %step = 0 to 3 {
    %old = memref.load %result[] : memref<f32>
    %new = arith.mulf %old, %x : f32
    memref.store %new, %result[] : memref<f32>
    memref.store %new, %table[%i] : memref<4xf32>
  }
  %r = memref.load %result[] : memref<f32>
  return %r : f32
}`
	result, err := mlir.Transform(context.Background(), os.Stdout, "power.mlir", []byte(src), mlir.Options{Remarks: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Slots {
		fmt.Println(s.Name, "stays:", s.Cause, "at", s.BlamePosition)
	}
	// Output:
	// func.func @power(%x: f32, %i: index) -> f32 {
	//   %table = memref.alloca() : memref<4xf32>
	//   %0 = affine.for %step = 0 to 3 iter_args(%1 = %x) -> (f32) {
	//     %new = arith.mulf %1, %x : f32
	//     memref.store %new, %table[%i] : memref<4xf32>
	//     affine.yield %new : f32
	//   }
	//   return %0 : f32
	// }
	// %table stays: runtime-index at power.mlir:10:5
}

func ExampleParsePipeline() {
	pipeline, err := mlir.ParsePipeline("builtin.module(func.func(sroa{max-array-size=64}))")
	if err != nil {
		log.Fatal(err)
	}
	src := `func.func @f(%x: i8) {
  %m = memref.alloca() : memref<8x8xi8>
  affine.store %x, %m[7, 7] : memref<8x8xi8>
  return
}`
	if _, err := mlir.Transform(context.Background(), os.Stdout, "f.mlir", []byte(src), mlir.Options{Pipeline: pipeline}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// func.func @f(%x: i8) {
	//   %0 = memref.alloca() : memref<i8>
	//   affine.store %x, %0[] : memref<i8>
	//   return
	// }
}
