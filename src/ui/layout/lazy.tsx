import { type ComponentType, type ReactNode, lazy as reactLazy } from "react";

const resets: (() => void)[] = [];

/** React's `lazy`, except that a failed load is remembered only until `forgetFailedLoads`. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const tryLoad: typeof load = () =>
    load().catch((error) => {
      resets.push(() => {
        Loaded = reactLazy(tryLoad);
      });
      throw error;
    });
  let Loaded: ComponentType<Props> = reactLazy(tryLoad);
  return (props): ReactNode => <Loaded {...props} />;
}

/** Call it only after the failure is on screen. Before that, React would retry in an endless loop. */
export function forgetFailedLoads(): void {
  for (const reset of resets.splice(0)) reset();
}
