// Draws what the state says, and turns keys and clicks into new states.
const VIEWS = new Map([["findings", findingsView], ["edits", editsView], ["names", namesView],
  ["uses", usesView], ["files", filesView], ["search", searchView]]);

// How far each list was scrolled, by its address, for Back.
const scrolls = new Map();
const rememberScroll = () => scrolls.set(addressOf(state), main.scrollTop);

function viewOfState() {
  if (currentFile()) return fileView(currentFile());
  if (state.file) return make("p", { className: "empty" }, "This report has no such file. ", link({}, "Summary"));
  return (VIEWS.get(state.view) || summaryView)();
}

function drawViewLinks() {
  const entry = (view, label, count) => make("a", { className: "entry", href: addressOf(keeping({ view })), view },
    make("span", { className: "name" }, label), count === undefined ? "" : faint(figure(count)));
  byId("views").replaceChildren(entry("", "Summary"), entry("findings", "Findings", listed.findings.length),
    ...(isScan ? [entry("edits", "Edits to read", listedNotes().length), entry("names", "CUDA names", listed.names.length)] : []),
    entry("files", "Files", listed.files.length));
}

// Draws the file again, with the row at `index`, or else one that is in view, where it was.
function redraw(index) {
  const at = (rows) => rows.findLast((row) => row.index <= index && !row.matches(".why, .finding"));
  const visible = drawnRows().filter(isInView);
  index ??= (visible.find((row) => row.matches(".chosen")) || visible.find((row) => row.matches(".code")) || visible[0])?.index;
  const before = at(drawnRows())?.getBoundingClientRect().top;
  main.replaceChildren(viewOfState());
  if (before !== undefined) main.scrollTop += at(drawnRows()).getBoundingClientRect().top - before;
}

// The reader goes on from what was unfolded.
function unfold(file, index) {
  redraw(index);
  const chosen = markChosen();
  const row = drawnRows().find((each) => each.index === index && each.place);
  if (row && !(chosen && isInView(chosen))) go(keeping(row.place), { replace: true, stay: true });
  main.focus({ preventScroll: true });
}

function markChosen() {
  const index = Math.floor(rank(currentFile(), state));
  const rows = drawnRows().filter((row) => row.index === index && row.place);
  const chosen = rows.find((row) => row.place.finding === state.finding) || rows[0];
  main.querySelector(".chosen")?.classList.remove("chosen");
  chosen?.classList.add("chosen");
  return chosen;
}

function showChosenRow(file, stay) {
  const index = Math.floor(rank(file, state));
  if (!markChosen() && index >= 0 && !stay) {
    openRows(file, index - CONTEXT_ROWS, index + CONTEXT_ROWS + 1);
    redraw();
  }
  const chosen = markChosen();
  if (!stay) chosen?.scrollIntoView({ block: "center" });
  return chosen;
}

function show(next, how = {}) {
  const differs = (keys) => how.isFirst || keys.some((key) => next[key] !== state[key]);
  const [isRefiltered, isElsewhere, hasNewOptions] = [FILTER_KEYS, ["view", "file"], OPTION_KEYS].map(differs);
  state = next;
  const file = currentFile();
  if (isRefiltered || hasNewOptions) {
    applyFilters();
    drawViewLinks();
  }
  if (isElsewhere || (!file && isRefiltered)) {
    main.replaceChildren(viewOfState());
    main.scrollTop = how.isReturn ? scrolls.get(addressOf(state)) || 0 : 0;
  } else if (file && (isRefiltered || hasNewOptions)) {
    redraw();
  }
  const chosen = file && showChosenRow(file, how.stay);
  // The arrow keys scroll what has the focus.
  if (!how.keepsFocus) (chosen || main).focus({ preventScroll: true });
  for (const key of ["status", "class", "rule"]) byId(key).value = state[key] || "";
  if (byId("search").value !== (state.q || "")) byId("search").value = state.q || "";
  document.title = [file?.path, report.title, `cuport ${report.command}`].filter(Boolean).join(" \u00B7 ");
  drawFilterBar();
  drawStepper();
  markInTree(file);
}

