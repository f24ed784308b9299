// Finding and running programs other than git.
export { findPrograms } from "./find-program.js";
export { runProgram } from "./run-program.js";
