import { afterEach } from "vitest";
import { cleanEnvironment, runCleanUps } from "./scratch.js";

const clean = cleanEnvironment();
for (const name of Object.keys(process.env)) if (!(name in clean)) delete process.env[name];
Object.assign(process.env, clean);

afterEach(runCleanUps);
