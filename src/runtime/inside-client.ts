/** The page's requests to `wiretype --inside`, which serves the page and runs the user's server. */
import { StoppedError } from "../engine/errors.ts";
import type { ToolInside } from "../engine/hosts/observed/types.ts";
import type { AskConverter } from "./remote-converter.ts";
import { deserializeError } from "./rpc.ts";

async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const [ok, body] = await fetch(`/inside/${path}`, init)
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => {
      throw new StoppedError("`wiretype --inside` has stopped, and your server with it. Start it again.");
    });
  if (!ok) throw deserializeError(body);
  return body;
}

/** `id` differs for each start of the server. `tools` is absent if its zod cannot be seen. */
export const fetchStatus = (): Promise<{
  id: string;
  tools?: ToolInside[];
  caveats?: string;
  failure?: string;
}> => request("status");

export const askServer: AskConverter = (body) =>
  request("converter", { method: "POST", body: JSON.stringify(body) });
