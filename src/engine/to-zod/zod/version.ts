import * as z from "zod";

/** Older versions accept an absent key where any value is required, and count a string's length in UTF-16 units. */
export const OLDEST_ZOD = { major: 4, minor: 6 };

/** zod 3 does not say its version. */
const found = (z as Partial<typeof z>).core?.version;

if (!found || (found.major === OLDEST_ZOD.major && found.minor < OLDEST_ZOD.minor)) {
  const installed = found ? `${found.major}.${found.minor}.${found.patch}` : "3";
  throw new Error(
    `wiretype/zod needs zod ${OLDEST_ZOD.major}.${OLDEST_ZOD.minor} or later, but this project has zod ${installed}. ` +
      'Run `npm install zod@4`. The `wiretype` command and `import "wiretype"` work beside any zod.',
  );
}
