"use strict";
// Strings from the input reach the page through textContent and title alone.
const byId = (id) => document.getElementById(id);
const data = (id) => JSON.parse(byId(id).textContent);
const { files, functions, rows } = data("index");
const rowsPerPage = 100, linesPerChunk = 200, lineHeight = 18, laneHeight = 21;

function make(tag, className, text) {
  const element = document.createElement(tag);
  element.className = className;
  if (text !== undefined) element.textContent = text;
  return element;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const bytes = (n) => (n < 0 ? "size unknown" : count(n, "byte"));

let matching = [], current;

function search() {
  const terms = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const all = byId("all").checked;
  matching = rows.filter((row) => {
    const f = functions[row.fn];
    if (!all && !row.reason) return false;
    if (terms.length === 0) return true;
    f.text ??= `${f.name} ${f.symbol} ${files[f.file]}`.toLowerCase();
    row.text ??= `${row.name} ${row.place ?? ""} ${row.reason ?? ""}`.toLowerCase();
    return terms.every((term) => row.text.includes(term) || f.text.includes(term));
  });
  byId("matches").textContent = `${number(matching.length)} listed`;
  byId("list").replaceChildren();
  byId("list").scrollTop = 0;
  listMore();
}

function listMore() {
  const list = byId("list"), listed = list.childElementCount;
  for (const row of matching.slice(listed, listed + rowsPerPage)) {
    const link = make("a", "");
    link.href = `#${row.id}`;
    link.append(
      make("b", "", row.name),
      make("span", "", bytes(row.reason ? row.left ?? 0 : row.size)),
      make("small", "", functions[row.fn].name),
      make("small", row.reason ? "reason" : "", row.reason ?? "removed"));
    if (row === current) link.setAttribute("aria-current", "true");
    list.append(link);
  }
}

function show() {
  current = rows[parseInt(location.hash.slice(1), 10)] ?? matching[0];
  byId("detail").hidden = !current;
  if (!current) return;
  for (const link of byId("list").children) link.ariaCurrent = link.hash === `#${current.id}` ? "true" : null;
  const f = functions[current.fn], body = data(`f${current.fn}`);
  const { name, line, slices = [], partitions = [], kept = [] } = body.allocas[current.at];
  byId("title").textContent = `${current.name}, ${bytes(current.size)}`;
  byId("where").textContent = [current.place, `${name} in ${f.name}`, files[f.file]].filter(Boolean).join(" · ");
  showCauses(kept);
  draw(slices, partitions);

  byId("code").hidden = !body.before;
  const before = new Map([[line, "kept"], ...slices.map((s) => [s.line, "whole"])]);
  const blocking = slices.filter((s) => s.blocking && s.line).sort((a, b) => a.line - b.line);
  for (const s of blocking) before.set(s.line, "blocking");
  list("before", body.before, before, blocking[0]?.line ?? line);
  const after = new Map(kept.flatMap((k) => [[k.blameLine, "blocking"], [k.line, "kept"]]));
  list("after", body.after, after, kept[0]?.blameLine || 1);
}

function showCauses(kept) {
  const causes = byId("causes");
  causes.replaceChildren();
  if (kept.length === 0) causes.append(make("div", "free", "Nothing of it is left on the stack."));
  for (const k of kept) {
    const cause = make("div", "");
    cause.append(
      make("b", "", `${k.name} (${bytes(k.size)}) stays: ${k.reason}`),
      make("code", "", k.place ? `${k.place}: ${k.blame}` : k.blame),
      make("span", "", `To free it: ${k.fix}.`));
    causes.append(cause);
  }
}

// scale maps offsets to percentages. Half of the width is shared equally by the ranges between
// offsets that matter, so that a small field beside a large array can be seen.
function scale(ranges, size) {
  const edges = [...new Set([0, size, ...ranges.flatMap((r) => [r.begin, r.end])])].sort((a, b) => a - b);
  const end = edges.at(-1) || 1, steps = edges.length - 1 || 1;
  return new Map(edges.map((edge, i) => [edge, 50 * (edge / end + i / steps)]));
}

function draw(slices, partitions) {
  byId("figure").hidden = slices.length + partitions.length === 0;
  const x = scale([...slices, ...partitions], Math.max(current.size, 0));
  const track = (id) => {
    const element = make("div", "track");
    byId(id).replaceChildren(element);
    return element;
  };
  const bar = (tag, className, range, text) => {
    const element = make(tag, `bar ${className}`, text);
    element.title = `bytes ${range.begin} to ${range.end}: ${text}`;
    element.style.left = `${x.get(range.begin)}%`;
    element.style.width = `${x.get(range.end) - x.get(range.begin)}%`;
    return element;
  };

  const uses = track("slices"), laneEnds = [];
  for (const s of grouped(slices)) {
    let lane = laneEnds.findIndex((end) => end <= s.begin);
    if (lane < 0) lane = laneEnds.length;
    laneEnds[lane] = Math.max(s.end, s.begin + 1);
    const kind = s.blocking ? "blocking" : s.splittable ? "splittable" : "whole";
    const element = bar("button", kind, s, s.lines.length > 1 ? `${s.op} ×${s.lines.length}` : s.op);
    element.style.top = `${lane * laneHeight}px`;
    let clicks = 0;
    element.onclick = () => reveal("before", s.lines[clicks++ % s.lines.length], true);
    uses.append(element);
  }
  uses.style.height = `${laneEnds.length * laneHeight}px`;

  const pieces = track("partitions");
  for (const p of partitions) pieces.append(bar("div", p.reason ? "kept" : "promoted", p, `${p.type}\n${p.reason ?? "removed"}`));
  for (const offset of new Set(partitions.flatMap((p) => [p.begin, p.end]))) {
    if (x.get(offset) % 100 !== 0) uses.appendChild(make("div", "cut")).style.left = `${x.get(offset)}%`;
  }

  const ruler = track("ruler"), labelWidth = 5;
  let free = 0;
  for (const [offset, at] of x) {
    if (at === 100) {
      ruler.appendChild(make("span", "", offset)).style.right = "0";
    } else if (at >= free && at < 100 - 2 * labelWidth) {
      ruler.appendChild(make("span", "", offset)).style.left = `${at}%`;
      free = at + labelWidth;
    }
  }
}

// grouped merges uses that would be drawn alike, and puts those that block on top.
function grouped(slices) {
  const groups = new Map();
  for (const s of slices) {
    const key = [s.begin, s.end, s.op, s.splittable, s.blocking].join();
    if (!groups.has(key)) groups.set(key, { ...s, lines: [] });
    groups.get(key).lines.push(s.line);
  }
  for (const group of groups.values()) group.lines.sort((a, b) => a - b);
  return [...groups.values()].sort((a, b) => !!b.blocking - !!a.blocking || a.begin - b.begin || b.end - a.end);
}

// list shows a function in chunks, which the browser lays out only when they come into view.
function list(id, text, marks, focus) {
  const pre = byId(id), lines = text.split("\n");
  pre.replaceChildren();
  for (let first = 0; first < lines.length; first += linesPerChunk) {
    const part = lines.slice(first, first + linesPerChunk), chunk = make("span", "chunk");
    chunk.style.height = `${part.length * lineHeight}px`;
    chunk.style.minWidth = "100%";
    let plain = "";
    part.forEach((line, i) => {
      const n = first + i + 1;
      if (marks.has(n)) {
        chunk.append(plain, Object.assign(make("mark", marks.get(n), line), { id: `${id}-${n}` }));
        plain = "\n";
      } else {
        plain += `${line}\n`;
      }
    });
    chunk.append(plain);
    pre.append(chunk);
  }
  reveal(id, focus, false);
}

function reveal(id, line, pick) {
  const pre = byId(id);
  pre.scrollTo(0, line * lineHeight - pre.clientHeight * 0.6);
  pre.querySelector(".picked")?.classList.remove("picked");
  if (pick) byId(`${id}-${line}`)?.classList.add("picked");
}

rows.forEach((row, id) => (row.id = id));
const left = rows.filter((row) => row.reason);
const bytesLeft = left.reduce((sum, row) => sum + Math.max(row.left ?? 0, 0), 0);
byId("summary").textContent = `${number(left.length)} of ${count(rows.length, "alloca")} left, ${bytes(bytesLeft)}`;
byId("all").checked = left.length === 0 || rows.length <= rowsPerPage;
byId("search").oninput = byId("all").onchange = search;
byId("list").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
};
onhashchange = show;
search();
show();
