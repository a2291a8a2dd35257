package asm

import (
	"cmp"
	"context"
	"strings"

	"github.com/sroa/sroa/internal/parallel"
)

// The scan finds where each top-level entity lies, without reading it. It is exact for any layout
// of the text, and leaps over the two bulky things: function bodies and lines of metadata.
//
// Workers scan chunks that begin at lines which look like the start of an entity. Such a guess is
// confirmed when the scan of the chunk before stops exactly there. If not, the chunk is scanned again.

// chunkSize is changed only by tests.
var chunkSize = 256 << 10

type span struct{ start, end uint32 }

// An entity is anything at the top level but a numbered metadata node.
type entity struct {
	span
	// trailer is where the initialiser of a variable ends.
	trailer uint32
	// verbatim is set if the text can be copied to the output as it is.
	verbatim bool
	first    byte // of the text, which tells its kind
}

// A nodeDef is the definition of a numbered metadata node.
type nodeDef struct{ number, start uint32 }

// A nodeRun is consecutive lines that each define a node and can be copied, or else one node.
type nodeRun struct {
	span
	verbatim bool
}

// An outline is what the scan finds in one chunk.
type outline struct {
	entities  []entity
	nodes     []nodeDef
	runs      []nodeRun
	addresses []uint32 // where blockaddress constants start

	typedPointers, addressInMetadata bool
}

type scanner struct {
	lexer
	outline
	start   int
	fault   *fault
	address int // the last result of nextAddress
	odd     int // the last result of nextOddByte

	open, close, quote, slash, at, semicolon, tab finder
}