const toggle = (key) => go({ ...state, [key]: state[key] ? "" : "1" }, { replace: true, stay: true });

// A file that the new filter drops, like the summary, gives way to a list of what it keeps.
function filterBy(key, value) {
  const view = key === "rule" && value ? "findings" : "files";
  go({ ...state, [key]: value, view: state.file || state.view ? state.view : view }, { keepsFocus: true, stay: true });
  if (state.file && !listed.files.includes(currentFile())) go(keeping({ view }), { replace: true, keepsFocus: true });
}

function search(q) {
  const view = ["findings", "edits", "names", "files"].includes(state.view) ? state.view : "search";
  go(keeping({ view, q, name: "" }), { replace: view === state.view, keepsFocus: true });
}

// A whole name, or all that is needed of one, leads to its uses.
function finishSearch() {
  const isOnly = state.q && listed.names.length === 1 && !listed.files.some((file) => isSought(file.path));
  const name = listed.names.find((each) => each.name === state.q?.trim()) || (isOnly && listed.names[0]);
  if (name) go(keeping({ view: "uses", name: name.name, q: "" }));
  main.focus();
}

// Storage may be closed to a page that is a file.
function storedTheme(theme) {
  try {
    return theme ? localStorage.setItem("cuport-theme", theme) : localStorage.getItem("cuport-theme");
  } catch {
    return null;
  }
}

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const classes = document.documentElement.classList;
  system.onchange = () => classes.toggle("dark", storedTheme() ? storedTheme() === "dark" : system.matches);
  system.onchange();
  byId("theme").onclick = () => storedTheme(classes.toggle("dark") ? "dark" : "light");
}

const KEYS = {
  f: () => stepFinding(1),
  b: () => stepFinding(-1),
  n: () => stepPlace(1),
  p: () => stepPlace(-1),
  j: () => stepFile(1),
  k: () => stepFile(-1),
  m: () => toggle("mechanical"),
  w: () => toggle("whole"),
  l: () => go(keeping({ view: "findings" })),
  s: () => go(keeping({})),
  c: () => go(without(FILTER_KEYS), { stay: true }),
  t: () => byId("theme").click(),
  "/": () => byId("search").select(),
};

function onKey(event) {
  const typing = event.target.matches("select, #search");
  if (event.key === "Enter" && event.target.id === "search") finishSearch();
  else if (typing && (event.key === "Escape" || event.key === "Enter")) main.focus();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
}

function onClick(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.target.closest("button, summary")) return;
  const anchor = event.target.closest("a[href^='#']");
  const place = event.target.closest("tr")?.place;
  if (anchor) event.preventDefault();
  if (place) go(keeping(place), { replace: true, stay: true, keepsFocus: !anchor });
  else if (anchor) go(stateOf(anchor.getAttribute("href")));
}

function start() {
  startTheme();
  byId("title").textContent = byId("title").title = report.title;
  byId("command").textContent = `cuport ${report.command}`;
  const choices = { status: STATUSES, class: Object.keys(CLASS_MEANINGS).reverse(), rule: Object.keys(report.rules).sort() };
  for (const [key, values] of Object.entries(choices)) {
    for (const value of values) byId(key).add(new Option(value));
    byId(key).onchange = () => filterBy(key, byId(key).value);
  }
  byId("class").hidden = !isScan;
  byId("search").oninput = () => search(byId("search").value);
  byId("previous").onclick = KEYS.b;
  byId("next").onclick = KEYS.f;
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("popstate", () => {
    rememberScroll();
    show(stateOf(location.hash), { isReturn: true });
  });
  history.scrollRestoration = "manual";
  show(stateOf(location.hash), { isFirst: true });
}

start();
