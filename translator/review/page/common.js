// The report's data, and the one way in which the page makes elements.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const isScan = report.command === "scan";
const main = document.querySelector("main");

// Worst first.
const STATUSES = Object.keys(report.summary.files_by_status).reverse();

const CLASS_MEANINGS = {
  mechanical: "A plain rename. It needs no reading, and is folded.",
  adapted: "The runtime or a rewrite keeps CUDA's meaning. The edit says why it was made.",
  review: "It behaves differently on AMD, or its line has a finding. A person should look.",
  blocked: "It cannot be ported, and is left as it is, with an error.",
};

// By its encoded path, which is unique even where the path is not UTF-8.
const filesByUri = new Map(report.files.map((file) => [file.uri, file]));

// A finding's address is its place and rule, so it lasts while the line stays where it is.
for (const file of report.files) {
  const copies = new Map();
  for (const finding of file.findings) {
    const id = `${finding.line}.${finding.column}.${finding.rule}`;
    copies.set(id, (copies.get(id) || 0) + 1);
    Object.assign(finding, { file, id: copies.get(id) > 1 ? `${id}.${copies.get(id)}` : id });
  }
}

// Strings become text nodes, so nothing from the sources is ever read as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const total = (uses) => Object.values(uses).reduce((sum, count) => sum + count, 0);
const faint = (...children) => make("span", { className: "faint" }, ...children);
const dot = (status) => make("span", { className: `dot ${status}`, title: status });
const badge = (tone, text) => make("span", { className: `badge ${tone}` }, text);

const withCode = (text) => text.split("`").map((piece, i) => (i % 2 ? make("code", {}, piece) : piece));

// The manual's Markdown, as far as its first example. Links become their text.
const prose = (markdown) => withCode(markdown.split("```")[0].replace(/\[([^\]]+)\]\([\w./#-]+\)/g, "$1"));

function example(markdown) {
  const code = markdown.match(/```\w*\n([^]*?)```/)?.[1];
  return code && make("pre", {}, code);
}

// The first rows at once, and the others on request.
function list(headings, entries, cellsOf, limit = 300) {
  const line = (tag, cells) => make("tr", {}, cells.map((cell) => make(tag, {}, cell)));
  const rows = (first, end) => entries.slice(first, end).map((entry, i) => line("td", cellsOf(entry, first + i)));
  const table = make("table", { className: "list" }, line("th", headings), rows(0, limit));
  const more = entries.length > limit && make("button", { className: "more" }, `Show all ${figure(entries.length)}`);
  if (more) more.onclick = () => {
    for (const row of rows(limit)) table.append(row);
    more.remove();
  };
  return [table, more];
}

const section = (title, ...content) => make("section", {}, make("h2", {}, title), ...content);
