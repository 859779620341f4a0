// Joins the parts of the page to the server, and to each other.

import { Chosen } from "./chosen.js";
import { Connection } from "./connection.js";
import { Diagram } from "./diagram.js";
import { byId, flash, setText, typedById } from "./dom.js";
import { Game } from "./game.js";
import { History } from "./history.js";
import { Inspector } from "./inspector.js";
import { listenToKeys } from "./keyboard.js";
import { Messages } from "./messages.js";
import { Parameters } from "./parameters.js";
import { Player } from "./player.js";
import { notify, showProblems, showTrouble } from "./problems.js";
import { Requests } from "./requests.js";
import { Search } from "./search.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";
import { Tuning } from "./tuning.js";
import { Variants } from "./variants.js";

/** @import { Give, Look, Machine } from "./api.js" */

/** @type {Machine | null} */
let shown = null;
let tree = new Tree();
/** @type {string | null} */
let chosenName = null;

/** @type {Connection} */
const connection = new Connection({
  /** @returns {Look} */
  look: () => ({ drafts: messages.drafts, history: history.place }),
  machine(machine) {
    const { outline } = machine;
    document.title = `${outline.name} · fsm view`;
    setText(byId("name"), outline.name);
    setText(byId("file"), machine.file);
    if (shown !== null && machine.notice) notify(machine.notice);
    shown = machine;
    tree = new Tree(outline);
    tuning.build(machine.tuning);
    diagram.build(machine, tree);
    inspector.build(tree, outline.stack_depth);
    for (const part of [variants, parameters, messages, requests, search, timeline, game]) part.build(outline);
    showChosen();
  },
  moment({ agent, timeline: run, game: news }) {
    if (shown !== null) showProblems(shown, run.skipped, seek);
    variants.show(agent.variant);
    timeline.show(run, agent.leaves, news === undefined);
    history.show(run);
    for (const part of [parameters, inspector, chosen, diagram]) part.show(agent);
    if (news) game.show(news, run, (index) => parameters.nodeOf(index));
    else player.show(run);
  },
  remark: (remark) => notify(remark),
  refused: (cause) => notify(cause, { isError: true }),
  trouble(trouble) {
    if (trouble !== null) player.pause();
    showTrouble(trouble);
  },
});

/** @param {number} step */
function seek(step) {
  player.pause();
  history.place = null;
  return connection.send({ seek: step }, "playhead");
}

function showChosen() {
  game.choose(chosenName);
  chosen.build(tree.find(chosenName), tree);
  diagram.markChosen(tree.find(chosenName));
}

/**
 * @param {number | null} state
 * @param {number} [rule]
 */
function choose(state, rule) {
  chosenName = state === null ? null : tree.states[state].name;
  showChosen();
  if (state === null) return;
  requests.choose(state);
  chosen.open(rule);
}

/** @param {number} state */
function visit(state) {
  typedById("inspect", HTMLInputElement).checked = true;
  choose(state);
  diagram.point([]);
  diagram.visit(state);
}

/** @type {Give} */
const give = (control, topic) => connection.send({ control }, topic);
/** @type {(state: string, isFolded: boolean) => Promise<boolean>} */
const fold = (state, is_folded) => connection.send({ fold: { state, is_folded } });
const lookAgain = () => void connection.lookAgain();
const pointer = { visit, point: (/** @type {number[]} */ rules) => diagram.point(rules) };

const player = new Player(connection);
const game = new Game(connection);
const tuning = new Tuning((order) => connection.send(order));
const variants = new Variants(give, tuning);
const parameters = new Parameters(give, tuning);
const messages = new Messages(give, lookAgain);
const requests = new Requests(give, (run) => connection.send({ run }));
const diagram = new Diagram({ choose, fold });
const inspector = new Inspector(tuning, pointer);
const chosen = new Chosen(tuning, pointer, fold);
const timeline = new Timeline(seek);
const history = new History(seek, lookAgain);
const search = new Search(({ kind, index }) => {
  if (kind === "state") return visit(index);
  const node = { parameter: parameters, setting: variants, message: messages }[kind].nodeOf(index);
  if (!node) return;
  flash(node);
  const control = node.querySelector("input, select, button") ?? node;
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  if (control instanceof HTMLInputElement) control.select();
});

byId("unchoose").onclick = () => choose(null);
listenToKeys();
connection.start();
