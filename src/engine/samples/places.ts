export { pointerOf, valueIn } from "./positions.ts";
