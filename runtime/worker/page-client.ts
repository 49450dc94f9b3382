import { send } from "./messages";
import type { Client } from "./running/caller";
import type { WaitResult } from "./running/steps";

/** The page, as one of its requests sees it. */
export class PageClient implements Client {
  readonly hasNetwork = true;
  readonly stopper = new AbortController();
  readonly stop = this.stopper.signal;
  readonly messages: number[] = [];
  /** Settles the latest `answer` or `park`. */
  reply: (result: WaitResult) => void = () => {};

  constructor(private readonly onParked: () => void) {}

  emit(json: string): void {
    send({ type: "event", json });
  }

  answer(): Promise<WaitResult> {
    return new Promise((resolve) => {
      this.reply = resolve;
    });
  }

  park(): Promise<WaitResult> {
    this.onParked();
    return this.answer();
  }
}
