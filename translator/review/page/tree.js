// The file tree. The report's files come riskiest first, so a folder ranks by its riskiest file.
// A folder's entries are made when it is first opened.
const MOST_FILES_UNFOLDED = 40;

function foldersOf(files) {
  const root = new Map();
  for (const file of files) {
    const names = file.path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      if (!folder.has(`${name}/`)) folder.set(`${name}/`, new Map());
      folder = folder.get(`${name}/`);
    }
    // Two paths that are not UTF-8 may read alike.
    const name = names[names.length - 1];
    folder.set(folder.has(name) ? file.uri : name, file);
  }
  return root;
}

const filesIn = (node) => (node instanceof Map ? [...node.values()].flatMap(filesIn) : [node]);

function counts(files) {
  return [["error", "errors"], ["warning", "warnings"]].map(([tone, key]) => {
    const count = files.reduce((sum, file) => sum + file[key], 0);
    return count ? Object.assign(badge(tone, count), { title: counted(count, tone) }) : null;
  });
}

function fileEntry(name, file) {
  return make("a", { className: "entry", href: addressOf(keeping({ file: file.uri })), title: file.path, file },
    dot(file.status), make("span", { className: "name" }, name), counts([file]));
}

function folderEntry(name, folder, unfolded) {
  const [[firstName, first]] = folder;
  if (folder.size === 1 && first instanceof Map) return folderEntry(name + firstName, first, unfolded);
  const files = filesIn(folder);
  const details = make("details", { files },
    make("summary", { className: `entry ${files[0].status}`, title: name },
      make("span", { className: "name" }, name), counts(files)));
  details.fill = () => details.children.length > 1 || details.append(entries(folder, unfolded));
  details.ontoggle = details.fill;
  if (unfolded) openFolder(details);
  return details;
}

function openFolder(details) {
  details.fill();
  details.open = true;
}

function entries(folder, unfolded) {
  const holder = make("div", {}, [...folder].map(([name, node]) =>
    node instanceof Map ? folderEntry(name, node, unfolded) : fileEntry(name, node)));
  if (folder.size === 1 && holder.firstChild.files) openFolder(holder.firstChild);
  return holder;
}

// Returns the files in the order shown.
function drawTree(files) {
  const root = foldersOf(files);
  byId("tree").replaceChildren(entries(root, files.length <= MOST_FILES_UNFOLDED));
  return filesIn(root);
}

function entryOf(file, holder) {
  const entry = [...holder.children].find((child) => child.file === file || child.files?.includes(file));
  if (!entry?.files) return entry;
  openFolder(entry);
  return entryOf(file, entry.lastChild);
}

function markInTree(file) {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = file ? entryOf(file, byId("tree").firstChild)
    : [...byId("views").children].find((each) => each.view === (state.view || ""));
  entry?.setAttribute("aria-current", "page");
  entry?.scrollIntoView({ block: "nearest" });
}
