/** This folder reaches the browser only through here, so that tests can fake several tabs. */
export const tab: Window = window;
