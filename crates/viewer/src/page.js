
// Moves through the paths of the page. The address ends in `#PUZZLE.STEP`, so that a step can be linked to.

const byId = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll("section")];
const data = (node, key) => (key in node.dataset ? JSON.parse(node.dataset[key]) : undefined);
const clamp = (number, count) => Math.max(0, Math.min(number, count - 1));
let [section, items, current] = [undefined, [], 0];

// What there is to draw of a step: the state before it, and its scene.
function view(at) {
  const [board, item] = [data(section, "board"), items[at]];
  if (!board) return { text: data(item, "grid"), description: item.textContent };
  const state = { values: [...board.givens], candidates: new Set(board.candidates) };
  for (const { gone, marks } of items.slice(0, at).map((earlier) => data(earlier, "scene"))) {
    gone.forEach((spot) => state.candidates.delete(spot));
    state.values.push(...marks.flatMap(([kind, spots]) => (kind === "placed" ? spots : [])));
  }
  return { board, state, scene: data(item, "scene") ?? {}, description: item.textContent };
}

const isSingle = (at) => items[at].classList.contains("single");
const numbered = (at) => (at + 1 < items.length ? `${at + 1}. ` : "") + items[at].textContent;

function show(at) {
  items[current]?.removeAttribute("aria-current");
  current = clamp(at, items.length);
  const [item, steps] = [items[current], items.length - 1];
  item.setAttribute("aria-current", "step");
  item.parentNode.scrollTop += item.getBoundingClientRect().top - item.parentNode.getBoundingClientRect().top - 120;
  byId("picture").replaceChildren(drawing(view(current)));
  byId("text").textContent = item.textContent;
  byId("position").textContent = current < steps ? `Step ${current + 1} of ${steps}` : "End";
  for (const id of ["first", "previous-pattern", "previous"]) byId(id).disabled = current === 0;
  for (const id of ["last", "next-pattern", "next"]) byId(id).disabled = current === steps;
  history.replaceState(null, "", `#${sections.indexOf(section) + 1}.${current + 1}`);
}

function openPath(number, at) {
  items[current]?.removeAttribute("aria-current");
  section?.classList.remove("shown");
  section = sections[clamp(number, sections.length)];
  section.classList.add("shown");
  items = [...section.querySelectorAll("li")];
  byId("puzzles").selectedIndex = sections.indexOf(section);
  document.title = section.querySelector("h2").textContent;
  show(at);
}

function openAddress() {
  const [, number = 1, step = 1] = location.hash.match(/^#(\d+)\.(\d+)$/) ?? [];
  openPath(number - 1, step - 1);
}

function skipSingles(direction) {
  let at = clamp(current + direction, items.length);
  while (at > 0 && isSingle(at)) at += direction;
  show(at);
}

function save() {
  const svg = new XMLSerializer().serializeToString(drawing(view(current), numbered(current)));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = `puzzle-${sections.indexOf(section) + 1}-step-${current + 1}.svg`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// On paper, each step that is no single has a figure, and the singles before it are listed above that.
function layOutSheets() {
  const tagged = (name, className, ...children) => {
    const node = Object.assign(document.createElement(name), { className });
    node.append(...children);
    return node;
  };
  const sheets = [...section.querySelectorAll("h2, p")].map((heading) => heading.cloneNode(true));
  let singles = [];
  items.forEach((item, at) => {
    if (isSingle(at)) {
      singles.push(item.textContent.replace(/.*==> /, ""));
      return;
    }
    const before = singles.length ? `After the singles ${singles.join(", ")}:\n` : "";
    sheets.push(tagged("figure", "", drawing(view(at)), tagged("figcaption", "", tagged("i", "", before), numbered(at))));
    singles = [];
  });
  byId("sheets").replaceChildren(...sheets);
}

// Each button, with its key and what it does.
const ACTIONS = {
  first: ["Home", () => show(0)],
  "previous-pattern": ["ArrowUp", () => skipSingles(-1)],
  previous: ["ArrowLeft", () => show(current - 1)],
  next: ["ArrowRight", () => show(current + 1)],
  "next-pattern": ["ArrowDown", () => skipSingles(1)],
  last: ["End", () => show(Infinity)],
  save: ["s", save],
  print: [undefined, () => print()],
};

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = Object.values(ACTIONS).find(([own]) => own === key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("puzzles")) return;
  event.preventDefault();
  action[1]();
}

if (sections.length > 0) {
  document.documentElement.classList.add("live");
  byId("stage").hidden = false;
  for (const [id, [, action]] of Object.entries(ACTIONS)) byId(id).onclick = action;
  for (const each of sections) byId("puzzles").add(new Option(each.querySelector("h2").textContent));
  byId("puzzles").hidden = sections.length === 1;
  byId("puzzles").onchange = (event) => openPath(event.target.selectedIndex, 0);
  byId("paths").onclick = ({ target }) => items.includes(target) && show(items.indexOf(target));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", openAddress);
  addEventListener("beforeprint", layOutSheets);
  openAddress();
}