func (s *source) scan(ctx context.Context) ([]*outline, error) {
	first := lexer{text: s.text}
	if f := try(func() { first.seek(len(s.text) - len(strings.TrimPrefix(s.text, "\ufeff"))) }); f != nil {
		return nil, s.error(f)
	}
	pos := first.pos
	chunks := make([]scanner, len(s.text)/chunkSize+1)
	chunks[0].start = pos
	limit := func(n int) int { return min((n+1)*chunkSize, len(s.text)) }
	err := parallel.Each(ctx, len(chunks), s.jobs, func() func(int) error {
		return func(n int) error {
			start := chunks[n].start
			if n > 0 {
				start = guessEntity(s.text, n*chunkSize, limit(n))
			}
			chunks[n].scan(s.text, start, limit(n))
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	outlines := make([]*outline, len(chunks))
	for n := range chunks {
		c := &chunks[n]
		if c.start != pos {
			c.scan(s.text, pos, limit(n))
		}
		if c.fault != nil {
			return nil, s.error(c.fault)
		}
		pos, outlines[n] = c.pos, &c.outline
	}
	return outlines, nil
}

// guessEntity returns the first line from pos on that seems to start an entity, or else limit.
func guessEntity(text string, pos, limit int) int {
	for pos < limit {
		line := text[pos:]
		if text[pos-1] == '\n' && (strings.IndexByte("@!$%", line[0]) >= 0 ||
			strings.HasPrefix(line, "define ") || strings.HasPrefix(line, "declare ") || strings.HasPrefix(line, "attributes ")) {
			return pos
		}
		n := strings.IndexByte(text[pos:limit], '\n')
		if n < 0 {
			break
		}
		pos += n + 1
	}
	return limit
}

// scan finds the entities that begin from start up to limit.
func (s *scanner) scan(text string, start, limit int) {
	*s = scanner{
		lexer: lexer{text: text, pos: start}, start: start, odd: -1,
		open: finder{'{', -1}, close: finder{'}', -1}, quote: finder{'"', -1}, slash: finder{'/', -1},
		address: -1, at: finder{'@', -1}, semicolon: finder{';', -1}, tab: finder{'\t', -1},
	}
	current := start
	s.fault = try(func() {
		if s.seek(start); s.pos < limit && !s.atEntity() {
			s.expected("a top-level entity")
		}
		for s.pos < limit {
			switch current = s.pos; {
			case s.c == '!' && !s.atMetadataName():
				s.scanNodes(limit)
			case s.c == 'd' && s.peek() == "define":
				s.scanDefinition()
			default:
				s.entities = append(s.entities, s.scanTokens())
			}
		}
	})
	if s.fault != nil {
		s.fault = cmp.Or(runawayString(text, current, s.fault.pos), s.fault)
	}
}

// runawayString blames a fault on the first string from start on that runs over a line. That is
// allowed, but more likely a quote is missing, and all that follows has been taken the wrong way.
func runawayString(text string, start, faultPos int) *fault {
	l := lexer{text: text}
	return try(func() {
		for l.seek(start); l.pos <= faultPos && !l.atEnd(); l.seek(l.tokenEnd()) {
			need(l.c != '"' || !strings.Contains(text[l.pos:l.tokenEnd()], "\n"), l.pos, "the string has no end on its line")
		}
	})
}

// atEntity reports whether an entity starts here, given that no bracket is open.
func (l *lexer) atEntity() bool {
	switch l.c {
	case '@', '%', '$', '!', '^':
		ahead := *l
		if l.c == '!' {
			ahead.seek(l.pos + 1) // a number may stand apart
			ahead.seek(metadataNameEnd(l.text, ahead.pos))
		} else {
			ahead.seek(l.sigilNameEnd())
		}
		return ahead.c == '='
	case 'd', 'a', 't', 'm', 's', 'u':
		switch word := l.peek(); word {
		case "define", "declare", "attributes", "module", "source_filename", "uselistorder", "uselistorder_bb":
			return true
		case "target":
			ahead := *l
			ahead.skip(word)
			return ahead.c != '('
		}
	}
	return l.atEnd()
}

// sigilNameEnd returns the end of the name here. The scan asks twice for each.
func (l *lexer) sigilNameEnd() int {
	if l.nameStart != l.pos+1 {
		if l.nameStart = l.pos + 1; l.byteAt(l.nameStart) == '"' {
			l.nameEnd = stringEnd(l.text, l.nameStart)
		} else {
			l.nameEnd = nameEnd(l.text, l.nameStart)
		}
	}
	return l.nameEnd
}

// significant has the bytes that matter to the scan within brackets.
var significant = [256]bool{
	'(': true, ')': true, '[': true, ']': true, '{': true, '}': true, '<': true, '>': true, '"': true, '*': true,
	'k': true, 0: true, '\t': true, '\r': true, '\n': true, ';': true, '/': true,
}

// scanTokens walks token by token to the start of the next entity.
func (s *scanner) scanTokens() entity {
	e := entity{span: span{start: uint32(s.pos)}, verbatim: true, first: s.c}
	open := make([]int, 0, 16) // the brackets
	for {
		end := s.pos + 1
		switch c := s.c; c {
		case '(', '[', '{', '<':
			open = append(open, s.pos)
		case ')', ']', '}', '>':
			if len(open) == 0 {
				failAt(s.pos, "%q closes nothing", c)
			}
			open = open[:len(open)-1]
		case '"':
			end = stringEnd(s.text, s.pos)
			e.verbatim = e.verbatim && strings.IndexByte(s.text[s.pos:end], '\n') < 0
			if len(open) == 0 && e.trailer == 0 && s.byteAt(s.pos-1) != 'c' {
				e.trailer = e.end // an attribute
			}
		case '*':
			s.typedPointers = true
		case ',', '#':
			if len(open) == 0 && e.trailer == 0 {
				e.trailer = e.end
			}
		case '!':
			end = metadataNameEnd(s.text, end)
		case '@', '%', '^', '$':
			end = s.sigilNameEnd()
		default:
			s.refuseForeignByte()
			if end = max(end, nameEnd(s.text, s.pos)); c == 'b' && s.text[s.pos:end] == "blockaddress" {
				s.addresses, e.verbatim = append(s.addresses, uint32(s.pos)), false
			}
		}
		if len(open) > 0 {
			end = s.skipInsignificant(end)
		}
		e.end = uint32(end)
		if s.seek(end); len(open) == 0 && s.atEntity() {
			break
		}
		if s.atEnd() {
			failAt(open[len(open)-1], "%q is not closed before the file ends", s.text[open[len(open)-1]])
		}
		e.verbatim = e.verbatim && (s.pos == end || s.pos == end+1 && s.text[end] == ' ')
	}
	if e.trailer == 0 {
		e.trailer = e.end
	}
	return e
}

// skipInsignificant returns the end of the last whole token before a significant byte.
func (s *scanner) skipInsignificant(start int) int {
	text, end := s.text, start
	for end < len(text) && !significant[text[end]] {
		end++
	}
	if s.byteAt(end) == 'k' {
		for end > start && text[end-1] != ' ' && text[end-1] != ',' {
			end--
		}
	}
	return end
}

// scanDefinition finds the end of a function: the first outermost "}" that an entity follows.
// It stops only at braces, at what could hide one, and at the k of blockaddress.
func (s *scanner) scanDefinition() {
	text, start := s.text, s.pos
	depth, code := 0, start // code is an offset outside all strings and comments
	for pos := start; ; {
		if s.address < pos {
			s.address = nextAddress(text, pos)
		}
		pos = min(s.open.from(text, pos), s.close.from(text, pos), s.quote.from(text, pos), s.slash.from(text, pos), s.address)
		if pos == len(text) {
			s.seek(pos)
			s.unclosedDefinition(start)
		}
		c, next := text[pos], pos+1
		switch {
		case c == '{', c == '}', c == '"':
		case c == '/' && s.byteAt(next) == '*':
		case c == 'k' && hasAt(text, pos-4, "blockaddress"):
		default:
			pos = next
			continue
		}
		if inComment(text[code:pos]) {
			pos = lineEnd(text, pos)
			code = pos
			continue
		}
		switch c {
		case '"':
			next = stringEnd(text, pos)
		case '/':
			s.seek(pos)
			next = s.pos
		case 'k':
			if s.seek(pos + len("kaddress")); s.c == '(' && !isNameByte(text[pos-5]) && strings.IndexByte("@%!", text[pos-5]) < 0 {
				s.addresses = append(s.addresses, uint32(pos-4))
			}
		case '{':
			depth++
		case '}':
			if depth--; depth > 0 {
				break
			}
			// What is neither an entity nor part of a header is reported after the body is read.
			if s.seek(next); s.atEntity() {
				s.entities = append(s.entities, entity{span: span{uint32(start), uint32(next)}, first: 'd'})
				return
			}
			if depth < 0 || text[pos-1] == '\n' && isLetter(s.c) {
				s.expected("a top-level entity")
			}
		}
		pos, code = next, next
	}
}

// nextAddress is like finder.from, for the k of blockaddress.
func nextAddress(text string, pos int) int {
	end := min(pos+finderStretch, len(text))
	for {
		n := strings.IndexByte(text[pos:end], 'k')
		if n < 0 {
			return end
		} else if pos += n; hasAt(text, pos, "kaddress") {
			return pos
		}
		pos++
	}
}

// unclosedDefinition reports a function that runs to the end of the file.
func (s *scanner) unclosedDefinition(start int) {
	if next := strings.Index(s.text[start:], "\ndefine "); next >= 0 {
		failAt(start+next+1, "expected '}' to end the function before this one")
	}
	s.expected("'}' to end the function")
}

// inComment reports whether the last line of code, which has no strings, has a semicolon.
func inComment(code string) bool {
	end := len(code)
	for ; end >= 8; end -= 8 {
		if w := loadInside(code, end-8) &^ highBits; (within(w, ';', ';')|within(w, '\n', '\r'))&highBits != 0 {
			break
		}
	}
	for ; end > 0 && code[end-1] != '\n' && code[end-1] != '\r'; end-- {
		if code[end-1] == ';' {
			return true
		}
	}
	return false
}

// scanNodes finds numbered metadata nodes: as many plain lines as there are, or else one node.
func (s *scanner) scanNodes(limit int) {
	text, start := s.text, s.pos
	if s.nodes == nil {
		s.nodes = make([]nodeDef, 0, min(limit-start, chunkSize)/64)
	}
	pos := start
	// A plain line has one "=", has nothing that could start a comment or another entity, ends in a
	// bracket, and is followed by another node.
	for number, body := nodeHead(text, pos); body > 0 && pos < limit; {
		equals := body + strings.IndexByte(text[body:], '=')
		next := equals - 2
		for next > body && isDigit(text[next]) {
			next--
		}
		if next < body+2 || text[next-1] != '\n' || text[next-2] != ')' && text[next-2] != '}' || s.nextOddByte(pos) < next {
			break
		}
		this := nodeDef{number, uint32(pos)}
		if number, body = nodeHead(text, next); body > 0 {
			s.nodes, pos = append(s.nodes, this), next
		}
	}
	if pos > start {
		s.addRun(nodeRun{span{uint32(start), uint32(pos - 1)}, true})
		s.seek(pos)
		return
	}
	head, addresses := s.lexer, len(s.addresses)
	head.expect('!')
	s.nodes = append(s.nodes, nodeDef{head.uint32(), uint32(start)})
	head.expect('=')
	e := s.scanTokens()
	s.addRun(nodeRun{e.span, e.verbatim})
	s.addressInMetadata = s.addressInMetadata || len(s.addresses) > addresses
}

// nextOddByte returns an offset before which, from pos on, are only bytes that a plain line may have.
func (s *scanner) nextOddByte(pos int) int {
	if s.odd < pos {
		s.odd = min(s.slash.from(s.text, pos), s.at.from(s.text, pos), s.semicolon.from(s.text, pos), s.tab.from(s.text, pos))
	}
	return s.odd
}

// nodeHead reads "!12 = " and returns the number and the offset after, or 0 if that is not there.
func nodeHead(text string, pos int) (number uint32, body int) {
	if pos >= len(text) || text[pos] != '!' {
		return 0, 0
	}
	n, end, _ := digits(text, pos+1)
	if end == pos+1 || end > pos+10 || !hasAt(text, end, " = ") {
		return 0, 0
	}
	return uint32(n), end + len(" = ")
}

func (s *scanner) addRun(run nodeRun) {
	if n := len(s.runs); n > 0 {
		last := &s.runs[n-1]
		if last.verbatim && run.verbatim && last.end+1 == run.start && s.text[last.end] == '\n' {
			last.end = run.end
			return
		}
	}
	s.runs = append(s.runs, run)
}
