import { Store } from "./store.ts";

export interface Notice {
  /** A newer notice replaces an older one of the same topic. */
  topic: string;
  /** `done` confirms an action and fades; the others stay until dismissed. */
  tone: "error" | "warning" | "info" | "done";
  message: string;
  action?: { label: string; run(): void };
}

const FADE_MS = 6000;
export const noticeStore = new Store<Notice[]>([]);

function keep(test: (notice: Notice) => boolean): Notice[] {
  return noticeStore.get().filter(test);
}

export function notify(notice: Notice): void {
  noticeStore.set([...keep(({ topic }) => topic !== notice.topic), notice]);
  if (notice.tone === "done") setTimeout(() => noticeStore.set(keep((each) => each !== notice)), FADE_MS);
}

export function dismiss(...topics: string[]): void {
  noticeStore.set(keep(({ topic }) => !topics.includes(topic)));
}
