// The worker's entry point. The page's main script carries it as text.

import { receiveScript } from "./loading/download";
import type { Start, ToWorker } from "./messages";
import { PythonWorker } from "./python-worker";

self.onmessage = ({ data: start }: MessageEvent<Start>) => {
  const worker = new PythonWorker(start);
  self.onmessage = ({ data: message }: MessageEvent<ToWorker>) =>
    message.type === "script" ? receiveScript(message.path, message.base64) : worker.receive(message);
};
