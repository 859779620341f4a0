// Keys that press the page's buttons.

import { byId } from "./dom.js";

/**
 * The button that each key presses.
 * @type {Record<string, string | undefined>}
 */
const SHORTCUTS = {
  " ": "play",
  s: "step",
  i: "inspect",
  "[": "previous",
  "]": "next",
  f: "fit",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "/": "search",
  escape: "unchoose",
};

/**
 * Those that differ under `fsm attach`.
 * @type {Record<string, string | undefined>}
 */
const GAME_SHORTCUTS = { " ": "hold", s: "step-game", l: "live" };

const TEXT_BOX = "input:not([type])";

/** @param {KeyboardEvent} event */
function buttonFor(event) {
  const key = event.key.toLowerCase();
  // AltGr, which some layouts need for brackets, reports both Ctrl and Alt.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return key === "z" && !event.shiftKey ? "undo" : undefined;
  if (document.body.classList.contains("attached")) return GAME_SHORTCUTS[key] ?? SHORTCUTS[key];
  // Reset loses the run, so a stray key must not press it.
  return key === "r" && event.shiftKey ? "reset" : SHORTCUTS[key];
}

export function listenToKeys() {
  // A control that was clicked keeps the focus, but only one reached by keys should get Space.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true), true);

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.key === "Tab" || event.key === "Enter") wasClicked = false;
    const [button, isSpace, { target }] = [buttonFor(event), event.key === " ", event];
    if (!button || !(target instanceof HTMLElement || target instanceof SVGElement)) return;
    const takesSpace = wasClicked ? TEXT_BOX : "button, [role=button], summary, select, input:not([type=range])";
    if (target.matches(isSpace ? takesSpace : `select, ${TEXT_BOX}`)) return;
    event.preventDefault();
    event.stopPropagation();
    // Some browsers click when the key comes up, whatever was done with it on the way down.
    if (isSpace && target.matches("button, summary, input[type=checkbox]")) target.blur();
    if (button === "search") byId(button).focus();
    else byId(button).click();
  };
  addEventListener("keydown", press, true);
}
