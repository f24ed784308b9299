import { afterEach } from "vitest";
import { setEnvironment } from "./in-process.js";
import { cleanEnvironment, runCleanUps } from "./scratch.js";

setEnvironment(cleanEnvironment());

afterEach(runCleanUps);
