// The script, as a list of lines. Its text only ever enters the page as text nodes.

const BLOCK_ROWS = 100;
const listing = byId("listing");

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function rowElement(row, previous) {
  const comment = row.text.search(/#|\/\//);
  const parts = comment < 0 ? [row.text] : [row.text.slice(0, comment), element("span", row.text.slice(comment))];
  const made = element("div", ...parts);
  made.id = `row-${row.line}`;
  made.className = `row ${row.kind}${row.line > (previous?.line ?? 0) + 1 ? " after-gap" : ""}`;
  made.setAttribute("role", "option");
  made.setAttribute("data-line", row.line);
  return made;
}

function buildListing() {
  listing.style.setProperty("--digits", String(rows.at(-1)?.line ?? 0).length);
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    const members = rows
      .slice(start, start + BLOCK_ROWS)
      .map((row, offset) => rowElement(row, rows[start + offset - 1]));
    const block = element("div", ...members);
    block.className = "block";
    block.setAttribute("role", "none");
    block.style.setProperty("--rows", members.length);
    listing.append(block);
  }
}

/** Scrolls a pane, and never the page, until it shows `item` with up to `margin` pixels around it. */
function reveal(pane, item, margin) {
  const [outer, inner] = [pane, item].map((box) => box.getBoundingClientRect());
  const shift = (start, end, size) => {
    const room = clamp((outer[size] - inner[size]) / 2, 0, margin);
    return Math.min(inner[start] - room - outer[start], Math.max(inner[end] + room - outer[end], 0));
  };
  pane.scrollBy(shift("left", "right", "width"), shift("top", "bottom", "height"));
}

function selectRow(row) {
  byId(listing.getAttribute("aria-activedescendant"))?.removeAttribute("aria-selected");
  const selected = byId(`row-${row.line}`);
  selected.setAttribute("aria-selected", true);
  listing.setAttribute("aria-activedescendant", selected.id);

  // Long lines wrap, so the blocks around the row must have their true height before it is measured.
  const block = selected.parentElement;
  const near = [block.previousElementSibling, block, block.nextElementSibling];
  for (const other of listing.children) other.classList.toggle("near", near.includes(other));
  // After a jump the row goes to the middle; after a step the list moves as little as it can.
  const [pane, { top }] = [listing, selected].map((box) => box.getBoundingClientRect());
  reveal(listing, selected, top < pane.top || top > pane.bottom ? Infinity : 90);
}
