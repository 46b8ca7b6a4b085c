/** Rejects a setting that is given and is none of its choices. JavaScript callers have no compiler to do it. */
export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  const list = choices.map((choice) => JSON.stringify(choice)).join(", ");
  throw new TypeError(`\`${name}\` cannot be ${JSON.stringify(value)}; choose from ${list}.`);
}

export function checkLeniency({ danglingRefs, oneOf }: { danglingRefs?: unknown; oneOf?: unknown }): void {
  checkChoice("danglingRefs", danglingRefs, ["error", "any"]);
  checkChoice("oneOf", oneOf, ["exact", "any"]);
}
