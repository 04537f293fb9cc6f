/** The messages that the preload carries between the page and Electron's main process. */
export const BRIDGE = {
  /** Page to main, with the port that the contract runs over. */
  connect: "tercet:connect",
  /** Main to page, with the id of a command chosen from a native menu. */
  command: "tercet:command",
} as const;

/** The scheme under which Electron serves the page. */
export const APP_SCHEME = "tercet";

/** Precedes a project's folder on Electron's command line. */
export const PROJECT_ARGUMENT = "--project=";
