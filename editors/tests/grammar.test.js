// Runs the extension's grammar on the tokenizer of VS Code.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const source = readFileSync(new URL("../vscode/fsm.tmLanguage.json", import.meta.url), "utf8");
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => JSON.parse(source) });
const grammar = (await registry.loadGrammar("source.fsm")) ?? assert.fail("the grammar does not load");

/** All of the text that has this scope. @param {string} scope @param {string} text */
function coloured(scope, text) {
  let stack = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.filter(({ scopes }) => scopes.some((one) => one.startsWith(scope))).map((token) => line.slice(token.startIndex, token.endIndex));
  }).join("");
}

test("a comment ends with its line or its own bracket", () => {
  assert.equal(coloured("comment", 'a = "--" -- b\nc --[=[ ]]\nd ]=] e'), "-- b--[=[ ]]d ]=]");
});

test("a string goes on past an escape", () => {
  assert.equal(coloured("string", 'a = "b\\"\\\nc\\z\n\n  d", e = [[f\n"]], g'), '"b\\"\\c\\z  d"[[f"]]');
});

test("a string that is not closed spoils only its line", () => {
  assert.equal(coloured("string", 'to = "Cha\nnext = 1'), '"Cha');
});

test("numbers and keys are told from other names", () => {
  const text = "local b2 = 0xFF return { a1 = b2 .. 1.5e-3, c = .5 }";
  assert.equal(coloured("constant.numeric", text), "0xFF1.5e-3.5");
  assert.equal(coloured("variable.other.property", text), "a1c");
});
