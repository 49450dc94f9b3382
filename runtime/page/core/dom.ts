type Attributes = Record<string, string | number | boolean | undefined>;

/** For a field whose text is taken as it is typed. */
export const VERBATIM = { autocorrect: "off", autocapitalize: "off", spellcheck: "false" };

/** Makes an element. String children become text, never markup; `false` and `undefined` leave an attribute out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...children);
  return made;
}

export function button(
  label: string,
  press: (click: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", class: "ll-button", ...attributes }, label);
  made.addEventListener("click", press);
  return made;
}

export function quietButton(...[label, press, attributes]: Parameters<typeof button>): HTMLButtonElement {
  return button(label, press, { class: "ll-button ll-quiet", ...attributes });
}

/** A hidden input, for a button to click. */
export function filePicker(multiple: boolean, take: (files: File[]) => Promise<void>): HTMLInputElement {
  const picker = element("input", { type: "file", multiple, hidden: true });
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await take([...picker.files]);
    // Otherwise the same file could not be chosen again.
    picker.value = "";
  });
  return picker;
}

/** For a button that changes its meaning when pressed, which the second half of a double click would then act on. */
export function singleClick(press: () => void): (click: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) press();
  };
}

export function buttonRow(...buttons: HTMLElement[]): HTMLElement {
  return element("div", { class: "ll-row" }, ...buttons);
}
