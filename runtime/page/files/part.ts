export { storedContent } from "./contents";
export { openFiles } from "./dialog";
