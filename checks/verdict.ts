import { expect } from "vitest";
import type { HostedTool } from "../src/engine/hosts/converters/types.ts";
import type { JsonObject } from "../src/engine/json/value.ts";
import { createValidator } from "../src/engine/schema/validator.ts";

/** The server and its published schema must both give the call's verdict, and a valid call must arrive unchanged. */
export async function expectVerdict(
  hosted: HostedTool,
  { arguments: args, valid }: { arguments: JsonObject; valid: boolean },
  about: string,
) {
  const message = `${about}: ${JSON.stringify(args).slice(0, 200)}`;
  const verdict = await hosted.call(args);
  expect.soft(verdict.accepted, message).toBe(valid);
  if (verdict.accepted) expect.soft(verdict.received, message).toEqual(args);
  expect.soft(createValidator(hosted.published.inputSchema)(args).valid, message).toBe(valid);
}
