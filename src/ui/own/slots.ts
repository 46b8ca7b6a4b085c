import type { OwnCodeId } from "../../case/case.ts";
import { CONVERTER_STARTERS, SERVER_STARTERS, ZOD_STARTERS } from "../../sandbox/starters.ts";

interface Slot {
  label: string;
  /** Tells the user what to paste. */
  hint: string;
  starters: { label: string; code: string }[];
}

const CONVERTER = {
  hint: "The default export turns one property's schema into zod; or export `convertTool` for a whole schema.",
  starters: Object.entries(CONVERTER_STARTERS).map(([label, code]) => ({ label, code })),
};

/** The kinds of code that a user can paste. Each has its own editor, called a slot. */
export const SLOTS: Record<OwnCodeId, Slot> = {
  "own-server": {
    label: "Server",
    hint: "Paste a server file, a `registerTool` call, or a function that takes the server. No handler runs.",
    starters: SERVER_STARTERS,
  },
  "own-zod": { label: "zod schema", hint: "Paste a zod schema or a raw shape.", starters: ZOD_STARTERS },
  own: { label: "Converter A", ...CONVERTER },
  "own-b": { label: "Converter B", ...CONVERTER },
};
