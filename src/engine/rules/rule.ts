import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import type { Certainty, Evidence } from "./evidence.ts";
import type { Examples } from "./examples.ts";
import type { VersionRange } from "./versions.ts";

export type Severity = "error" | "warning" | "info";

/** One problem that Wiretype can find. The record is next to the code that detects it. */
export interface Rule {
  /** `family/name`. It never changes, because users write it in baselines and settings. */
  id: string;
  /** What the author has to change. A single finding may name another cause. */
  cause: CauseId;
  /** The worst effect that the problem can have. */
  harm: Harm;
  /** The worst severity of its findings. Leave it out where `severityOf` gives the right one. */
  severity?: Severity;
  /** The problem in a few words, with no full stop. */
  title: string;
  /** The details, where the title is not enough. */
  summary?: string;
  /** What to do. Leave it out where the advice of the cause is right. */
  advice?: string;
  /** What a verified fix does not say. It is shown after one, which replaces `advice`. */
  fixNote?: string;
  evidence?: Evidence[];
  /** Leave it out where `certaintyOf` gives the right one. */
  certainty?: Certainty;
  /** The versions of its client in which it holds. Leave it out for a rule that holds in all of them. */
  versions?: VersionRange;
  /** Set by the loader where no modelled version has the rule. It must change no outcome, and is a note by default. */
  isPast?: true;
  /**
   * The error texts that users see, for `wiretype explain`. They match in any case and with any white space.
   * The named groups `keyword`, `type` and `value` say what the subschema must have.
   */
  errors?: readonly RegExp[];
  /** Error texts that zod, Ajv or V8 wrote. They do not show who sent them. */
  libraryErrors?: readonly RegExp[];
  /** Leave them out where those of the cause, in `CAUSE_EXAMPLES`, trigger the rule. */
  examples?: Examples;
}

/** A rule as the registry lists it, with every default filled in. */
export interface RuleEntry extends Rule {
  severity: Severity;
  advice: string;
  evidence: Evidence[];
  examples: Examples;
  /** The clients that have it. Empty for a rule that holds for every client. */
  clients: string[];
  /** `versions` in words, such as "Claude Code up to 2.1.245". Absent where it holds in every modelled version. */
  range?: string;
}

const MILD_HARMS: Partial<Record<Harm, Severity>> = {
  "answer-lost": "warning",
  "model-misled": "warning",
  "model-told-less": "info",
  none: "info",
};

/** A rule's severity. By default a rule that breaks something is an error, unless its evidence is weak or old. */
export function severityOf(
  rule: Pick<Rule, "harm" | "severity" | "evidence" | "certainty" | "isPast">,
): Severity {
  const { harm, severity, evidence, certainty, isPast } = rule;
  if (isPast) return severity ?? "info";
  const isWeak =
    certainty === "unknown" || (evidence?.length === 1 && evidence[0]?.grade === "user-reported");
  return severity ?? MILD_HARMS[harm] ?? (isWeak ? "warning" : "error");
}

/** A behaviour is observed only if it was recorded. A report, even a confirmed one, is about other versions. */
export function certaintyOf({ certainty, evidence = [] }: Rule): Certainty {
  return certainty ?? (evidence.some(({ grade }) => grade === "recorded") ? "observed" : "inferred");
}

/** The rules of the modules that are loaded, by id. A client's rules are listed by its stages instead. */
export const DEFINED_RULES = new Map<string, Rule>();

export function definedRule(id: string): Rule {
  const rule = DEFINED_RULES.get(id);
  if (!rule) throw new TypeError(`There is no rule ${JSON.stringify(id)}.`);
  return rule;
}

/** Adds a rule to the registry, which `wiretype rules`, `--rule`, the docs and the examples' test read. */
export function defineRule<T extends Rule = Rule>(rule: NoInfer<T>): T {
  DEFINED_RULES.set(rule.id, rule);
  return rule;
}

type Detecting<Detect> = Rule & { detect: Detect };

/** The rules of one kind, whose `detect` functions the engine runs. `define` adds a rule here and to the registry. */
export function ruleKind<Detect>(): { all: Detecting<Detect>[]; define(rule: Detecting<Detect>): Rule } {
  const all: Detecting<Detect>[] = [];
  const define = (rule: Detecting<Detect>): Rule => {
    all.push(rule);
    return defineRule(rule);
  };
  return { all, define };
}
