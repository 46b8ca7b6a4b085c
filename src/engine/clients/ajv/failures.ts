import { formatPath } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { declaredTypes, describeType } from "../../schema/types.ts";
import { code } from "../../text.ts";
import type { CallLocation } from "../drafts.ts";
import type { AjvBuild } from "./builds.ts";
import type { Failure, Visit } from "./check.ts";
import { compiledNodes } from "./compiles.ts";

/** The location of a visit, in the schema and in the value. */
export function locationOf(
  root: JsonObject,
  { node, path }: Pick<Visit, "node" | "path">,
  build: AjvBuild = "draft-07",
): CallLocation {
  return { pointer: (isObject(node) && compiledNodes(root, build).get(node)) || "", path };
}

export function argumentName({ path }: Pick<Visit, "path">): string {
  return path.length > 0 ? code(formatPath(path)) : "it";
}

/** Why a check failed, as a clause. */
export function describeFailure({ node, path, keyword, property }: Failure): string {
  if (property !== undefined) {
    const name = argumentName({ path: [...path, property] });
    return keyword.endsWith("Properties")
      ? `${name} is not declared, and its object is closed`
      : `${name} is missing`;
  }
  const name = argumentName({ path });
  if (keyword === "type") return `${name} is not ${declaredTypes(node)?.map(describeType).join(" or ")}`;
  if (keyword === "format" && isObject(node))
    return `${name} is not in the format ${code(String(node.format))}`;
  return keyword === "false" ? `${name} is not allowed` : `${name} fails ${code(keyword)}`;
}
