export { withChange } from "./edits.ts";
export { fixTool, withAdvice } from "./fix-tool.ts";
export { fixTarget, withFix } from "./target.ts";
export type { FixedTool, FixOptions } from "./types.ts";
export { writeFixes } from "./write.ts";
