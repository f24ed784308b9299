import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import type { Allows } from "./ecosystem.js";

/** Ecosystems order prereleases each in their own way, so only plain versions are judged. */
export const allows: Allows = (range, version) =>
  !/^v?\d+\.\d+\.\d+$/.test(version) || validRange(range) === null || satisfies(version, range);
