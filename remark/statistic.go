package remark

import (
	"slices"
	"strings"
)

// A Statistic is a named counter of a pass. One whose name begins with "most " or "max " is the
// largest value seen; the others are sums.
type Statistic struct {
	Pass, Name string
	Value      int64
}

// AddStatistics adds more counters to those of the same name in total, which it returns.
func AddStatistics(total, more []Statistic) []Statistic {
	for _, s := range more {
		at := slices.IndexFunc(total, func(t Statistic) bool { return t.Pass == s.Pass && t.Name == s.Name })
		switch {
		case at < 0:
			total = append(total, s)
		case strings.HasPrefix(s.Name, "most "), strings.HasPrefix(s.Name, "max "):
			total[at].Value = max(total[at].Value, s.Value)
		default:
			total[at].Value += s.Value
		}
	}
	return total
}
