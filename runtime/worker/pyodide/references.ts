// What Python and JavaScript hold of each other, none of which is in the wasm memory.

import type { Instance, Operations } from "./emscripten";

const GONE = "This Python object cannot be used any more, because its cell has ended.";

export interface ReferencesCopy {
  table: unknown[];
  deduplicated: Map<unknown, number>;
}

/**
 * Python's references to JavaScript objects are indexes into a table, which is copied with the memory.
 * JavaScript's references to Python are addresses, which a rewind would leave pointing at anything. So they
 * last for one step.
 */
export class References {
  private instance!: Instance;
  /** The index of each object in the table, which Pyodide looks up so as to store it once. */
  private deduplicated = new Map<unknown, number>();
  private step = 0;
  private readonly timers: number[] = [];

  /** Pyodide's own functions for the wasm, with some replaced. */
  imports(env: Operations): Operations {
    return {
      __hiwire_deduplicate_get: (_, value) => this.deduplicated.get(value),
      __hiwire_deduplicate_set: (_, value, index) => this.deduplicated.set(value, index),
      __hiwire_deduplicate_delete: (_, value) => this.deduplicated.delete(value),
      create_once_callable: (...all) => this.forThisStep(env.create_once_callable(...all)),
      create_promise_handles: (...all) =>
        env.create_promise_handles(...all).map((handle: Operations[string]) => this.forThisStep(handle)),
    };
  }

  /** References that exist by now, such as the kernel's entry point, last for good. */
  attach(instance: Instance): void {
    const { emscripten } = instance;
    this.instance = instance;
    emscripten.enable_pyproxy_allocation_tracing();
    // Pyodide would put a callback off to a later task, which may come after its step.
    emscripten.callPyObjectMaybePromising = emscripten.callPyObject;
    for (const name of ["setTimeout", "setInterval"] as const) {
      const original = globalThis[name] as Operations[string];
      (globalThis[name] as unknown) = (callback: unknown, ...rest: unknown[]) => {
        const timer = original(callback, ...rest);
        if (emscripten.pyproxy_alloc_map.has(callback)) this.timers.push(timer);
        return timer;
      };
    }
  }

  endStep(): void {
    const { emscripten } = this.instance;
    this.step++;
    for (const proxy of emscripten.pyproxy_alloc_map.keys())
      Object.assign(emscripten.PyProxy_getAttrsQuiet(proxy).shared, { ptr: 0, destroyed_msg: GONE });
    emscripten.pyproxy_alloc_map.clear();
    // Emscripten's are those of `signal.alarm`.
    const alarms = Object.values(emscripten.timers).map(({ id }) => id);
    for (const timer of [...this.timers.splice(0), ...alarms]) clearTimeout(timer);
  }

  copy(): ReferencesCopy {
    const get = this.instance.exports._hiwire_get as CallableFunction;
    const table: unknown[] = [];
    try {
      for (;;) table.push(get(table.length));
    } catch {
      // The table does not tell its length.
    }
    return { table, deduplicated: new Map(this.deduplicated) };
  }

  restore({ table, deduplicated }: ReferencesCopy): void {
    const set = this.instance.exports._hiwire_set as CallableFunction;
    for (const [index, value] of table.entries()) set(index, value);
    this.deduplicated = new Map(deduplicated);
  }

  private forThisStep(callback: Operations[string]): Operations[string] {
    const { step } = this;
    const guarded =
      (act: Operations[string]) =>
      (...all: unknown[]) =>
        step === this.step ? act(...all) : undefined;
    return Object.assign(guarded(callback), { destroy: guarded(Reflect.get(callback, "destroy")) });
  }
}
