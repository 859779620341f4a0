// A slider's range: the parameter's `range`, or else one that suits its default and the conditions.

/** @import { Outline, Preset } from "./api.js" */
/** @import { Tuning } from "./tuning.js" */

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:e[-+]?\d+)?`;
const OPERAND = String.raw`${NUMBER}|\w+`;
const OPERATOR = String.raw`\s*([<>]=?|[=~!]=)\s*`;
/** The least share of the slider that lies below the largest threshold. */
const LEAST_SHARE = 0.2;

/**
 * The numbers, `local`s and settings that the rules' wording compares a parameter with, each with
 * whether the comparison tells the values below it from the rest.
 * @param {string} name
 * @param {Outline} outline
 * @param {Preset} preset
 * @param {Tuning} tuning
 */
function thresholds(name, { transitions, reactions, settings }, preset, tuning) {
  const word = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const either = `${word}${OPERATOR}(${OPERAND})|(${OPERAND})${OPERATOR}${word}(?!\\w)`;
  const pattern = new RegExp(`(?<![\\w.])(?:${either})`, "g");
  const found = [...transitions, ...reactions].flatMap(({ index, reason, is_in_part }) =>
    [...reason.matchAll(pattern)].map(([, operator, right, left, mirrored]) => {
      const operand = right ?? left;
      const local = tuning.of(`rule ${index}`).find((knob) => knob.local === operand && !knob.label.endsWith("(part)"));
      // A part's settings are its own, and may share a name with the machine's.
      const setting = is_in_part ? undefined : preset.settings[settings.indexOf(operand)];
      const looksBelow = ["<", ">="].includes(operator) || [">", "<="].includes(mirrored);
      return { value: Number(local?.text ?? setting ?? operand), looksBelow };
    }),
  );
  return found.filter(({ value }) => Number.isFinite(value));
}

/**
 * The first of 1, 2, 5, 10, 20, ... that is at least `value`.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5].map((digit) => digit * power).find((each) => each >= value) ?? 10 * power;
}

/**
 * @param {number[]} range
 * @param {boolean} isInt
 * @param {number[]} marks
 */
function evenScale([low, high], isInt, marks) {
  const max = isInt ? Math.min(high - low, 100) : 100;
  const step = (high - low) / max || 1;
  /** @param {number} value */
  const position = (value) => Math.round((value - low) / step);
  /** @param {number} at */
  const value = (at) => {
    const exact = low + at * step;
    return Math.min(Math.max(isInt ? Math.round(exact) : Number(exact.toPrecision(6)), low), high);
  };
  return { min: 0, max, marks: marks.filter((mark) => low <= mark && mark <= high).map(position), position, value };
}

/**
 * Maps the slider's whole positions, `min` to `max`, onto a parameter's values and back.
 * @param {number} index The parameter's.
 * @param {Outline} outline
 * @param {Preset} preset
 * @param {Tuning} tuning
 */
export function scaleFor(index, outline, preset, tuning) {
  const parameter = outline.parameters[index];
  const compared = thresholds(parameter.name, outline, preset, tuning);
  const marks = [...new Set(compared.map(({ value }) => value))];
  const isInt = parameter.type === "int";
  if (parameter.range !== null) return evenScale(parameter.range.map(Number), isInt, marks);
  const initial = Number(preset.defaults[index]) || 0;
  const largest = Math.max(0, ...marks.map(Math.abs));
  const top = roundUp(Math.max(Math.abs(initial), largest * 1.5, isInt ? 5 : 0) || 10);
  const max = isInt ? Math.min(top, 100) : 100;
  // A distance that starts at 100 and matters near 1 needs a slider that is finer at its low end.
  const hasEveryValue = isInt && top === max;
  const isCramped = !hasEveryValue && largest > 0 && largest / top < LEAST_SHARE;
  const curve = isCramped ? Math.log(largest / top) / Math.log(LEAST_SHARE) : 1;
  /** @type {(share: number, power: number) => number} */
  const bend = (share, power) => Math.sign(share) * Math.abs(share) ** power;
  /** @param {number} value */
  const position = (value) => Math.round(bend(value / top, 1 / curve) * max);
  /** @param {number} at */
  const value = (at) => {
    const exact = bend(at / max, curve) * top;
    return isInt ? Math.round(exact) : Number(exact.toPrecision(3));
  };
  const isSigned = parameter.type !== "timer" && (initial < 0 || compared.some((each) => each.value < 0 || (each.value === 0 && each.looksBelow)));
  return { min: isSigned ? -max : 0, max, marks: marks.map(position), position, value };
}
