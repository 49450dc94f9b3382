// Material fetches and indexes the text of the whole site on each load, just when Python is starting.

import { lull } from "../cell/schedule";

/** Not Zensical's, whose search ignores its shortcut until the index has come. */
const INDEX = "/search/search_index.json";

/** Holds back the theme's request for its index until Python has arrived or the reader turns to search. */
export function putOffSearch(): void {
  // The address may hold words to search for or to highlight.
  if (location.search) return;
  const wanted = new Promise((go) => {
    void lull.then(go);
    addEventListener("keydown", go, { once: true });
    addEventListener("focusin", (event) => (event.target as Element).closest?.(".md-search") && go(event));
  });
  window.XMLHttpRequest = class extends XMLHttpRequest {
    override open(...given: [string, string | URL]): void {
      super.open(...given);
      if (String(given[1]).endsWith(INDEX)) this.send = () => void wanted.then(() => super.send());
    }
  };
}
