// Navigation. The address's fragment names the file shown, so links and Back work.
let listed = [];
let current;

function show(file) {
  current = file;
  main.replaceChildren(file ? fileView(file) : summaryView());
  main.scrollTop = 0;
  markInTree(file);
}

function followAddress() {
  const file = report.files.find((each) => linkTo(each) === location.hash);
  if (file !== current || !main.querySelector("div")) show(file);
}

function go(file) {
  location.hash = file ? linkTo(file) : "";
  show(file);
}

function applyFilters() {
  listed = drawTree(report.files.filter(filePasses));
  if (current && !listed.includes(current)) go(listed[0]);
  else show(current);
}

function filterBy(id, value) {
  byId(id).value = value;
  applyFilters();
  go(listed[0]);
  return false;
}

function stepFile(step) {
  const index = listed.indexOf(current) + step;
  const exists = index >= -1 && index < listed.length;
  if (exists) go(listed[index]);
  return exists;
}

// Past a file's last place comes the next file that has one.
function stepPlace(step) {
  for (let from = document.activeElement; ; from = null) {
    const stops = [...main.querySelectorAll(".stop")];
    if (step < 0) stops.reverse();
    const next = stops[stops.indexOf(from) + 1];
    if (next) {
      next.focus({ preventScroll: true });
      return next.scrollIntoView({ block: "center" });
    }
    if (!stepFile(step)) return;
  }
}

const KEYS = {
  j: () => stepFile(1),
  k: () => stepFile(-1),
  n: () => stepPlace(1),
  p: () => stepPlace(-1),
  m: () => byId("unfold").click(),
  s: () => go(undefined),
  t: () => byId("theme").click(),
  "/": () => byId("search").focus(),
};

function onKey(event) {
  const typing = event.target.matches("select, #search");
  if (typing && (event.key === "Escape" || event.key === "Enter")) main.focus();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
}

function start() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = document.documentElement.classList;
  dark.onchange = () => theme.toggle("dark", dark.matches);
  dark.onchange();
  byId("theme").onclick = () => theme.toggle("dark");
  document.title = byId("title").textContent = `cuport ${report.command}`;
  for (const status of STATUSES) byId("class").add(new Option(status));
  for (const rule of Object.keys(report.rules).sort()) byId("rule").add(new Option(rule));
  byId("search").oninput = byId("class").onchange = byId("rule").onchange = applyFilters;
  byId("unfold").onchange = () => show(current);
  byId("unfolding").hidden = !isScan;
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  listed = drawTree(report.files);
  followAddress();
}

start();
