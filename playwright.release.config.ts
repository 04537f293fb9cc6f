import { defineConfig } from "@playwright/test";
import journeys from "./playwright.config.ts";

/** The checks that need the package registry, or minutes of the language model. */
export default defineConfig({ ...journeys, grep: /@release/, grepInvert: undefined, timeout: 900_000 });
