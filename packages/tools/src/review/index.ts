// What a review reads besides its change, and what it leaves for the next command.
export { loadRepositorySettings } from "./repository-settings.js";
export { loadLastReview, replyCacheIn, saveLastReview } from "./state.js";
