// Cases are validated here rather than in the page, which would otherwise load a second copy of zod.
export { decodeCase } from "../../case/codec.ts";
export { senderClient } from "../../case/sender-client.ts";
export { restoreCase } from "../../case/stored.ts";
