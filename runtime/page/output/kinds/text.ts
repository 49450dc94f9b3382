import type { Kind } from "../area";

export const drawText: Kind<"text"> = (event, area) => {
  const transcript = area.openTranscript();
  transcript.write(event);
  return [transcript.box];
};
