export { fixTool, withAdvice } from "./fix-tool.ts";
export { fixesFor } from "./offer.ts";
export { fixTarget, withFix } from "./target.ts";
export type { Fix, FixedTool, FixOffer, FixOptions } from "./types.ts";
export { writeFixes } from "./write.ts";
