// What the interpreter recorded. These files are joined into one module, in the order given in mod.rs.

const byId = (id) => document.getElementById(id);
const about = JSON.parse(byId("about").textContent);
const rows = JSON.parse(byId("rows").textContent);
const PIECES = { rp: "red-pawn", rk: "red-king", bp: "black-pawn", bk: "black-king" };

// A row holds only what changed. This gives each its loaded levels and its level in view, and each level its past.
const pasts = new Map();
rows.forEach((row, index) => {
  const previous = rows[index - 1];
  row.loaded ??= previous.loaded;
  row.focus = about.only_level ?? row.level ?? (row.loads ? 1 : (previous?.focus ?? 1));
  row.kind = row.reason ? "invalid" : row.path ? "valid" : row.effect ? "command" : row.skipped ? "skipped" : "idle";
  for (const [level, cells, status] of row.boards ?? []) {
    if (!pasts.has(level)) pasts.set(level, []);
    pasts.get(level).push({ index, cells, status });
  }
});

/** The board of a level after a row, if the level is loaded. */
function boardAt(index, level) {
  return level <= rows[index].loaded.levels ? pasts.get(level)?.findLast((board) => board.index <= index) : undefined;
}

/** The loaded levels that this page holds. */
function levelsAt(index) {
  const all = Array.from({ length: rows[index].loaded.levels }, (_, offset) => offset + 1);
  return all.filter((level) => pasts.has(level));
}

function piecesOf(board) {
  const cells = board.cells.match(/../g);
  return cells.flatMap((cell, at) => (cell in PIECES ? { name: PIECES[cell], point: about.squares[at] } : []));
}

const isProblem = (row) => row.kind === "invalid" || row.kind === "skipped";
const isMoveOn = (level) => (row) => row.path && row.level === level;

/** The nearest row after `start` (or before it, if `step` is -1) that passes a test. */
function seek(start, step, passes) {
  for (let index = start + step; index in rows; index += step) {
    if (passes(rows[index])) return index;
  }
  return undefined;
}

/** The row of a line, or the next one that the page holds. */
function rowOfLine(line) {
  return seek(-1, 1, (row) => row.line >= line) ?? rows.length - 1;
}
