import { cite } from "../../rules/evidence.ts";

const SOURCE = "modelcontextprotocol/typescript-sdk/blob/e12cbd7078db388152f6e839abdbe09ba01f3f32/src";
const VERSIONS = "SDK 1.32.3 and 2.6.0";

export const SDK_TYPES = cite("recorded", `${SOURCE}/types.ts`, VERSIONS);
export const SDK_CLIENT = cite("recorded", `${SOURCE}/client/index.ts`, VERSIONS);
