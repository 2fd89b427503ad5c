// Drawing a board and the move on it.

const SQUARE = 100;
const PIECE_RADIUS = 38;
/** The middle of the frame, on its near and its far side. Points off the board are drawn there. */
const FRAME = { near: 20, far: 880 };

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const centre = ([x, y]) => ({ x: x * SQUARE, y: (9 - y) * SQUARE });
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const intoFrame = ({ x, y }) => ({ x: clamp(x, FRAME.near, FRAME.far), y: clamp(y, FRAME.near, FRAME.far) });
const distance = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);
const isInside = (spot) => distance(spot, intoFrame(spot)) === 0;
const isOnSquares = ({ x, y }) => Math.min(x, y) > SQUARE / 2 && Math.max(x, y) < 8.5 * SQUARE;
const along = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
const toward = (from, to, length) => along(from, to, length / distance(from, to));

const stamp = (id, spot, className = "") => shape("use", { href: `#${id}`, ...spot, class: className });
const circle = ({ x, y }, r, className) => shape("circle", { cx: x, cy: y, r, class: className });
const tile = ({ x, y }, className) =>
  shape("rect", { x: x - SQUARE / 2, y: y - SQUARE / 2, width: SQUARE, height: SQUARE, class: className });

/** Where a path is drawn. A point off the board is pulled in toward its neighbour, so the arrow keeps its direction. */
function spotsOf(path) {
  const spots = path.map(centre);
  return spots.map((spot, at) => {
    const [neighbour, edge] = [spots[at - 1] ?? spots[at + 1], intoFrame(spot)];
    if (isInside(spot) || !isInside(neighbour)) return edge;
    const share = (axis) =>
      spot[axis] === edge[axis] ? 1 : (edge[axis] - neighbour[axis]) / (spot[axis] - neighbour[axis]);
    return along(neighbour, spot, Math.min(share("x"), share("y")));
  });
}

/** One hop. A long one bows, to leave what it passes over in view. */
function arrow(from, to, isRefused) {
  const length = distance(from, to);
  const bow = length > 1.9 * SQUARE ? 115 / length : 0;
  const middle = along(from, to, 0.5);
  const bend = intoFrame({ x: middle.x + (to.y - from.y) * bow, y: middle.y - (to.x - from.x) * bow });
  // An arrow stops short of the middle of a square, where a piece may stand.
  const setback = (spot) => (isOnSquares(spot) ? Math.min(PIECE_RADIUS * 0.8, length / 4) : 0);
  const tip = toward(to, bend, setback(to));
  const start = toward(from, bend, isRefused ? setback(from) : 0);
  const neck = toward(to, bend, setback(to) + 30);
  const d = `M${start.x} ${start.y}` + (bow ? `Q${bend.x} ${bend.y} ` : "L") + `${neck.x} ${neck.y}`;
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return shape(
    "g",
    { class: isRefused ? "arrow refused" : "arrow" },
    shape("path", { d, class: "casing" }),
    shape("path", { d: "M0 0l-34-19v38z", class: "head", transform: `translate(${tip.x} ${tip.y}) rotate(${angle})` }),
    shape("path", { d, class: "shaft" }),
  );
}

function arrows(spots, isRefused) {
  return spots.slice(1).flatMap((to, at) => (distance(spots[at], to) > 1 ? arrow(spots[at], to, isRefused) : []));
}

/** The rays around a piece that was just crowned. */
function burst({ x, y }) {
  const corners = Array.from({ length: 32 }, (_, at) => {
    const [angle, radius] = [(at * Math.PI) / 16, at % 2 ? 45 : 60];
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return shape("polygon", { points: corners.join(" "), class: "burst" });
}

/** What goes under the pieces for a valid move, and what goes over them. */
function playedShapes(row) {
  const spots = spotsOf(row.path);
  const under = [...spots.map((spot) => tile(spot, "visited")), circle(spots[0], PIECE_RADIUS - 4, "origin")];
  for (const [point, cell] of row.captured ?? []) {
    const spot = centre(point);
    under.push(
      stamp(PIECES[cell], spot, "captured"),
      stamp("cross", spot, "cross-casing"),
      stamp("cross", spot, "cross"),
    );
  }
  if (row.crowned) under.push(burst(spots.at(-1)));
  return { under, over: arrows(spots, false) };
}

/** `row.blame`, if there is one, has the hop at fault and the point that the reason is about. */
function refusedShapes(row) {
  const spots = spotsOf(row.path);
  const [hop, point] = row.blame ?? [];
  // Without a blame, the whole path is refused.
  const [first, last] = [hop ?? 0, hop === undefined ? spots.length - 1 : hop + 1];
  const end = spots[last];
  // The sign goes to a corner that the arrow does not come through, or beside its tip on the frame.
  const side = spots[last - 1].x > end.x ? -1 : 1;
  const sign = intoFrame({ x: end.x + side * 46, y: end.y - 46 });
  const onSquares = (points) => points.map(centre).filter(isOnSquares);
  return {
    under: onSquares(row.path.slice(first, last + 1)).map((spot) => tile(spot, "aimed")),
    over: [
      ...arrows(spots.slice(0, first + 1), false),
      ...arrows(spots.slice(last), true).map((later) => shape("g", { class: "unreached" }, later)),
      ...onSquares(point ? [point] : []).map((spot) => circle(spot, PIECE_RADIUS + 5, "blamed")),
      ...arrows(spots.slice(first, last + 1), true),
      stamp("alert", sign),
    ],
  };
}

/** A board for a small picture: plain dots, with a hole for a king. */
function sketch(board) {
  const dots = piecesOf(board).flatMap(({ name, point }) => [
    circle(centre(point), 46, name.startsWith("red") ? "red-dot" : "black-dot"),
    ...(name.endsWith("king") ? [circle(centre(point), 22, "king-dot")] : []),
  ]);
  return [stamp("squares", {}, "faded"), ...dots];
}

/** The board in words, for a screen reader. */
function describe(board) {
  const pieces = piecesOf(board);
  const groups = Object.values(PIECES).flatMap((kind) => {
    const points = pieces.filter(({ name }) => name === kind).map(({ point }) => `(${point})`);
    return points.length ? `${kind.replace("-", " ")}${points.length > 1 ? "s" : ""} on ${points.join(" ")}` : [];
  });
  return groups.join("; ") || "an empty board";
}

function buildBoard() {
  byId("squares").append(...about.squares.map((point) => tile(centre(point), "dark-square")));
  const label = (text, x, y, className) => shape("text", { x, y, class: className }, text);
  for (let n = 1; n <= 8; n++) {
    const { x, y } = centre([n, n]);
    byId("axes").append(label(n, x, FRAME.far, "x"), label(n, FRAME.near, y, "y"));
  }
  byId("axes").append(
    label("x", FRAME.far - 10, FRAME.far - 2, "axis-name"),
    label("y", FRAME.near, FRAME.near + 4, "axis-name"),
  );
}

/** Draws a board, with the move of `row` if one is given. Without a board, it says `absence`. */
function drawBoard(board, row, absence) {
  const { under = [], over = [] } = board && row?.path ? (row.reason ? refusedShapes(row) : playedShapes(row)) : {};
  byId("trail").replaceChildren(...under);
  byId("pieces").replaceChildren(
    ...(board ? piecesOf(board).map(({ name, point }) => stamp(name, centre(point))) : []),
  );
  byId("marks").replaceChildren(...over);
  byId("absence").textContent = board ? "" : absence;
  byId("board").classList.toggle("absent", !board);
  byId("board").setAttribute("aria-label", board ? describe(board) : absence);
}
