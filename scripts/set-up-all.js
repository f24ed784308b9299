import { setUp } from "./set-up.js";

setUp();
