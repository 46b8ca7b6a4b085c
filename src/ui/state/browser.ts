/** The browser APIs that src/ui/state uses. They are reached only through here, so that tests can fake several tabs. */
export const tab: Pick<
  Window,
  | "history"
  | "location"
  | "localStorage"
  | "sessionStorage"
  | "addEventListener"
  | "setTimeout"
  | "clearTimeout"
> = window;
