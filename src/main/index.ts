import { fail, start } from "./shell/start.ts";

// Not awaited: Electron is ready only once this module has finished. https://github.com/electron/electron/issues/40719
start().catch(fail);
