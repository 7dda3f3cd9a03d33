// Appended to a report's page by page.sh. It uses the page as a reader would, and writes down what is visible.
{
  let errors = 0;
  window.addEventListener("error", () => errors++);
  const seen = [];
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const texts = (selector) => visible(selector).map((element) => element.textContent).join(" ");
  const type = (text) => {
    const box = document.querySelector("input[type=search]");
    box.value = text;
    box.dispatchEvent(new Event("input"));
  };

  seen.push(`hostile name is text: ${texts(".step code").includes("<\/script><img src=x onerror=alert(1)>")}`);

  const boxes = visible(".node rect").map((rect) => rect.getBoundingClientRect());
  const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const overlap = boxes.some((a) => boxes.some((b) => meet(a, b)));
  const inside = visible(".node text").every((text, index) => text.getBoundingClientRect().right <= boxes[index].right);
  seen.push(`${boxes.length} nodes, ${overlap ? "some" : "none"} overlapping, labels ${inside ? "inside" : "outside"}`);

  const cart = visible(".node").find((node) => node.dataset.path.endsWith("/Cart"));
  seen.push(`links shown: ${visible(".edge").length}`);
  cart.dispatchEvent(new Event("mouseenter"));
  seen.push(`links highlighted on pointing at Cart: ${visible(".edge.near").length}`);

  seen.push(`all steps: ${texts(".number")}`);
  type("tax LOAD");
  seen.push(`steps for "tax LOAD": ${texts(".number")}`);
  type("currency");
  seen.push(`findings for "currency": ${texts("article code")}`);
  cart.dispatchEvent(new Event("click"));
  seen.push(`steps on clicking Cart: ${texts(".number")}`);
  cart.dispatchEvent(new Event("click"));
  seen.push(`steps on clicking it again: ${texts(".number")}`);

  visible("th button").find((button) => button.textContent === "classes").click();
  seen.push(`most classes: ${texts("#costs tbody tr:first-child code")}`);
  seen.push(`scrolls sideways: ${document.documentElement.scrollWidth > window.innerWidth}`);

  const requests = performance.getEntriesByType("resource").length;
  seen.unshift(`${errors} errors, ${document.querySelectorAll("img").length} injected elements, ${requests} requests`);
  document.documentElement.textContent = `\n${seen.map((line) => `seen: ${line}\n`).join("")}`;
}
