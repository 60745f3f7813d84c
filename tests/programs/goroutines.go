// Goroutines whose stacks are moved, both while they run and while they wait.
package main

import (
	"runtime"
	"sync"
)

//go:noinline
func leaf(rounds int) int {
	sum := 0
	for i := 0; i < rounds; i++ {
		sum = sum*3 + i
	}
	return sum
}

//go:noinline
func deep(depth int, isLast bool) int {
	var padding [64]int
	padding[depth%64] = depth
	if depth > 0 {
		return deep(depth-1, isLast) + padding[depth*7%64]
	}
	runtime.GC()
	if isLast {
		return leaf(5000000)
	}
	return 0
}

//go:noinline
func outer() int {
	return deep(500, false) + deep(2, false) + deep(2, true)
}

//go:noinline
func worker(group *sync.WaitGroup) {
	outer()
	group.Done()
}

func main() {
	var group sync.WaitGroup
	group.Add(8)
	for i := 0; i < 8; i++ {
		go worker(&group)
	}
	group.Wait()
}
