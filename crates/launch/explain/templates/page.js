"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const search = document.getElementById("search");
const nodes = all(".node");
const edges = all(".edge");

// A row matches on its text and on the paths of the images that it concerns.
const rows = all(".row").map((row) => [row, `${row.textContent} ${row.dataset.images ?? ""}`.toLowerCase()]);

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text) => words.every((word) => text.includes(word));
  for (const [row, text] of rows) row.hidden = !matches(text);
  for (const node of nodes) node.classList.toggle("faded", !matches(node.dataset.path.toLowerCase()));
  const shown = rows.filter(([row]) => !row.hidden).length;
  document.getElementById("matches").textContent = words.length ? `${shown} of ${rows.length} rows match.` : "";
}
search.addEventListener("input", filter);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

// Shows every link to and from the node with this index, and no others.
function highlight(index) {
  const near = new Set([index]);
  for (const edge of edges) {
    const ends = [edge.dataset.from, edge.dataset.to].map(Number);
    if (edge.classList.toggle("near", ends.includes(index))) ends.forEach((end) => near.add(end));
  }
  nodes.forEach((node, other) => node.classList.toggle("near", near.has(other)));
}

function select(node) {
  search.value = search.value === node.dataset.path ? "" : node.dataset.path;
  filter();
}

nodes.forEach((node, index) => {
  for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => highlight(index));
  for (const type of ["mouseleave", "blur"]) node.addEventListener(type, () => highlight(-1));
  node.addEventListener("click", () => select(node));
  node.addEventListener("keydown", (event) => event.key === "Enter" && select(node));
});

for (const button of all("#costs th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const count = (row) => Number(row.cells[heading.cellIndex].dataset.count);
    const body = document.querySelector("#costs tbody");
    body.append(...[...body.rows].sort((a, b) => count(b) - count(a)));
    for (const other of all("#costs th")) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", "descending");
  });
}
