import type { ToolInside, Validators } from "../engine/hosts/observed/types.ts";

/** Asks the command that serves the page about the server that it runs with `--inside`. */
async function ask<Answer>(path: string, params?: object): Promise<Answer> {
  const request = params && { method: "POST", body: JSON.stringify(params) };
  const response = await fetch(`/inside/${path}`, request).catch(() => {
    throw new Error("`wiretype --inside` has stopped, and your server with it. Start it again.");
  });
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error((answer as { error: string }).error);
  return answer as Answer;
}

export const servedTools = (): Promise<ToolInside[]> => ask("tools");

export const servedValidators: Validators = {
  validateCall: (params) => ask("call", params),
  validateResult: (params) => ask("result", params),
};
