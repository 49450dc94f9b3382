export { openFiles } from "./dialog";
export { storedContent } from "./storage";
