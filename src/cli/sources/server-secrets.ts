import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { Secrets } from "../../live/secrets/secrets.ts";
import { tryReadFile } from "./file.ts";
import type { ServerCommand } from "./server-process.ts";

/** The secrets that a stdio server can know: from its environment, its arguments, and the `.env` files that it may load. */
export function secretsOf({ env, args, cwd = "." }: ServerCommand): Secrets {
  const envFiles = args.flatMap(
    (arg, index) => /^--env-file(?:-if-exists)?=([^=]+)/.exec(`${arg}=${args[index + 1]}`)?.[1] ?? [],
  );
  const texts = [".env", ".env.local", ...envFiles].flatMap((file) => tryReadFile(resolve(cwd, file)) || []);
  const secrets = new Secrets();
  for (const variables of [{ ...process.env, ...env }, ...texts.map((text) => parseEnv(text))]) {
    for (const [name, value = ""] of Object.entries(variables)) secrets.add(name, value);
  }
  secrets.addArguments(args);
  return secrets;
}
