// The model's reviewer in two halves, so that any reviewer can answer in between.

export { readInput } from "../../input/read-input.js";
export { acceptReplies } from "./accept/accept-replies.js";
export { makeBrief } from "./brief/make-brief.js";
