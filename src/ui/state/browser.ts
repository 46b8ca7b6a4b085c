/** The browser tab that the page lives in. The state reaches it only through here, so that a test can run several. */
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
