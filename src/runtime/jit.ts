import { setFlagsFromString } from "node:v8";

/**
 * A command ends within seconds, so V8's optimising compiler spends more time than its code saves: about 40% of a
 * check's CPU time. This makes it wait many times as long, so that it compiles only the hottest functions.
 */
export function delayOptimization(): void {
  const node = Number.parseInt(process.versions.node, 10);
  // V8 prints an error for a flag that it does not know, so untested versions keep their default.
  if (node === 20) setFlagsFromString("--interrupt-budget=4000000 --no-turbo-inlining");
  else if (node >= 22 && node <= 26) setFlagsFromString("--invocation-count-for-turbofan=45000");
}
