import { createStore } from "zustand";

export interface Notice {
  /** A newer notice replaces an older one of the same topic. */
  topic: string;
  /** `done` confirms an action and fades; the others stay until dismissed. */
  tone: "error" | "warning" | "info" | "done";
  message: string;
  action?: { label: string; run(): void };
}

const FADE_MS = 6000;
export const noticeStore = createStore<Notice[]>(() => []);

function filterNotices(test: (notice: Notice) => boolean): Notice[] {
  return noticeStore.getState().filter(test);
}

export function notify(notice: Notice): void {
  noticeStore.setState([...filterNotices(({ topic }) => topic !== notice.topic), notice], true);
  if (notice.tone === "done")
    setTimeout(
      () =>
        noticeStore.setState(
          filterNotices((each) => each !== notice),
          true,
        ),
      FADE_MS,
    );
}

export function dismiss(...topics: string[]): void {
  const rest = filterNotices(({ topic }) => !topics.includes(topic));
  if (rest.length < noticeStore.getState().length) noticeStore.setState(rest, true);
}
