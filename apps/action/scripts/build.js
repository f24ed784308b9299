// Builds the action where it runs from source.
import { setUp } from "../../../scripts/set-up.js";

setUp({ only: "@codelens/action" });
