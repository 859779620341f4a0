// Errors and warnings under the diagram, and passing notices over it.

import { byId, element, fill, setText, span } from "./dom.js";

/** @import { Diagnostic, Machine, Run } from "./api.js" */
/** @import { Trouble } from "./connection.js" */

const NOTICE_MILLISECONDS = 6000;
const MOST_UNFOLDED = 2;
/** @type {number | undefined} */
let noticeTimer;

/** @type {Record<Trouble, string>} */
const TROUBLES = {
  silent: "The fsm command is not answering, so the page stands still. It may be busy or suspended.",
  stopped: "The fsm command has stopped, and its run has ended with it.",
  replaced: "The fsm command was started again, and the run shown here is lost. Open the new address that it has printed.",
  locked: "This page needs its secret. Open the whole address that the fsm command has printed.",
};

/**
 * Shows a line over the diagram for a while. Empty text takes it away.
 * @param {string} text
 */
export function notify(text, { isError = false, isLasting = false } = {}) {
  clearTimeout(noticeTimer);
  setText(byId("notice"), text);
  byId("notice").classList.toggle("error", isError);
  if (text && !isLasting) noticeTimer = setTimeout(() => notify(""), NOTICE_MILLISECONDS);
}

/** @param {Trouble | null} trouble */
export function showTrouble(trouble) {
  notify(trouble === null ? "" : TROUBLES[trouble], { isError: trouble !== null, isLasting: true });
  document.body.classList.toggle("cut-off", trouble !== null);
}

/**
 * `skipped` are the lines of the run that failed.
 * @param {Machine} machine
 * @param {Run["skipped"]} skipped
 * @param {(step: number) => void} seek
 */
export function showProblems({ diagnostics, file }, skipped, seek) {
  const folder = file.replace(/[^\\/]*$/, "");
  fill(byId("problems"), [diagnostics, skipped], () => {
    const isBroken = diagnostics.some(({ severity }) => severity === "error");
    const banner = element("p", {}, "The machine has errors. Its last good version keeps running.");
    const lines = skipped.flatMap(({ step, count, diagnostics: causes }) => {
      const jump = () => element("button", { onclick: () => seek(step) }, `Go to step ${step}`);
      const label = count > 1 ? `skipped ${count.toLocaleString("en")} times` : "skipped";
      return causes.map((cause) => problem([{ ...cause, severity: "warning" }], label, folder, jump()));
    });
    const rows = byMessage(diagnostics).map((same) => problem(same, same[0].severity, folder));
    return [...(isBroken ? [banner, ...rows] : folded(rows, `${diagnostics.length} warnings`)), ...folded(lines, "Skipped lines")];
  });
}

/** @param {Diagnostic[]} diagnostics */
function byMessage(diagnostics) {
  /** @type {Map<string, Diagnostic[]>} */
  const groups = new Map();
  for (const each of diagnostics) groups.set(each.message, [...(groups.get(each.message) ?? []), each]);
  return [...groups.values()];
}

/**
 * Many rows go behind one, so that they leave room for the diagram.
 * @param {HTMLElement[]} rows
 * @param {string} title
 */
function folded(rows, title) {
  if (rows.length <= MOST_UNFOLDED) return rows;
  const summary = element("summary", {}, element("b", {}, title));
  return [element("details", { class: "warning group" }, summary, ...rows)];
}

/**
 * @param {Diagnostic[]} same They differ only in their places.
 * @param {string} label
 * @param {string} folder The machine's. Paths start from it, since parts in two folders may share a name.
 * @param {HTMLElement | null} action
 */
function problem(same, label, folder, action = null) {
  const [{ severity, message, rendered }] = same;
  const [first, ...others] = same.map(({ file, line }) => `${file.startsWith(folder) ? file.slice(folder.length) : file}:${line}`);
  const place = span("quiet", others.length > 0 ? `${same.length} places, from ${first}` : first);
  // The first line repeats the message.
  const excerpt = rendered.split("\n").slice(1).join("\n");
  return element(
    "details",
    { class: severity, open: severity === "error" ? "" : null },
    element("summary", {}, element("b", {}, label), ` ${message} `, place),
    element("pre", {}, excerpt),
    others.length > 0 ? element("p", { class: "quiet" }, `Also at ${[...new Set(others)].join(", ")}`) : null,
    action,
  );
}
