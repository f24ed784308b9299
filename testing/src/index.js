export { BUNDLE, codelens, startCodelens } from "./command.js";
export { fittingReply } from "./fitting-reply.js";
export { filesIn, finding, replies } from "./gemini-replies.js";
export { API_KEY, startGemini } from "./gemini-server.js";
export { listen } from "./listen.js";
export { startProxy } from "./proxy-server.js";
export { createRepo, lines, openRepo } from "./repository.js";
export { cleanEnvironment, onCleanUp, runCleanUps, scratchFolder } from "./scratch.js";
export { madeUpSecrets, randomText } from "./secrets.js";
