// An entry of its own, so that the thread can start while the rest of the graph's code loads.
import { pool } from "./pool.js";

/** Starts the parser's thread, for a caller that has other things to wait for first. */
export const warmUpParser = () => pool.startEarly();
