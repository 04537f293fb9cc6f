import { installAndBuild, PULL_MODELS, run } from "./steps.ts";

installAndBuild();
run(PULL_MODELS);
const { installBrowser } = await import("./browser.ts");
installBrowser();
run("npx vitest run");
run("npx playwright test");
