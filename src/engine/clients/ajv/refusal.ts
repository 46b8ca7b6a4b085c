import { formatPath } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { declaredTypes, describeType } from "../../schema/types.ts";
import { code } from "../../text.ts";
import type { Spot } from "../call-draft.ts";
import { compiledNodes } from "./compiles.ts";
import type { Failure, Visit } from "./run.ts";

export function spotOf(root: JsonObject, { node, path }: Pick<Visit, "node" | "path">): Spot {
  return { pointer: (isObject(node) && compiledNodes(root).get(node)) || "", path };
}

export function argumentName({ path }: Pick<Visit, "path">): string {
  return path.length > 0 ? code(formatPath(path)) : "it";
}

/** Why a check failed, as a clause. */
export function describeFailure(failure: Failure): string {
  return `${argumentName(failure)} ${faultOf(failure.keyword, failure.node)}`;
}

function faultOf(keyword: string, node: Json): string {
  if (keyword === "type") return `is not ${declaredTypes(node)?.map(describeType).join(" or ")}`;
  if (keyword === "required") return "lacks a required property";
  return keyword === "false" ? "is not allowed" : `fails ${code(keyword)}`;
}
