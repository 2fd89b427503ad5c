// Moving through the script: keys, clicks and the address.

const PAGE_ROWS = 20;
/** Browsers ration changes of the address, and a held key would use them up. */
const ADDRESS_DELAY_MS = 150;

const view = { index: 0, level: 1 };
let addressTimer;

function show(index, level = rows[index].focus) {
  Object.assign(view, { index, level });
  const row = rows[index];
  showStage(index, level);
  showVerdict(row);
  showTotals(row);
  showLevels(index, level);
  selectRow(row);
  byId("back").setAttribute("aria-disabled", index === 0);
  byId("forward").setAttribute("aria-disabled", index === rows.length - 1);
}

function go(index, level) {
  if (index === undefined) return;
  show(clamp(index, 0, rows.length - 1), level);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#L${rows[view.index].line}`), ADDRESS_DELAY_MS);
}

function goToInvalid(step) {
  const isInvalid = (row) => row.kind === "invalid";
  go(seek(view.index, step, isInvalid) ?? seek(step > 0 ? -1 : rows.length, step, isInvalid));
}

function goAlongLevel(step) {
  go(
    seek(view.index, step, (row) => row.effect && (row.level ?? view.level) === view.level),
    view.level,
  );
}

function goToOtherLevel(step) {
  const levels = levelsAt(view.index);
  if (levels.length) show(view.index, levels.at((levels.indexOf(view.level) + step) % levels.length));
}

/** The row that the address names, or else the one to open at. */
function addressedRow() {
  const line = /^#L?(\d+)$/i.exec(location.hash)?.[1] ?? about.opening_line;
  return line ? rowOfLine(Number(line)) : (seek(-1, 1, (row) => row.loaded.levels > 0) ?? 0);
}

const KEYS = {
  arrowup: () => go(view.index - 1),
  arrowdown: () => go(view.index + 1),
  arrowleft: () => goAlongLevel(-1),
  arrowright: () => goAlongLevel(1),
  pageup: () => go(view.index - PAGE_ROWS),
  pagedown: () => go(view.index + PAGE_ROWS),
  home: () => go(0),
  end: () => go(rows.length - 1),
  p: () => goToInvalid(-1),
  n: () => goToInvalid(1),
  "[": () => goToOtherLevel(-1),
  "]": () => goToOtherLevel(1),
};

function listen() {
  addEventListener("keydown", (event) => {
    const act = KEYS[event.key.toLowerCase()];
    // Many keyboards need AltGr or Option for a bracket. Any other combination belongs to the browser.
    const isCombination =
      event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !"[]".includes(event.key));
    if (!act || isCombination) return;
    event.preventDefault();
    act();
  });
  addEventListener("hashchange", () => show(addressedRow()));
  listing.addEventListener("click", ({ target }) => {
    const line = target.closest(".row")?.dataset.line;
    if (line) go(rowOfLine(Number(line)));
  });
  byId("levels").addEventListener("click", ({ target }) => {
    const level = target.closest("button")?.value;
    if (level) show(view.index, Number(level));
  });
  byId("back").addEventListener("click", KEYS.arrowup);
  byId("forward").addEventListener("click", KEYS.arrowdown);
  byId("next-invalid").addEventListener("click", KEYS.n);
}

showHeader();
buildBoard();
if (rows.length) {
  buildListing();
  buildLevels();
  show(addressedRow());
  listen();
} else {
  // Only a filter can leave a page without lines.
  drawBoard(undefined, undefined, about.only_invalid ? "No move is invalid" : "No line to show");
  for (const part of document.querySelectorAll("main > :not(.stage), #verdict")) part.hidden = true;
  document.querySelector("main").style.grid = '"stage" minmax(0, 1fr) / 1fr';
}
