// The report's data, the filters, and the one way in which the page makes elements.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const isScan = report.command === "scan";
const main = document.querySelector("main");

// Worst first.
const STATUSES = Object.keys(report.summary.files_by_status).reverse();

// Strings become text nodes, so nothing from the sources is ever read as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(2)) if (child || child === 0) element.append(child);
  return element;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const dot = (status) => make("span", { className: `dot ${status}`, title: status });
const badge = (tone, text) => make("span", { className: `badge ${tone}` }, text);

// The manual's Markdown, as far as its first example. Links become their text.
function prose(markdown) {
  const pieces = markdown.split("```")[0].replace(/\[([^\]]+)\]\([\w./#-]+\)/g, "$1").split("`");
  return pieces.map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));
}

function example(markdown) {
  const code = markdown.match(/```\w*\n([^]*?)```/)?.[1];
  return code && make("details", {}, make("summary", {}, "Example"), make("pre", {}, code));
}

const filters = {
  get class() { return byId("class").value; },
  get rule() { return byId("rule").value; },
  get path() { return byId("search").value.toLowerCase(); },
};

const rowsOf = (file) => (file.parsedRows ??= JSON.parse(file.rows || "[]"));
const classOfFinding = (finding) => (finding.severity === "error" ? "blocked" : "review");

function findingPasses(finding) {
  return (!filters.rule || finding.rule === filters.rule) &&
    (!filters.class || !isScan || classOfFinding(finding) === filters.class);
}

function filePasses(file) {
  if (!file.path.toLowerCase().includes(filters.path)) return false;
  if (filters.rule && !file.findings.some(findingPasses)) return false;
  if (!filters.class || file.status === filters.class) return true;
  return isScan &&
    (file.findings.some(findingPasses) || rowsOf(file).some((row) => row[0] === filters.class));
}
