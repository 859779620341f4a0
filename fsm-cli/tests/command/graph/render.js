// Leaves a <pre> for each diagram, with the text of its picture and the number of arrows that can
// be seen, or with the error as its title.

/**
 * What the page's other scripts define.
 * @typedef {object} Loaded
 * @property {string[]} diagrams
 * @property {{ initialize(options: object): void, render(id: string, text: string): Promise<{ svg: string }> }} mermaid
 */

// A line with an arrowhead: an attribute in Mermaid 11, and a sibling element in Mermaid 13.
const ARROW_SELECTOR = ".transition[marker-end]:not(.note-edge), .transition:not(.note-edge) > path:not(.marker):has(~ .marker)";

/** @param {Loaded} loaded */
async function renderAll({ diagrams, mermaid }) {
  mermaid.initialize({ startOnLoad: false });
  const results = [];
  for (const [index, diagram] of diagrams.entries()) {
    const result = document.createElement("pre");
    try {
      document.body.innerHTML = (await mermaid.render(`diagram${index}`, diagram)).svg;
      document.body.querySelectorAll("style").forEach((style) => style.remove());
      const arrows = [...document.querySelectorAll("path")].filter((path) => path.matches(ARROW_SELECTOR) && path.getTotalLength() > 3);
      result.dataset.arrows = String(arrows.length);
      result.textContent = document.body.textContent.replace(/\s/g, " ");
    } catch (error) {
      result.title = String(error).replace(/[<\s]/g, " ");
    }
    results.push(result);
  }
  document.documentElement.replaceChildren(...results);
}

renderAll(/** @type {Loaded & typeof globalThis} */ (globalThis));
