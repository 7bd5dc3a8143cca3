// Indexes and packs a log, for the benchmark of foldrun. The file "days" says how much work to do,
// and the argument is where to write a CPU profile.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime/pprof"
	"sort"
	"strconv"
	"strings"
)

const requests = 60

var request = regexp.MustCompile(`^GET (/\w+)/\d+ (\d+)$`)

type page struct {
	Path  string
	Bytes int
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func accessLog(day int) []string {
	var lines []string
	for i := 0; i < requests; i++ {
		lines = append(lines, fmt.Sprintf("GET /shelf%d/%d %d", (i*31+day)%25, i, i*7919%9000))
	}
	return lines
}

func index(lines []string) []page {
	sums := map[string]int{}
	for _, line := range lines {
		fields := request.FindStringSubmatch(line)
		sums[fields[1]] += must(strconv.Atoi(fields[2]))
	}
	var pages []page
	for path, bytes := range sums {
		pages = append(pages, page{path, bytes})
	}
	sort.Slice(pages, func(a, b int) bool { return pages[a].Path < pages[b].Path })
	return pages
}

func seal(pages []page) [sha256.Size]byte {
	return sha256.Sum256(must(json.MarshalIndent(pages, "", " ")))
}

func main() {
	days := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile("days"))))))
	if err := pprof.StartCPUProfile(must(os.Create(os.Args[1]))); err != nil {
		panic(err)
	}
	defer pprof.StopCPUProfile()
	var last [sha256.Size]byte
	for day := 0; day < days; day++ {
		last = seal(index(accessLog(day)))
	}
	fmt.Printf("%x\n", last)
}
