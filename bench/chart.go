package main

import (
	"fmt"
	"strings"
)

// chart draws, for each format, the wall time of a typical module with us and with the peer.
func (f *figures) chart() string {
	const left, barWidth, barHeight, groupHeight, top = 150, 400, 20, 58, 44
	ours := func(r row) float64 { return r.ours.wall }
	theirs := func(r row) float64 { return r.theirs.wall }
	longest := 0.0
	for _, s := range f.suites {
		longest = max(longest, geomean(s.tuned, ours), geomean(s.tuned, theirs))
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="%d" font-family="sans-serif" font-size="13" fill="#1d2329">
<rect width="100%%" height="100%%" rx="6" fill="#fff"/>
<text x="16" y="26" font-weight="bold">Wall time for a module, geometric mean (shorter is better)</text>
`, top+groupHeight*len(f.suites))
	bar := func(y int, name, colour string, seconds float64, note string) {
		width := barWidth * seconds / longest
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%s</text><rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/><text x="%.1f" y="%d">%.0f ms%s</text>`+"\n",
			left-8, y+15, name, left, y, width, barHeight, colour, left+width+6, y+15, 1e3*seconds, note)
	}
	for n, s := range f.suites {
		y := top + n*groupHeight
		fmt.Fprintf(&svg, `<text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y+26, s.title)
		bar(y, "sroa", "#1a6fd0", geomean(s.tuned, ours), fmt.Sprintf(", %.1f× as fast", geomean(s.tuned, row.speedUp)))
		bar(y+barHeight+2, s.peer[0], "#aab3bc", geomean(s.tuned, theirs), "")
	}
	return svg.String() + "</svg>\n"
}
