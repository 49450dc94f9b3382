// The row that stands for each annotation. A widget keeps no value of its own: it shows the source's.

import { element } from "../core/dom";
import { text } from "../core/text";
import { rangeInput } from "../drag/slider";
import { sentence } from "../output/sentences";
import type { Annotation, Choice, Drag, Fault, Slider } from "./annotations";
import { logStops, pythonNumber, sliderStep } from "./values";

export interface Hands {
  /** Puts this text in place of the literal. */
  write(literal: string): void;
  /** The pointer or key was released. */
  release(): void;
}

export interface Widget {
  row: HTMLElement;
  /** Is given the same annotation with a new literal. */
  show(annotation: never): void;
}

let made = 0;
const newId = () => `ll-control-${++made}`;

/** Equal for two annotations that one widget can show. */
export function shapeOf(annotation: Annotation): string {
  const varying = ["from", "to", "line", "literal", "points"];
  const fixed = (key: string, value: unknown) => (varying.includes(key) ? undefined : value);
  return JSON.stringify(annotation, annotation.kind === "fault" ? undefined : fixed);
}

export function widgetFor(annotation: Annotation, hands: Hands): Widget {
  if (annotation.kind === "slider") return sliderWidget(annotation, hands);
  if (annotation.kind === "choice") return choiceWidget(annotation, hands);
  return annotation.kind === "drag" ? dragWidget(annotation) : faultWidget(annotation);
}

function row(
  { kind, name, label }: Slider | Choice | Drag,
  id: string,
  ...content: HTMLElement[]
): HTMLElement {
  const attributes = { class: "ll-control-name", "data-code": label === name, id: `${id}-name` };
  const title =
    kind === "slider" ? element("label", { ...attributes, for: id }) : element("span", attributes);
  title.append(label);
  return element("div", { class: "ll-control", "data-kind": kind, "data-name": name }, title, ...content);
}

function sliderWidget(slider: Slider, hands: Hands): Widget {
  const stops = slider.log ? logStops(slider) : undefined;
  const [min, max, step] = stops ? [0, stops.length - 1, 1] : [slider.low, slider.high, sliderStep(slider)];
  const input = rangeInput({ id: newId(), min, max, step, "data-stops": stops?.join(" ") });
  // The slider speaks its own value; an <output> would say it twice.
  const shown = element("span", { class: "ll-control-value", "aria-hidden": "true" });
  const samples = stops ?? [min, max, min + step, min + 11 * step, max - step];
  shown.style.setProperty(
    "--ll-digits",
    String(Math.max(...samples.map((value) => pythonNumber(value, slider.whole).length))),
  );
  input.addEventListener("input", () => {
    hands.write(pythonNumber(stops ? stops[input.valueAsNumber] : input.valueAsNumber, slider.whole));
  });
  let keyDown = false;
  const release = () => {
    keyDown = false;
    hands.release();
  };
  input.addEventListener("keydown", () => {
    keyDown = true;
  });
  for (const type of ["pointerup", "touchend", "touchcancel", "keyup", "blur"])
    input.addEventListener(type, release);
  // A screen reader's gesture sends nothing else, but a held key sends this at each repeat.
  input.addEventListener("change", () => keyDown || release());
  return {
    row: row(slider, input.id, input, shown),
    show({ literal: { value, text: written }, low, high }: Slider) {
      const distances = stops?.map((stop) => Math.abs(Math.log(stop / Math.max(value, low))));
      input.valueAsNumber = distances ? distances.indexOf(Math.min(...distances)) : value;
      input.setAttribute("aria-valuetext", written);
      shown.textContent = written;
      const outside = value < low || value > high;
      shown.toggleAttribute("data-outside", outside);
      shown.title = outside ? text("control.beyond", { low, high }) : "";
    },
  };
}

function choiceWidget(choice: Choice, hands: Hands): Widget {
  const id = newId();
  const inputs = choice.choices.map(() => element("input", { type: "radio", name: id }));
  const labels = choice.choices.map(({ text: written, identity }, index) => {
    inputs[index].addEventListener("change", () => {
      hands.write(written);
      hands.release();
    });
    return element("label", {}, inputs[index], (identity.startsWith('"') && identity.slice(1)) || written);
  });
  const group = element(
    "div",
    { class: "ll-choices", role: "radiogroup", "aria-labelledby": `${id}-name` },
    ...labels,
  );
  return {
    row: row(choice, id, group),
    show({ choices, literal }: Choice) {
      for (const [index, input] of inputs.entries())
        input.checked = choices[index].identity === literal.identity;
    },
  };
}

function dragWidget(drag: Drag): Widget {
  return {
    row: row(drag, newId(), element("span", { class: "ll-control-hint" }, text("control.drag"))),
    show() {},
  };
}

function faultWidget({ line, phrase }: Fault): Widget {
  const words = element("span", {}, `${text("control.line", { line })} `, ...sentence(phrase));
  return { row: element("div", { class: "ll-control", "data-kind": "fault" }, words), show() {} };
}
