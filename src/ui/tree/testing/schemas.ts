export const object = (properties: object, rest = {}) => ({ type: "object", properties, ...rest });
export const ref = (name: string) => ({ $ref: `#/$defs/${name}` });

export const LONG_TEXT = `${"Where the parcel goes, as the courier writes it. ".repeat(30)}The very end.`;

/** Has a shared, a dangling and a recursive `$ref`, and an unused definition. */
export const SHIP = {
  name: "ship",
  inputSchema: object(
    { from: ref("Address"), to: ref("Address"), route: ref("Leg"), note: { type: "string" } },
    {
      $defs: {
        Address: object({ street: { type: "string", description: LONG_TEXT }, zone: ref("Missing") }),
        Leg: object({ next: ref("Leg") }),
        Spare: object({ forgotten: { type: "boolean" } }),
      },
    },
  ),
};
