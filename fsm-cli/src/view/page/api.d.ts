// What the page and `fsm view` say to each other. `routes.rs` leads to the other side.

export type Order =
  | { run: string }
  | { control: Control }
  | { seek: number }
  | { play: { until: number; dt: number } }
  | { fold: { state: string; is_folded: boolean } }
  | { tune: { id: unknown; value: string } }
  | "undo"
  | "reset"
  | GameOrder;

/** Those that only `fsm attach` takes. There `set` is an override, and the only control. */
export type GameOrder =
  | { choose: number }
  | { filter: string }
  | { break: { state: string; is_set: boolean } }
  | { release: string }
  | "follow"
  | "hold"
  | "step"
  | "go";

export interface Game {
  name: string;
  /** Why it cannot be reached. */
  trouble: string | null;
  roll: { agents: { id: number; label: string; states: string }[]; total: number; has_more: boolean };
  /** The id of the one that is shown, or null once it has left. */
  agent: number | null;
  agent_name: string;
  is_following: boolean;
  is_held: boolean;
  is_cut_short: boolean;
  broke_at: string | null;
  breaks: string[];
  /** `is_kept`: the value becomes the agent's own, since it is a timer or the file assigns it. */
  overrides: { parameter: number; value: string; is_kept: boolean }[];
}

/** Values go as they were typed, and the server reads them. */
export type Control =
  | { set: { parameter: string; value: string } }
  | { send: Draft }
  | { seed: string }
  | { variant: string | null }
  | { go_to: string }
  | { push: string }
  | "pop"
  | "clear";

/** Resolves to whether it was obeyed. One that is still waiting gives way to the next of its topic. */
export type Give = (control: Control, topic?: string) => Promise<boolean>;

export interface Draft {
  message: string;
  fields: string[];
}

export interface Look {
  drafts: Draft[];
  /** The number of the entry to send the log around, or null for the playhead's. */
  history: number | null;
}

export interface Machine {
  version: number;
  file: string;
  outline: Outline;
  diagram: string | null;
  diagram_error: string | null;
  diagnostics: Diagnostic[];
  notice: string;
  tuning: { knobs: Knob[]; obstacle: string | null; undo: string | null };
}

/** One use of a value that is written in a file. */
export interface Knob {
  id: unknown;
  /** `rule 3`, `state 0`, `setting 1`, or `setting 1 in 0` for a variant's. */
  owner: string;
  label: string;
  local: string | null;
  text: string;
  place: string;
  /** How many knobs write the same place. */
  uses: number;
}

export interface Outline {
  name: string;
  stack_depth: number;
  has_chance: boolean;
  states: State[];
  parameters: Parameter[];
  settings: string[];
  declared: Preset;
  variants: (Named & Preset)[];
  messages: Message[];
  transitions: Rule[];
  reactions: Rule[];
}

export interface Named {
  name: string;
}

export interface State extends Named {
  parent: number | null;
  /** Whether entering its parent enters it, as for a region. */
  is_initial: boolean;
  is_parallel: boolean;
  duration: string | null;
  /** Null unless it can be folded. */
  fold: "open" | "folded" | null;
}

/** A value for each setting and each parameter of the outline. */
export interface Preset {
  settings: string[];
  defaults: string[];
}

export interface Parameter extends Named {
  type: "float" | "int" | "bool" | "trigger" | "timer" | "enum" | "id";
  /** An enum's value goes by its place here, in `Preset` and in `Agent`. */
  values: string[];
  /** Only the file sets it. */
  is_internal: boolean;
  range: [string, string] | null;
}

export interface Message extends Named {
  fields: (Named & { type: "float" | "int" | "bool" | "id" })[];
}

/** What a transition and an entry of the log have in common. */
export interface Route {
  effect: string;
  from?: string | null;
  to?: string | null;
  /** Shown in place of the states. */
  text?: string | null;
}

export interface Rule {
  index: number;
  owner: number | null;
  target: number | null;
  is_any_state: boolean;
  effect: string;
  action: string | null;
  assignments: string[];
  reason: string;
  is_in_part: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  file: string;
  line: number;
  rendered: string;
}

export interface Moment {
  version: number;
  agent: Agent;
  timeline: Run;
  /** Only under `fsm attach`. */
  game?: Game;
  /** What the user should hear of the order that this answers. */
  remark?: string;
}

/** States, parameters, variants and transitions go by their places in the outline. */
export interface Agent {
  leaves: string[];
  stack: FrameState[][];
  variant: number | null;
  values: string[];
  seed: string;
  why: { transition: number; status: "blocked" | "listening" | "ready"; verdict: string }[];
  last: number[];
}

export interface FrameState {
  state: number;
  depth: number;
  seconds: number;
}

export interface Run {
  step: number;
  steps: number;
  seconds: number;
  previous: number;
  next: number;
  log: Entry[];
  /** Numbers of entries: the oldest that is kept, the first after the playhead, and one past the last. */
  entries: { first: number; upcoming: number; end: number };
  is_trimmed: boolean;
  track: Stretch[][];
  skipped: { step: number; count: number; diagnostics: Diagnostic[] }[];
}

export interface Entry extends Route {
  number: number;
  count: number;
  step: number;
  seconds: number;
  reason?: string | null;
}

export interface Stretch {
  step: number;
  /** Null where the track is trimmed, and empty while the lane has no region. */
  state: string | null;
}
