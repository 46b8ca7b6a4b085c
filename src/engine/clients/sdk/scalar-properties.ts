import { joinPointer } from "../../json/pointer.ts";
import type { JsonObject } from "../../json/value.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../view-draft.ts";

/** SDK 1.x takes an object or an array for each top-level property, and 2.x any value. */
export function blockScalarProperties(schema: JsonObject, view: ViewDraft): undefined {
  for (const [name, property] of Object.entries(propertiesOf(schema))) {
    if (typeof property === "object" && property !== null) continue;
    view
      .because(typeof property === "boolean" ? "boolean-schema" : "invalid-keyword")
      .block(
        () => `the ${view.inOutput ? "output " : ""}schema of ${code(name)} is not an object`,
        joinPointer("/properties", name),
      );
  }
}
