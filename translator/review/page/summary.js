// The first view: the size of the job, a chart by library and class, and the rules that fired.
const MOST_NAMES = 15;
const total = (uses) => Object.values(uses).reduce((sum, count) => sum + count, 0);

function list(title, headings, rows, between) {
  if (!rows.length) return null;
  const line = (tag, cells) => make("tr", {}, cells.map((cell) => make(tag, {}, cell)));
  return make("section", {}, make("h2", {}, title), between,
    make("table", { className: "list" }, line("th", headings), rows.map((row) => line("td", row))));
}

// Each bar is whole, since one library often has a thousand times the uses of the one that blocks.
function bar(uses) {
  const pieces = STATUSES.filter((status) => uses[status]).map((status) =>
    make("span", { className: status, title: `${uses[status]} ${status}`, style: `flex: ${uses[status]}` },
      uses[status].toLocaleString("en")));
  const label = pieces.map((piece) => piece.title).join(", ");
  return make("div", { className: "bar", role: "img", ariaLabel: label }, pieces);
}

function chart(title, headings, entries, labels) {
  const legend = make("div", { className: "legend" }, STATUSES.map((status) => [dot(status), status]));
  const rows = entries.filter((entry) => total(entry.uses))
    .map((entry) => [...labels(entry), total(entry.uses).toLocaleString("en"), bar(entry.uses)]);
  return list(title, [...headings, "Uses", "Share by class"], rows, legend);
}

function cards() {
  return make("div", { className: "cards" }, STATUSES.map((status) => {
    const count = report.summary.files_by_status[status];
    return make("button", { className: `card ${status}`, onclick: () => filterBy("class", status) },
      make("b", {}, count.toLocaleString("en")), `${count === 1 ? "file" : "files"} ${status.replace("review", "to review")}`);
  }));
}

function sentence() {
  const summary = report.summary;
  const findings = `${counted(summary.errors, "error")} and ${counted(summary.warnings, "warning")}` +
    (summary.in_baseline ? `, besides ${summary.in_baseline} in the baseline.` : ".");
  if (!isScan) return `The port does not explain ${counted(summary.lines_to_read, "line")}: ${findings}`;
  const needs = report.rocm_libraries.join(", ");
  return `CUDA is in ${report.files.length.toLocaleString("en")} of ${counted(summary.files, "file")}. ` +
    `The port changes ${counted(summary.changed_lines, "line")}, of which ` +
    `${summary.lines_to_read.toLocaleString("en")} are not mechanical, and has ${findings}` +
    (needs && ` From ROCm it needs ${needs}.`);
}

function ruleRows() {
  const rules = Object.entries(report.rules);
  rules.sort(([, a], [, b]) => b.errors - a.errors || b.warnings - a.warnings);
  return rules.map(([name, rule]) => [
    make("a", { href: "#", onclick: () => filterBy("rule", name) }, name),
    [rule.errors ? badge("error", counted(rule.errors, "error")) : "", " ",
      rule.warnings ? badge("warning", counted(rule.warnings, "warning")) : ""],
    make("span", { className: "faint" }, prose(rule.explanation)),
  ]);
}

function summaryView() {
  return make("div", {}, make("div", {}, sentence()), cards(),
    list("Files that could not be read", ["Cause"], report.failures.map((failure) => [failure])),
    isScan && chart("CUDA's names by library", ["Library", "ROCm"], report.libraries,
      (library) => [library.name, library.rocm || "none"]),
    list("Findings by rule", ["Rule", "Found", "What it means"], ruleRows()),
    isScan && chart("The names that need most work", ["CUDA", "HIP"], report.names.slice(0, MOST_NAMES),
      (name) => [make("code", {}, name.name), make("code", {}, name.hip || "none")]));
}
