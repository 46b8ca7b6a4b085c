import { PositionIndex } from "./position-index.ts";

/** @deprecated Use PositionIndex. */
export class Atlas extends PositionIndex {
  placeOf = this.of;
  placeNear = this.near;
  placeAlong = this.along;
}
