import { shallow } from "zustand/shallow";
import { caseStore, type OpenCase } from "../state/case-store.ts";
import { type Results, resultStore } from "./results.ts";

/** Writes to the result store. Does nothing once the effect's inputs have changed. */
export type Publish = (results: Partial<Results>) => void;

const effects: (() => void)[] = [];
let isUpdating = false;
let isOutdated = false;

/** Calls `run` whenever an input changes, and aborts its previous call. Effects run in the order they were added. */
export function addEffect<Inputs extends object>(
  inputsOf: (open: OpenCase, results: Results) => Inputs,
  run: (inputs: Inputs, publish: Publish, signal: AbortSignal) => void | Promise<void>,
): void {
  let last: { inputs: Inputs; controller: AbortController } | undefined;
  effects.push(() => {
    const inputs = inputsOf(caseStore.getState(), resultStore.getState());
    if (last && shallow(last.inputs, inputs)) return;
    last?.controller.abort();
    last = { inputs, controller: new AbortController() };
    const { signal } = last.controller;
    void run(inputs, (results) => signal.aborted || resultStore.setState(results), signal);
  });
}

function update(): void {
  isOutdated = true;
  if (isUpdating || caseStore.getState().caseId === "") return;
  isUpdating = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      for (const effect of effects) effect();
    }
  } finally {
    isUpdating = false;
  }
}

caseStore.subscribe(update);
resultStore.subscribe(update);
