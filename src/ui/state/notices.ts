import { createStore } from "zustand";

export interface Notice {
  /** A newer notice replaces an older one of the same topic. */
  topic: string;
  /** `done` confirms an action and fades; the others stay until dismissed. */
  tone: "error" | "warning" | "info" | "done";
  message: string;
  /** What a program printed. Its lines are kept. */
  output?: string;
  action?: { label: string; run(): void };
}

const FADE_MS = 6000;
export const noticeStore = createStore<Notice[]>(() => []);

function remove(test: (notice: Notice) => boolean): void {
  const rest = noticeStore.getState().filter((notice) => !test(notice));
  if (rest.length < noticeStore.getState().length) noticeStore.setState(rest, true);
}

export function notify(notice: Notice): void {
  noticeStore.setState((all) => [...all.filter(({ topic }) => topic !== notice.topic), notice], true);
  if (notice.tone === "done") setTimeout(() => remove((each) => each === notice), FADE_MS);
}

export function dismiss(...topics: string[]): void {
  remove(({ topic }) => topics.includes(topic));
}
