// The views that list what the filters let through: findings, edits, names, uses and files.
const placeLink = (file, line, place) =>
  link(keeping({ file: file.uri, ...place }), make("span", { className: "path" }, `${file.path}:${line}`));

function findingsView() {
  const { findings } = listed;
  return section(counted(findings.length, "finding"), !findings.length ? nothingMatches("finding") :
    list(["", "Severity", "Place", "Finding"], findings, (finding, i) => [
      faint(figure(i + 1)), badge(finding.severity, finding.severity),
      placeLink(finding.file, finding.line, { finding: finding.id }),
      [finding.message, " ", ruleAndSwitch(finding), make("pre", { className: "faint" }, finding.excerpt)],
    ]));
}

// A sought name's edits are those on its lines.
function listedNotes() {
  return listed.files.flatMap((file) => {
    const lines = soughtLines(file);
    const onLines = ([row]) => !lines || (row[0] === "L" && lines.has(Number(row.slice(1))));
    return state.rule ? [] : notesOf(file).filter(onLines).map(([row, reason]) => ({ file, row, reason }));
  });
}

function codeOf(file, id, side) {
  const row = rowsOf(file).rows[rowIndex(file, id)];
  return make("code", {}, row?.[side].join("").trim());
}

// Its places are drawn when it is first opened.
function reasonEntry([index, notes]) {
  const { reason, class: kind } = report.reasons[index];
  const details = make("details", { className: "reason" },
    make("summary", {}, badge(kind, kind), " ", withCode(reason), " ", faint(counted(notes.length, "edit"))));
  const places = notes.filter((note, i) => note.file !== notes[i - 1]?.file || note.row !== notes[i - 1].row);
  details.ontoggle = () => details.children.length > 1 || details.append(make("div", {},
    list(["Place", "Ported"], places, ({ file, row }) =>
      [placeLink(file, row.slice(1), { line: row }), codeOf(file, row, "newPieces")])));
  return details;
}

function editsView() {
  const notes = listedNotes();
  const needsReview = ([index]) => Number(report.reasons[index].class === "review");
  const groups = [...groupBy(notes, (note) => note.reason)];
  groups.sort((a, b) => needsReview(b) - needsReview(a) || b[1].length - a[1].length);
  return section(`${counted(notes.length, "edit")} to read, for ${counted(groups.length, "reason")}`,
    groups.length ? groups.map(reasonEntry) : nothingMatches("edit to read"));
}

function namesView() {
  return section(counted(listed.names.length, "CUDA name"),
    listed.names.length ? nameChart(listed.names) : nothingMatches("name"));
}

function usesView() {
  const uses = listed.files.flatMap((file) =>
    (Object.hasOwn(file.uses || {}, state.name) ? file.uses[state.name] : []).map((line) => ({ file, line })));
  const [name] = listed.names;
  return section([`${counted(uses.length, "use")} of `, make("code", {}, state.name || "")],
    name && make("p", {}, name.hip ? ["In HIP: ", make("code", {}, name.hip)] : "HIP has nothing for it."),
    !uses.length ? nothingMatches("use") : list(["Place", "CUDA"], uses, ({ file, line }) =>
      [placeLink(file, line, { line: `L${line}` }), codeOf(file, `L${line}`, "oldPieces")]));
}

function filesView() {
  return section(counted(listed.files.length, "file"), !listed.files.length ? nothingMatches("file") :
    list(["File", "Status", "Findings", "Lines to read"], listed.files, (file) => [
      link(keeping({ file: file.uri }), make("span", { className: "path" }, file.path)),
      badge(file.status, file.status), counts([file]), figure(file.lines_to_read || 0),
    ]));
}

function searchView() {
  return make("div", {}, state.q && listed.names.length > 0 && namesView(),
    listed.findings.length > 0 && findingsView(), filesView());
}
