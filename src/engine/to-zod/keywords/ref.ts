import * as z from "zod";
import { getOrCreate } from "../../cache/memoize.ts";
import type { Definition } from "../../schema/normal-form.ts";
import type { Builder } from "../zod/assertion.ts";
import {
  blueprint,
  continueWith,
  finalIssues,
  type ParseContext,
  type Payload,
  replaceParse,
  resolveLazy,
  run,
  subclass,
} from "../zod/internals.ts";

/** Results are cached only after a parse has followed this many `$ref`s. */
const STEPS_BEFORE_CACHING = 2000;

interface Progress {
  steps: number;
  results?: Map<z.core.$ZodType, Map<unknown, CachedParse>>;
}

interface CachedParse {
  value: unknown;
  issue: z.core.$ZodIssue | undefined;
}

const PROGRESS = Symbol("progress");

export function buildRef(target: Definition, builder: Builder): z.ZodType {
  const lazy = blueprint(z.ZodLazy, { type: "lazy", getter: () => builder.build(target.schema) });
  return memoizedRef(lazy, { builder });
}

/** Branches that each descend into the same value through the same `$ref` would double the work at every level. */
const memoizedRef = subclass<{ builder: Builder }, z.ZodLazy>("Ref", (schema, { builder }) => {
  // zod's search for cycles takes exponential time while any lazy schema is unresolved.
  builder.later(() => resolveLazy(schema));
  replaceParse(schema, () => (payload, context: ParseContext & { [PROGRESS]?: Progress }) => {
    const target = resolveLazy(schema);
    context[PROGRESS] ??= { steps: 0 };
    const progress = context[PROGRESS];
    if (++progress.steps < STEPS_BEFORE_CACHING) return continueWith(target, payload, context);

    progress.results ??= new Map();
    const results = getOrCreate(progress.results, target, () => new Map<unknown, CachedParse>());
    const input: unknown = payload.value;
    const known = results.get(input);
    if (known) return replay(known, payload);
    const result = run(target, input, context);
    const [issue] = finalIssues({ ...result, issues: result.issues.slice(0, 1) }, context);
    results.set(input, { value: result.value, issue: issue && { ...issue, path: [...issue.path] } });
    for (const raw of result.issues) payload.issues.push(raw);
    payload.value = result.value;
    return payload;
  });
});

/** Repeats only the first issue, without nested ones. Otherwise the number of issues would double at every level. */
function replay({ value, issue }: CachedParse, payload: Payload): Payload {
  if (issue) {
    const flat = issue.code === "invalid_union" ? { ...issue, errors: [] } : issue;
    payload.issues.push({ ...flat, path: [...issue.path], input: payload.value } as z.core.$ZodRawIssue);
  }
  payload.value = value;
  return payload;
}
