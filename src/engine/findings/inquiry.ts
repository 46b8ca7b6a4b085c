import { Atlas } from "../samples/atlas.ts";
import { ToolUnderTest } from "./tool-under-test.ts";

export { LENIENT, witnessed } from "./tool-under-test.ts";

/** @deprecated Use ToolUnderTest. */
export class Inquiry extends ToolUnderTest {
  override readonly positions = new Atlas(this.tool.inputSchema);
  readonly atlas = this.positions;
  isMeant = this.isMeantToPass;
}
