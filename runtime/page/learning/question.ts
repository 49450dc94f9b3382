// `<pencil-question>`. site/livelesson/html/question.py writes its content.

import type { Phrase } from "../../protocol";
import { sentence, verdict } from "../output/sentences";
import { isNear, isRounded, readings } from "./numbers";
import { SavedResult } from "./results";

interface Marking {
  passed: boolean;
  /** The answers that the learner gave, whose feedback is shown. */
  given: HTMLElement[];
  remarks: Phrase[];
}

const isRight = (answer: HTMLElement) => answer.hasAttribute("data-right");

export class PencilQuestion extends HTMLElement {
  private result?: SavedResult;
  private touched = false;

  connectedCallback(): void {
    if (this.result) return;
    this.result = new SavedResult(this.id);
    this.querySelector(".ll-question-title")?.append(this.result.badge);
    this.querySelector(".ll-question-actions button")?.addEventListener("click", () => this.check());
    for (const code of this.querySelectorAll("code")) code.translate = false;
    for (const input of this.inputs) {
      // A form would do this, but a sandboxed frame submits none.
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.isComposing) this.check();
        // Material takes single letters as hotkeys even from a radio button.
        event.stopPropagation();
      });
      input.addEventListener("input", () => {
        this.touched = true;
        this.show();
      });
    }
    this.touched = this.answer !== "";
    this.result.follow(() => this.restore());
  }

  private get answers(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>(".ll-option")];
  }

  private get inputs(): HTMLInputElement[] {
    return [...this.querySelectorAll<HTMLInputElement>(".ll-options label > input")];
  }

  /** The typed number, or the chosen answers, one to a line. */
  get answer(): string {
    const given = this.inputs.filter(({ type, checked }) => type === "text" || checked);
    return given.map(({ value }) => value.trim()).join("\n");
  }

  private restore(): void {
    const saved = this.result?.best?.answer;
    if (this.touched || saved === undefined) return;
    for (const input of this.inputs) {
      if (input.type === "text") input.value = saved;
      else input.checked = saved.split("\n").includes(input.value);
    }
    const marking = this.mark();
    if ("passed" in marking) this.show(marking);
  }

  private check(): void {
    const marking = this.mark();
    this.touched = true;
    if ("passed" in marking) this.result?.save(marking.passed, this.answer);
    this.show(marking);
  }

  /** A phrase in place of a marking says why the answer does not count as an attempt. */
  private mark(): Marking | Phrase {
    if (this.dataset.kind === "number") return this.markNumber(this.answer);
    const given = this.answers.filter((answer) => answer.querySelector("input")?.checked);
    if (!given.length) return { key: "question.choose" };
    const noneWrong = given.every(isRight);
    const passed = noneWrong && given.length === this.answers.filter(isRight).length;
    return { passed, given, remarks: noneWrong && !passed ? [{ key: "question.more" }] : [] };
  }

  private markNumber(typed: string): Marking | Phrase {
    const [value, other] = readings(typed);
    if (value === undefined)
      return { key: typed ? "question.not_a_number" : "question.type", values: { typed } };
    if (other !== undefined)
      return { key: "question.ambiguous", values: { typed, decimal: value, whole: other } };
    const numberOf = (answer: HTMLElement) => Number.parseFloat(answer.dataset.number ?? "");
    const near = this.answers.filter((answer) =>
      isNear(value, numberOf(answer), Number(this.dataset.tolerance)),
    );
    const foreseen = near.find(isRight) ?? near[0];
    if (foreseen) return { passed: isRight(foreseen), given: [foreseen], remarks: [] };
    if (this.answers.some((answer) => isRight(answer) && isRounded(value, numberOf(answer)))) {
      return { passed: false, given: [], remarks: [{ key: "question.close" }] };
    }
    const readAs = { key: "question.read_as", values: { typed, value: Number(value.toPrecision(12)) } };
    const given = this.answers.filter((answer) => !answer.dataset.number);
    return { passed: false, given, remarks: typed.includes("%") ? [readAs] : [] };
  }

  private show(said?: Marking | Phrase): void {
    const marking = said && "passed" in said ? said : undefined;
    for (const answer of this.answers) {
      const given = marking?.given.includes(answer) ?? false;
      answer.toggleAttribute("data-given", given);
      answer.querySelector(".ll-option-mark")?.toggleAttribute("hidden", !given);
      answer.querySelector(".ll-feedback")?.toggleAttribute("hidden", !given);
    }
    if (marking) this.dataset.check = marking.passed ? "passed" : "failed";
    else delete this.dataset.check;
    const kept = !marking?.passed && this.result?.best?.passed ? [{ key: "check.best_kept" }] : [];
    const words = marking ? verdict(marking.passed, [...marking.remarks, ...kept]) : [];
    this.querySelector(".ll-question-verdict")?.replaceChildren(
      ...(said && "key" in said ? sentence(said) : words),
    );
  }
}
