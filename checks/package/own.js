/** A user's converter, written with the project's own zod. */
import { z } from "zod";

export default () => z.looseObject({ key: z.string().describe("Described by the host's zod.") });
