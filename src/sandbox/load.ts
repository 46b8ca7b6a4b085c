import { converterFromModule } from "../engine/hosts/converters/own.ts";
import { isZod3 } from "../engine/hosts/servers/host.ts";
import { evaluateModule } from "./evaluate.ts";
import type { LoadedCode, PastedCode } from "./protocol.ts";
import { sdkImportedBy, zodImportedBy } from "./recognize.ts";
import { tracingSchemas } from "./server/lines.ts";
import { observePasted, serverOfSchemas } from "./server/observe.ts";
import { runServer } from "./server/run.ts";
import { zodInputsOf, zodSource } from "./zod-source.ts";

/** Runs pasted code, in the sandbox or for the CLI. This function does not sandbox it. */
export async function loadCode({ id, code, ...chosen }: PastedCode): Promise<LoadedCode> {
  const zod = zodImportedBy(code) ?? chosen.zod;
  if (id === "own-server") {
    const sdk = sdkImportedBy(code) ?? chosen.sdk;
    return observePasted(await tracingSchemas(() => runServer(code, { zod, sdk })), code);
  }
  if (id !== "own-zod")
    return { contents: { gaps: [] }, converter: converterFromModule(id, evaluateModule(code, zod)) };
  const inputs = zodInputsOf(await tracingSchemas(async () => evaluateModule(code, zod)));
  // zod 3 cannot produce a JSON Schema to compare with the SDK's, so its schemas are checked like a server's.
  if ([...inputs.values()].some(isZod3)) return observePasted(serverOfSchemas(inputs, chosen.sdk), code);
  return zodSource(id, inputs);
}
