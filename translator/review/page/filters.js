// What the filters let through. Every count and list on the page, but the summary's, comes from here.
const isFiltered = () => FILTER_KEYS.some((key) => state[key]);
const isSought = (text) => Boolean(text) && text.toLowerCase().includes(state.q.trim().toLowerCase());

// Set by applyFilters. The files are in the tree's order.
const listed = { names: [], sought: new Set(), files: [], findings: [] };

// The lines that use a name which is searched for. A search that matches the path asks for none.
function soughtLines(file) {
  if (!state.name && (!state.q || isSought(file.path))) return null;
  return new Set(Object.entries(file.uses || {}).flatMap(([name, lines]) => (listed.sought.has(name) ? lines : [])));
}

const classOfFinding = (finding) => (finding.severity === "error" ? "blocked" : "review");

function findingsOf(file) {
  const lines = file.findings.length ? soughtLines(file) : null;
  return file.findings.filter((finding) =>
    (!state.rule || finding.rule === state.rule) &&
    (!state.class || classOfFinding(finding) === state.class) &&
    (!lines || lines.has(finding.line) || (!state.name && [finding.message, finding.rule].some(isSought))));
}

// A note is [row, index of its reason].
const notesOf = (file) =>
  (file.notes || []).filter(([, reason]) => !state.class || report.reasons[reason].class === state.class);

function hasClass(file) {
  return state.class === "mechanical" ? file.changed_lines > file.lines_to_read : notesOf(file).length > 0;
}

function filePasses(file) {
  if (state.status && file.status !== state.status) return false;
  if (findingsOf(file).length) return true;
  return !state.rule && soughtLines(file)?.size !== 0 && (!state.class || hasClass(file));
}

function applyFilters() {
  listed.names = (report.names || []).filter((name) => total(name.uses) &&
    (state.name ? name.name === state.name : !state.q || isSought(name.name) || isSought(name.hip)));
  listed.sought = new Set(listed.names.map((name) => name.name));
  listed.files = drawTree(report.files.filter(filePasses));
  listed.findings = listed.files.flatMap(findingsOf);
}

// Without its filter, the view of one name's uses has nothing to show.
function without(keys) {
  const rest = { ...state, ...Object.fromEntries(keys.map((key) => [key, ""])) };
  return { ...rest, view: rest.view === "uses" && !rest.name ? "names" : rest.view };
}

function drawFilterBar() {
  const labels = { q: "search", name: "name", status: "status", class: "class", rule: "rule" };
  const chips = FILTER_KEYS.filter((key) => state[key]).map((key) =>
    make("a", { className: "chip", href: addressOf(without([key])), title: "Remove this filter" },
      `${labels[key]}: ${state[key]} \u00D7`));
  byId("filters").hidden = !isFiltered();
  byId("filters").replaceChildren(...chips,
    faint(`${figure(listed.files.length)} of ${counted(report.files.length, "file")}`),
    link(without(FILTER_KEYS), "Clear filters"));
}

function nothingMatches(noun) {
  return make("p", { className: "empty" },
    isFiltered() ? [`No ${noun} matches the filters. `, link(without(FILTER_KEYS), "Clear filters")]
      : `There is no ${noun}.`);
}
