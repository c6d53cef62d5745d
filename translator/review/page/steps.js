// Moving from where the reader is: to the next file, finding, or place to read.
const currentFile = () => filesByUri.get(state.file);
const findingAt = (file, place) => file?.findings.find((finding) => finding.id === place.finding);
const drawnRows = () => [...main.querySelectorAll(".diff tbody tr")];

// What the heading, which stays at the top, leaves to be seen.
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > main.querySelector(".heading").getBoundingClientRect().bottom && top < main.getBoundingClientRect().bottom;
}

// A place's order in its file: its row's index, and for a finding a fraction more.
function rank(file, place) {
  const finding = findingAt(file, place);
  if (!finding) return place.line ? rowIndex(file, place.line) : undefined;
  return Math.max(rowOfFinding(finding), 0) + (file.findings.indexOf(finding) + 1) / (file.findings.length + 1);
}

// Where none is chosen, just before the first row in view.
const currentRank = (file) => rank(file, state) ?? (drawnRows().find(isInView)?.index ?? 0) - 0.5;

// Past a file's last place comes the next file that has one.
function step(direction, placesIn, how) {
  const inOrder = (items) => (direction > 0 ? items : [...items].reverse());
  const from = currentFile();
  const files = inOrder(listed.files);
  const start = from && currentRank(from);
  const here = from && inOrder(placesIn(from)).find((place) => (rank(from, place) - start) * direction > 0);
  if (here) return go(keeping({ file: from.uri, ...here }), how);
  for (const file of files.slice(files.indexOf(from) + 1)) {
    const [first] = inOrder(placesIn(file));
    if (first) return go(keeping({ file: file.uri, ...first }));
  }
}

const stepPlace = (direction) => step(direction, placesOf, { replace: true });

function stepFinding(direction) {
  const index = listed.findings.indexOf(findingAt(currentFile(), state));
  if (index < 0) return step(direction, (file) => findingsOf(file).map((finding) => ({ finding: finding.id })));
  const next = listed.findings[index + direction];
  if (next) go(keeping({ file: next.file.uri, finding: next.id }));
}

function stepFile(direction) {
  const index = listed.files.indexOf(currentFile()) + direction;
  if (index >= -1 && index < listed.files.length) go(keeping({ file: listed.files[index]?.uri }));
}

function drawStepper() {
  const count = listed.findings.length;
  const index = listed.findings.indexOf(findingAt(currentFile(), state));
  byId("position").textContent = index < 0 ? counted(count, "finding") : `${figure(index + 1)} of ${figure(count)}`;
  byId("previous").disabled = !count || index === 0;
  byId("next").disabled = index === count - 1;
}
