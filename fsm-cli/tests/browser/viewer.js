// Starts `fsm view` on a scratch file, and opens its page in headless Chromium.
// FSM and CHROMIUM name the two programs; .ci/browser sets them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { Game } from "./game.js";

/** @param {string} variable */
const program = (variable) => process.env[variable] ?? assert.fail(`${variable} is not set`);
export const FSM = program("FSM");

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: program("CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** @param {string} name */
export const example = (name) => readFileSync(new URL(`../../../tests/cases/${name}`, import.meta.url), "utf8");

/**
 * The test fails if the page throws, or asks any other server for anything.
 * @param {import("node:test").TestContext} test
 * @param {string} machine
 * @param {{ script?: string, colorScheme?: "light" | "dark", parts?: Record<string, string>, cookies?: number, isAttached?: boolean }} options
 */
export async function view(test, machine, { script, colorScheme, parts = {}, cookies = 0, isAttached = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "fsm-view-"));
  const file = join(folder, "machine.fsm");
  /** @param {string} text */
  const save = (text, path = "machine.fsm") => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  save(machine);
  for (const [path, text] of Object.entries(parts)) save(text, path);
  const options = script ? ["--script", "-"] : [];
  const game = new Game(FSM, folder);
  if (isAttached) await game.start();
  const command = isAttached ? ["attach"] : ["view", file];
  const server = spawn(FSM, [...command, "--no-open", ...options], { env: game.env, stdio: ["pipe", "pipe", "ignore"] });
  server.stdin.end(script);
  const page = await browser.newPage({ colorScheme, viewport: { width: 1366, height: 768 } });
  /** @type {string[]} */
  const faults = [];
  test.after(async () => {
    await page.close();
    server.kill("SIGKILL");
    game.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const printed = once(createInterface(server.stdout), "line");
  const [address] = await Promise.race([printed, once(server, "exit")]);
  assert.match(String(address), /^http:/, "fsm view did not start");
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin === new URL(address).origin || faults.push(request.url()));
  const crumbs = Array.from({ length: cookies }, (_, at) => ({ name: `other${at}`, value: "x".repeat(4000), url: "http://127.0.0.1/" }));
  await page.context().addCookies(crumbs);
  await page.goto(address);
  await page.locator(".state.active").first().waitFor();

  /** Waits until exactly these states of the diagram have the class. */
  const marked = (/** @type {string} */ className) => (/** @type {string[]} */ ...names) =>
    page.waitForFunction(
      ([selector, wanted]) => [...document.querySelectorAll(selector)].map((node) => node.textContent).join() === wanted,
      [`.state.${className} .name`, names.join()],
    );
  /** @type {(selector: string, hasText: string) => Promise<void>} */
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  /** @param {string} name */
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const download = async () => {
    const [saved] = await Promise.all([page.waitForEvent("download"), press("Download script")]);
    return readFileSync(await saved.path(), "utf8");
  };
  /** @param {string} name */
  const box = (name) => page.getByRole("textbox", { name, exact: true });
  /** @type {(name: string, text: string) => Promise<void>} */
  const enter = async (name, text) => {
    await box(name).fill(text);
    await box(name).press("Enter");
  };
  /** @type {(name: string, text: string) => Promise<unknown>} */
  const holds = async (name, text) =>
    page.waitForFunction(({ node, wanted }) => node instanceof HTMLInputElement && node.value === wanted, {
      node: await box(name).elementHandle(),
      wanted: text,
    });
  /** @param {string} name */
  const find = async (name) => {
    await page.getByRole("combobox", { name: "Search" }).fill(name);
    await page.keyboard.press("Enter");
  };
  const actions = { download, box, enter, holds, find };
  return { ...actions, game, page, address: String(address), file, server, save, lit: marked("active"), paused: marked("paused"), shows, press };
}
