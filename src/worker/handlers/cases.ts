// Cases are validated here rather than in the page, which would otherwise load a second copy of zod.
export { decodeCase } from "../../engine/link/codec.ts";
export { restoreCase } from "../../engine/link/stored.ts";
