// A file's rows, and which of them want reading under the filters. rows.h gives the data's form.
// A row's address is "L12" for a line of the left side, or "R12" for one that only the right has.

function rowsOf(file) {
  if (file.parsed) return file.parsed;
  const rows = [];
  const indexes = new Map();
  let left = 0;
  let right = 0;
  for (const row of JSON.parse(file.rows || "[]")) {
    const [kind, oldLine, oldPieces, newLine, newPieces] =
      typeof row === "string" ? ["", left + 1, [row], right + 1, [row]] : row;
    indexes.set(`L${oldLine}`, rows.length).set(`R${newLine}`, rows.length);
    rows.push({ kind, oldLine, oldPieces, newLine, newPieces, id: oldLine ? `L${oldLine}` : `R${newLine}` });
    left = oldLine || left;
    right = newLine || right;
  }
  return (file.parsed = { rows, indexes });
}

const rowIndex = (file, id) => rowsOf(file).indexes.get(/^\d/.test(id) ? `L${id}` : id);

// A comparison's findings have the lines of the HIP side. One for lines that this side lacks has
// the line after them.
function rowOfFinding(finding) {
  const { rows } = rowsOf(finding.file);
  let index = rowIndex(finding.file, `${isScan ? "L" : "R"}${finding.line}`) ?? rows.length - 1;
  const isLacking = (row) => row?.kind && !row.newLine;
  if (!isScan && !rows[index]?.kind) while (isLacking(rows[index - 1])) index--;
  return index;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
  }
  return groups;
}

function needsReading(kind) {
  if (!kind || !isScan) return Boolean(kind);
  if (kind === "mechanical" && state.mechanical) return true;
  return state.class ? kind === state.class : !state.rule && kind !== "mechanical";
}

// By row: `findings` to draw below it, and whether it is `wanted`.
function readingOf(file) {
  const { rows } = rowsOf(file);
  const findings = groupBy(isScan ? findingsOf(file) : [], rowOfFinding);
  const sought = soughtLines(file);
  const wanted = rows.map((row, i) => findings.has(i) ||
    (sought ? sought.has(row.oldLine) || (state.mechanical && row.kind === "mechanical") : needsReading(row.kind)));
  return { rows, findings, wanted, sought };
}

// Where `n` stops: at each finding, and at the start of each other run of wanted rows.
function placesOf(file) {
  const { rows, findings, wanted, sought } = readingOf(file);
  return rows.flatMap((row, i) => {
    if (findings.has(i)) return findings.get(i).map((finding) => ({ finding: finding.id }));
    return wanted[i] && (sought || !wanted[i - 1]) ? [{ line: row.id }] : [];
  });
}
