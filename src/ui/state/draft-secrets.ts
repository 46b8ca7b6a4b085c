import { HIDDEN } from "../../engine/text.ts";
import { isReadable } from "../../live/secrets/classify.ts";

/** Migrates a draft of Wiretype 0.1: drops its list of secrets, and hides them in its text. */
export function hideDraftSecrets(stored: string, catalog?: string): { stored: string; catalog?: string } {
  const { state, ...envelope } = JSON.parse(stored) as { state: { secrets?: string[] } };
  const { secrets = [], ...rest } = state;
  // That release also listed names, such as `customer_id`, which the catalog needs.
  const isName = (value: string): boolean =>
    isReadable(value) &&
    catalog?.includes(`"${value}"`) === true &&
    !catalog.includes(`"default": "${value}"`);
  const values = secrets.filter((value) => !isName(value)).sort((a, b) => b.length - a.length);
  const hide = (text: string): string =>
    values.reduce((result, value) => result.replaceAll(value, HIDDEN), text);
  return {
    stored: JSON.stringify({ ...envelope, state: rest }, (_key, value: unknown) =>
      typeof value === "string" ? hide(value) : value,
    ),
    catalog: catalog && hide(catalog),
  };
}
