// A machine of a real game's size: 80 states in four regions, 300 transitions and 40 parameters.

const LAYERS = {
  Legs: "Idle Walk Jog Sprint Crouch Crawl Slide Jump Fall Land Roll Climb Hang Vault Swim Dive Ladder Stumble Skid",
  Arms: "Empty Draw Hold Aim Fire Recoil Reload Holster Throw Punch Block Parry Carry Shove Pull Wave Point Heal Loot",
  Face: "Calm Blink Smile Frown Shout Wince Gasp Talk Listen Glance Stare Squint Laugh Sneer Yawn Pant Grit Doze Gape",
  Mind: "Patrol Notice Search Chase Flank Cover Peek Engage Retreat Regroup Call Guard Wander Rest Follow Ambush Panic Yield",
};

const floats = (
  "speed velocityY slope stamina health distance noise light threat heat " +
  "spread charge weight fear anger pain focus cover morale hunger"
).split(" ");
const flags = "grounded wet armed aiming seen heard allies cornered talking tired dark indoors".split(" ");
const triggers = "jumped fired struck called startled used dodged spotted".split(" ");
const names = Object.values(LAYERS).map((layer) => layer.split(" "));

/** @param {number} count */
const condition = (count) => `${floats[count % floats.length]} > ${10 + (count % 70)} and ${flags[count % flags.length]}`;

let made = 0;
/** @type {(layer: string[], at: number) => string} */
function state(layer, at) {
  const targets = [at + 1, at + 2, at + layer.length - 1, ...(made > 0 && at % 3 !== 2 ? [at + 5] : [])];
  const rules = targets.map((to) => `{ to = "${layer[to % layer.length]}", conditions = "${condition((made += 1))}" }`);
  return `        ${layer[at]} = { transitions = { ${rules.join(", ")} } },`;
}

const anyState = Array.from({ length: 25 }, (_, at) => {
  const layer = names[at % names.length];
  return `    { to = "${layer[(3 + at) % layer.length]}", conditions = "${triggers[at % triggers.length]} and ${condition(at)}" },`;
});
const regions = Object.keys(LAYERS).map((name, index) => {
  const layer = names[index];
  return `    ${name} = { states = {\n${layer.map((_, at) => state(layer, at)).join("\n")}\n    } },`;
});
/** @type {(all: string[], type: string) => string} */
const declare = (all, type) => all.map((name) => `${name} = "${type}"`).join(", ");

export const layers = `return {
  parameters = { ${declare(floats, "float")}, ${declare(flags, "bool")}, ${declare(triggers, "trigger")} },
  messages = { hit = { damage = "float" } },
  anyState = {\n${anyState.join("\n")}\n  },
  states = { Alive = { parallel = true, states = {\n${regions.join("\n")}\n  } } },
}`;
