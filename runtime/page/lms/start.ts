// The two kinds of page in a SCORM package.

import { loadPart } from "../core/parts";
import { siteRoot } from "../core/site";
import { text } from "../core/text";
import { LESSON_FRAME } from "./spec";

/** Set on each lesson of a package: the launch page's address, from the site's root. */
export const launchPage = document.documentElement.dataset.launchPage;

export function start(): void {
  const place = document.querySelector<HTMLElement>("lms-launch");
  if (place) {
    loadPart<typeof import("./part")>("lms")
      .then((part) => part.launch(place))
      .catch((error) => {
        place.textContent = text("lms.broken");
        reportError(error);
      });
  } else if (launchPage && window.name !== LESSON_FRAME) {
    // Opened in a tab of its own, a lesson would keep work where the next learner could see it.
    location.replace(new URL(`${launchPage}#${location.pathname.slice(siteRoot.pathname.length)}`, siteRoot));
  }
}
