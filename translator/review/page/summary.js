// The first view: the size of the job, a chart by library and class, and the rules that fired.
// It counts the whole report, so its links drop any filter and lead to lists of the same length.
const MOST_NAMES = 15;

// Each bar is whole, since one library often has a thousand times the uses of the one that blocks.
function bar(uses) {
  const pieces = STATUSES.filter((status) => uses[status]).map((status) =>
    make("span", { className: status, title: `${uses[status]} ${status}`, style: `flex: ${uses[status]}` },
      figure(uses[status])));
  const label = pieces.map((piece) => piece.title).join(", ");
  return make("div", { className: "bar", role: "img", ariaLabel: label }, pieces);
}

function chart(headings, entries, labels) {
  const legend = make("div", { className: "legend" },
    STATUSES.map((status) => make("span", {}, dot(status), ` ${status}`)));
  return [legend, list([...headings, "Uses", "Share by class"], entries,
    (entry) => [...labels(entry), figure(total(entry.uses)), bar(entry.uses)])];
}

const nameChart = (names) => chart(["CUDA", "HIP"], names, (name) =>
  [link({ view: "uses", name: name.name }, make("code", {}, name.name)), make("code", {}, name.hip || "none")]);

function cards() {
  return make("div", { className: "cards" }, STATUSES.map((status) => {
    const count = report.summary.files_by_status[status];
    return make("a", { className: `card ${status}`, href: addressOf({ view: "files", status }) },
      make("b", {}, figure(count)), `${count === 1 ? "file" : "files"} ${status.replace("review", "to review")}`);
  }));
}

function findingsPhrase() {
  const { errors, warnings, in_baseline: known, errors_by_condition: switches = {} } = report.summary;
  const under = Object.entries(switches).sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${count === errors ? "all" : figure(count)} under \`${name}\``).join(", ");
  return [link({ view: "findings" }, counted(errors, "error"), withCode(under && ` (${under})`),
    ` and ${counted(warnings, "warning")}`), known ? `, besides ${known} in the baseline.` : "."];
}

function sentence() {
  const summary = report.summary;
  if (!isScan) return [`The port does not explain ${counted(summary.lines_to_read, "line")}: `, findingsPhrase()];
  const needs = report.rocm_libraries.join(", ");
  return [`CUDA is in ${figure(report.files.length)} of ${counted(summary.files, "file")}. `,
    `The port changes ${counted(summary.changed_lines, "line")}. It has `,
    link({ view: "edits" }, `${counted(summary.edits.adapted + summary.edits.review, "edit")} to read`), ", ", findingsPhrase(),
    needs && ` From ROCm it needs ${needs}.`];
}

function ownPortNotice() {
  return report.own_port && make("p", { className: "notice" }, "This tree has a HIP port of its own, which ",
    make("code", {}, report.own_port), " turns on. Only the CUDA that it does not cover is shown.");
}

function advice() {
  const route = (opening, chosen) => chosen &&
    make("p", {}, make("b", {}, `${opening}: `), `${chosen.reason}: `, make("code", {}, chosen.command));
  return [route("Recommended route", report.route), route("To build without cuport", report.route?.without_cuport),
    !report.compiled && make("p", {}, make("b", {}, "Nothing was compiled. "),
      make("code", {}, "cuport scan --mend"), " has the HIP compiler check the port.")];
}

function classMeanings() {
  return make("dl", { className: "meanings" }, Object.entries(CLASS_MEANINGS).map(([name, meaning]) =>
    make("div", {}, make("dt", {}, badge(name, name)), make("dd", {}, meaning))));
}

function ruleList() {
  const rules = Object.entries(report.rules);
  rules.sort(([, a], [, b]) => b.errors - a.errors || b.warnings - a.warnings);
  return rules.length > 0 && section("Findings by rule", list(["Rule", "Found", "What it means"], rules, ([name, rule]) => [
    link({ view: "findings", rule: name }, name),
    [rule.errors ? badge("error", counted(rule.errors, "error")) : "", " ",
      rule.warnings ? badge("warning", counted(rule.warnings, "warning")) : ""],
    faint(prose(rule.explanation.split("\n\n")[0])),
  ]));
}

function summaryView() {
  const used = (entries) => (entries || []).filter((entry) => total(entry.uses));
  const libraries = used(report.libraries);
  const names = used(report.names);
  return make("div", {}, ownPortNotice(), make("p", { className: "lead" }, sentence()), isScan && advice(), cards(),
    isScan && section("What the classes mean", classMeanings(), faint("A file's status is its worst edit or finding.")),
    report.failures.length > 0 &&
      section("Files that could not be read", list(["Cause"], report.failures, (failure) => [failure])),
    ruleList(),
    libraries.length > 0 && section("CUDA's names by library",
      chart(["Library", "ROCm"], libraries, (library) => [library.name, library.rocm || "none"])),
    names.length > 0 && section("The names that need most work", nameChart(names.slice(0, MOST_NAMES)),
      make("p", {}, link({ view: "names" }, `All ${counted(names.length, "name")}`))));
}
