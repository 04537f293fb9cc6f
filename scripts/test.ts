import { installAndBuild, PULL_MODELS, run } from "./steps.ts";

installAndBuild();
run(PULL_MODELS);
// No default uses this one, and the journeys may not download it.
run(`${PULL_MODELS} paraphrase-multilingual-MiniLM-L12-v2`);
const { installBrowser } = await import("./browser.ts");
installBrowser();
run("npx vitest run");
run("npx playwright test");
