import * as z from "zod";

// Must run before the first schema is made, or zod probes for eval and a strict content security policy logs a violation.
z.config({ jitless: true });
