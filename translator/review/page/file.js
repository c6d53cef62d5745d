// One file, side by side. Rows that need no reading are folded, and drawn only when asked for.
// A row is [class, old number, old pieces, new number, new pieces]; see html.c.
const CONTEXT_ROWS = 3;

// A line that only one side has is new as a whole, so nothing in it is marked.
function cells(number, pieces, side, hasTwin) {
  const tone = number ? side : "absent";
  return [make("td", { className: `number ${tone}` }, number || ""),
    make("td", { className: tone },
      pieces.map((piece, i) => (i % 2 && hasTwin ? make("mark", {}, piece) : piece)))];
}

function codeRow([kind, oldNumber, oldPieces, newNumber, newPieces]) {
  return make("tr", { className: kind, title: isScan ? kind : "" },
    cells(oldNumber, oldPieces, kind && "old", newNumber),
    cells(newNumber, newPieces || oldPieces, kind && "new", oldNumber));
}

function findingRow(finding) {
  const explanation = report.rules[finding.rule].explanation;
  return make("tr", { className: `finding stop ${finding.severity}`, tabIndex: -1 },
    make("td", { colSpan: 4 }, badge(finding.severity, finding.severity), " ",
      make("b", {}, finding.message), " ", make("code", { className: "faint" }, finding.rule),
      make("p", {}, finding.advice), make("p", { className: "faint" }, prose(explanation)),
      example(explanation)));
}

function needsReading(kind) {
  if (!kind || !isScan) return Boolean(kind);
  if (kind === "mechanical" && byId("unfold").checked) return true;
  return filters.class ? kind === filters.class : !filters.rule && kind !== "mechanical";
}

// Runs of rows that follow each other in the file.
function stretches(rows) {
  const runs = [];
  let last = -1;
  for (const row of rows) {
    if (!runs.length || (row[1] && last > 0 && row[1] !== last + 1)) runs.push([]);
    runs[runs.length - 1].push(row);
    last = row[1] || last;
  }
  return runs;
}

const gapRow = (content) => make("tr", { className: "fold" }, make("td", { colSpan: 4 }, content));

function codeRows(rows) {
  return stretches(rows).flatMap((run, i) => [i ? [gapRow()] : [], run.map(codeRow)].flat());
}

function foldRow(rows) {
  const changed = rows.filter((row) => row[0]);
  if (!changed.length) return gapRow();
  const noun = changed.every((row) => row[0] === "mechanical") ? "mechanical line" : "changed line";
  const unfold = () => {
    for (const row of codeRows(rows)) fold.before(row);
    fold.remove();
  };
  const fold = gapRow(make("button", { onclick: unfold }, `\u25B8 ${counted(changed.length, noun)}`));
  return fold;
}

function findingsByLine(file) {
  const lines = new Map();
  for (const finding of isScan ? file.findings.filter(findingPasses) : [])
    lines.set(finding.line, [...(lines.get(finding.line) || []), finding]);
  return lines;
}

function diffRows(file) {
  const findings = findingsByLine(file);
  const drawn = [];
  let folded = [];
  for (const run of stretches(rowsOf(file))) {
    const wanted = run.map((row) => needsReading(row[0]) || findings.has(row[1]));
    run.forEach((row, i) => {
      if (!wanted.slice(Math.max(0, i - CONTEXT_ROWS), i + CONTEXT_ROWS + 1).includes(true))
        return folded.push(row);
      if (folded.length || (i === 0 && drawn.length)) drawn.push(foldRow(folded));
      folded = [];
      const element = codeRow(row);
      if (wanted[i] && !wanted[i - 1] && !findings.has(row[1])) {
        element.classList.add("stop");
        element.tabIndex = -1;
      }
      drawn.push(element, ...(findings.get(row[1]) || []).map(findingRow));
    });
  }
  return folded.length ? [...drawn, foldRow(folded)] : drawn;
}

function diffTable(file) {
  const titles = isScan ? ["CUDA", "Ported"] : [`${file.cuda}, ported`, file.hip];
  return make("table", { className: "diff" },
    make("colgroup", {}, [0, 1, 2, 3].map(() => make("col", {}))),
    make("thead", {}, make("tr", {}, titles.map((title) => make("th", { colSpan: 2 }, title)))),
    diffRows(file));
}

function fileView(file) {
  const lines = isScan ? `${counted(file.changed_lines, "changed line")}, ${file.lines_to_read} not mechanical`
    : `${counted(file.lines_to_read || 0, "line")} to read`;
  const note = isScan ? "The port leaves this file as it is."
    : file.findings.map((finding) => `${finding.message}. ${finding.advice}`).join(" ") || "Nothing to read.";
  return make("div", {},
    make("div", { className: "heading" }, make("h2", {}, file.path), badge(file.status, file.status),
      make("span", { className: "faint" }, lines)),
    rowsOf(file).length ? diffTable(file) : make("p", {}, note));
}
