// All that the page shows follows from `state`, which is the address's fragment. So a link, a
// reload and Back keep the place and the filters. docs/review.md lists the keys.
const PLACE_KEYS = ["view", "file", "line", "finding"];
const FILTER_KEYS = ["q", "name", "status", "class", "rule"];
const OPTION_KEYS = ["mechanical", "whole"];
const ALL_KEYS = [...PLACE_KEYS, ...FILTER_KEYS, ...OPTION_KEYS];

let state = {};

const pick = (from, keys) => Object.fromEntries(keys.filter((key) => from[key]).map((key) => [key, from[key]]));

// A file is named by its `uri`, which is encoded already.
function addressOf(place) {
  const encode = (key, value) => (key === "file" ? value : encodeURIComponent(value));
  return `#${Object.entries(pick(place, ALL_KEYS)).map(([key, value]) => `${key}=${encode(key, value)}`).join("&")}`;
}

function stateOf(address) {
  const fragment = address.replace(/^#/, "");
  // A bare path names a file too.
  const query = fragment && !fragment.includes("=") ? `file=${fragment}` : fragment;
  const read = pick(Object.fromEntries(new URLSearchParams(query)), ALL_KEYS);
  const uri = query.match(/(?:^|&)file=([^&]*)/)?.[1];
  if (read.file) read.file = filesByUri.has(uri) ? uri : report.files.find((file) => file.path === read.file)?.uri ?? uri;
  return read;
}

// The place, under today's filters and options.
const keeping = (place) => ({ ...pick(state, [...FILTER_KEYS, ...OPTION_KEYS]), ...place });

const link = (place, ...children) => make("a", { href: addressOf(place) }, ...children);

// `how` may have `replace`, for a step that Back should skip, and `stay`, to keep from scrolling.
function go(place, how = {}) {
  const address = addressOf(place);
  rememberScroll();
  try {
    history[how.replace || address === addressOf(state) ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // A sandboxed frame has no history.
  }
  show(pick(place, ALL_KEYS), how);
}
