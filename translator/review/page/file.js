// One file, side by side. Rows that need no reading are folded, and drawn only when asked for.
// Each <tr> has the `index` of its row, or of the first row that it folds.
const CONTEXT_ROWS = 3;
const ROWS_A_CLICK = 20;

// The rows that the reader has unfolded.
const openedRows = (file) => (file.opened ??= new Set());

function openRows(file, first, end) {
  for (let i = first; i < end; i++) openedRows(file).add(i);
}

// A line that only one side has is new as a whole, so nothing in it is marked.
function cells(address, number, pieces, tone, hasTwin) {
  const className = number ? tone : "absent";
  return [make("td", { className: `number ${className}` }, number ? make("a", { href: address, tabIndex: -1 }, number) : ""),
    make("td", { className }, pieces.map((piece, i) => (i % 2 && hasTwin ? make("mark", {}, piece) : piece)))];
}

function codeRow(file, row, index, isSoughtLine) {
  const place = { file: file.uri, line: row.id };
  const address = addressOf(keeping(place));
  return make("tr", { className: `code ${row.kind}${isSoughtLine ? " sought" : ""}`, tabIndex: -1, index, place },
    cells(address, row.oldLine, row.oldPieces, row.kind && "old", row.newLine),
    cells(address, row.newLine, row.newPieces, row.kind && "new", row.oldLine));
}

function ruleAndSwitch(finding) {
  return faint(make("code", {}, finding.rule), finding.condition && [", under ", make("code", {}, finding.condition)]);
}

function findingRow(finding, index) {
  const explanation = report.rules[finding.rule].explanation;
  const place = { file: finding.file.uri, finding: finding.id };
  return make("tr", { className: `finding ${finding.severity}`, tabIndex: -1, index, place },
    make("td", { colSpan: 4 }, badge(finding.severity, finding.severity), " ",
      make("b", {}, finding.message), " ", ruleAndSwitch(finding), " ", link(keeping(place), "link"),
      make("p", {}, finding.advice),
      make("details", {}, make("summary", {}, "About this rule"), make("p", { className: "faint" }, prose(explanation)),
        example(explanation))));
}

function reasonRow({ reason, class: kind }, index) {
  return make("tr", { className: `why ${kind}`, index }, make("td", { colSpan: 4 },
    Object.assign(badge(kind, kind), { title: CLASS_MEANINGS[kind] }), " ", withCode(reason)));
}

// A run of rows with one reason has it once, below the last. One that only repeats a finding
// which is drawn there is left out.
function reasonRows(reasons, findings, index) {
  const next = new Set((reasons.get(index + 1) || []).map(([, reason]) => reason));
  const repeats = ({ reason }) => findings.some((finding) =>
    reason === finding.advice || reason === `Its line has a finding: ${finding.message}.`);
  return [...new Set((reasons.get(index) || []).map(([, reason]) => reason))]
    .filter((reason) => !next.has(reason)).map((reason) => report.reasons[reason])
    .filter((reason) => !repeats(reason)).map((reason) => reasonRow(reason, index));
}

// As in a patch: the last line before `end` that starts at the margin, most often a function's head.
function enclosing(rows, end) {
  while (end > 0 && !/^[A-Za-z_]/.test(rows[end - 1].oldPieces.join(""))) end--;
  return rows[end - 1]?.oldPieces.join("");
}

function foldRow(file, rows, first, end) {
  const folded = rows.slice(first, end);
  const changed = folded.flatMap((row, i) => (row.kind ? [first + i] : []));
  const noun = changed.every((i) => rows[i].kind === "mechanical") ? "mechanical line" : "changed line";
  const button = (label, open, anchor) => make("button", { onclick: () => {
    open();
    unfold(file, anchor);
  } }, label);
  const above = Math.max(first - 1, 0);
  const isLong = folded.length > ROWS_A_CLICK;
  const openChanged = () => changed.forEach((i) => openRows(file, i - CONTEXT_ROWS, i + CONTEXT_ROWS + 1));
  return make("tr", { className: "fold", index: first }, make("td", { colSpan: 4 }, make("div", {},
    changed.length > 0 && button(`\u25B8 ${counted(changed.length, noun)}`, openChanged, above),
    isLong && first > 0 && button(`\u2193 ${ROWS_A_CLICK} more`, () => openRows(file, first, first + ROWS_A_CLICK), above),
    isLong && end < rows.length && button(`\u2191 ${ROWS_A_CLICK} more`, () => openRows(file, end - ROWS_A_CLICK, end), end),
    button(`\u2195 ${isLong ? "all " : ""}${counted(folded.length, "line")}`, () => openRows(file, first, end), above),
    end < rows.length && faint(enclosing(rows, end)))));
}

function diffRows(file) {
  const { rows, findings, wanted, sought } = readingOf(file);
  const reasons = groupBy(file.notes || [], ([row]) => rowIndex(file, row));
  const isShown = (i) => state.whole || openedRows(file).has(i) ||
    wanted.slice(Math.max(0, i - CONTEXT_ROWS), i + CONTEXT_ROWS + 1).includes(true);
  const drawn = [];
  for (let i = 0; i < rows.length; ) {
    let end = i;
    while (end < rows.length && !isShown(end)) end++;
    // A fold would take as much room as one row.
    if (end > i + 1 || (end > i && rows[i].kind)) {
      drawn.push(foldRow(file, rows, i, end));
      i = end;
      continue;
    }
    const here = findings.get(i) || [];
    drawn.push(codeRow(file, rows[i], i, sought?.has(rows[i].oldLine)),
      reasonRows(reasons, here, i), here.map((finding) => findingRow(finding, i)));
    i++;
  }
  return drawn;
}

function diffTable(file) {
  const titles = isScan ? ["CUDA", "Ported"] : [`${file.cuda}, ported`, file.hip];
  return make("table", { className: "diff" },
    make("colgroup", {}, [0, 1, 2, 3].map(() => make("col", {}))),
    make("thead", {}, make("tr", {}, titles.map((title) => make("th", { colSpan: 2 }, title)))),
    make("tbody", {}, diffRows(file)));
}

function option(id, key, label) {
  return make("label", {}, make("input", { id, type: "checkbox", checked: Boolean(state[key]), onchange: () => toggle(key) }), label);
}

function fileView(file) {
  const lines = isScan ? `${counted(file.changed_lines, "changed line")}, ${file.lines_to_read} not mechanical`
    : `${counted(file.lines_to_read || 0, "line")} to read`;
  const note = file.findings.map((finding) => `${finding.message}. ${finding.advice}`).join(" ") || "Nothing to read.";
  const hasRows = rowsOf(file).rows.length > 0;
  return make("div", {},
    make("div", { className: "heading" }, make("h2", {}, file.path),
      Object.assign(badge(file.status, file.status), { title: CLASS_MEANINGS[file.status] || "" }), faint(lines),
      hasRows && make("span", { className: "options" },
        isScan && option("unfold", "mechanical", " Mechanical edits"), option("whole", "whole", " Whole file"))),
    hasRows ? diffTable(file) : make("p", {}, note));
}
