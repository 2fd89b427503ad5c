// Appended to a page by chromium.rs. Performs `actions` and leaves what it saw in the document.
// An action is `key NAME`, `click SELECTOR` or `address #HASH`.

const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => document.querySelector(selector)?.textContent;
const box = (element) => element.getBoundingClientRect();

/** The coordinates of a shape, read from the axis labels that it lines up with on the screen. */
function coordinates(element) {
  const label = (axis, size) => {
    const middle = (shape) => box(shape)[axis] + box(shape)[size] / 2;
    return all(`#axes .${axis}`).find((one) => Math.abs(middle(one) - middle(element)) < 10)?.textContent ?? "off";
  };
  return `${label("x", "width")},${label("y", "height")}`;
}

const named = (selector) => all(selector).map((use) => `${use.getAttribute("href").slice(1)} ${coordinates(use)}`);

function isWithin(inner, outer) {
  const [a, b] = [box(inner), box(outer)];
  return a.width > 0 && a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
}

function view() {
  const selected = document.querySelector(".row[aria-selected=true]");
  return {
    title: document.title,
    name: text("h1"),
    address: location.hash,
    line: Number(selected?.dataset.line),
    text: selected?.textContent,
    line_in_view: selected && isWithin(selected, document.querySelector("#listing")),
    level: text(".stage h2"),
    outcome: text("#outcome"),
    reason: text("#reason"),
    effect: text("#effect"),
    totals: all("#totals dd")
      .map((cell) => cell.textContent)
      .join(" "),
    levels: all("#levels button:not([hidden])").length,
    pieces: named("#pieces use"),
    spoken: document.querySelector("#board").getAttribute("aria-label"),
    path: all("#trail rect").map(coordinates),
    captured: named("#trail .captured"),
    crowned: all("#trail .burst").map(coordinates),
    arrows: all("#marks .arrow").map((arrow) => arrow.getAttribute("class")),
    marks_in_view: all("#marks > *").every((mark) => isWithin(mark, document.querySelector("#board"))),
    injected: all("img, b").length,
  };
}

const PERFORM = {
  key: (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
  click: (selector) => document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true })),
  address: (hash) => (location.hash = hash),
};

const seen = { errors: [], views: [] };
addEventListener("error", (event) => seen.errors.push(event.message));
try {
  seen.views.push(view());
  for (const action of actions) {
    const [verb, ...words] = action.split(" ");
    PERFORM[verb](words.join(" "));
    await new Promise((resolve) => setTimeout(resolve, 500));
    seen.views.push(view());
  }
} catch (error) {
  seen.errors.push(String(error));
}
const report = Object.assign(document.createElement("script"), { type: "application/json", id: "seen" });
report.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
document.body.append(report);
