import { defineConfig, type OxlintOverride } from "oxlint";

/** The folders of src/main from the top down. A layer imports only from itself and from below. */
const LAYERS = [
  ["shell", "server", "cli"],
  ["api"],
  ["extraction", "synthesis", "rules", "training", "model-process", "project", "formats", "text"],
  ["models"],
  ["nn"],
];

const NO_ELECTRON = { group: ["electron", "electron/*"], message: "Only the shell and the preload know of Electron." };
const NO_NODE = { group: ["node:*"], message: "This code runs in the window, which has no Node." };

function restrict(files: string[], patterns: { group: string[]; message: string }[]): OxlintOverride {
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function above(folders: string[]): { group: string[]; message: string } {
  // Only relative paths: packages have folders of these names too.
  return { group: folders.map((folder) => `../**/${folder}/**`), message: "Imports point one way, down the layers." };
}

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) => {
    const upward = above([...LAYERS.slice(0, depth).flat(), "renderer", "preload"]);
    return restrict([`src/main/${folder}/**`], folder === "shell" ? [upward] : [upward, NO_ELECTRON]);
  }),
);

export default defineConfig({
  plugins: ["eslint", "typescript", "unicorn", "oxc", "import", "react", "jsx-a11y", "vitest"],
  options: { typeAware: true, denyWarnings: true, reportUnusedDisableDirectives: "error" },
  categories: { correctness: "error" },
  rules: {
    eqeqeq: "error",
    "prefer-const": "error",
    "import/no-cycle": "error",
    // A dialog must have the focus before the next key arrives, and a region that scrolls must be able to take it.
    "jsx-a11y/no-autofocus": "off",
    "jsx-a11y/no-noninteractive-tabindex": ["error", { tags: ["section"] }],
    // This one is about React Compiler, which is not in use.
    "react/incompatible-library": "off",
    "react/rules-of-hooks": "error",
    "typescript/explicit-function-return-type": ["error", { allowExpressions: true }],
    "typescript/no-deprecated": "error",
    "typescript/no-explicit-any": "error",
    "typescript/no-misused-promises": "error",
    "typescript/no-unnecessary-type-assertion": "error",
    "typescript/only-throw-error": "error",
    "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    "unicorn/filename-case": ["error", { case: "kebabCase" }],
    "unicorn/prefer-node-protocol": "error",
    "vitest/require-mock-type-parameters": "off",
  },
  overrides: [
    ...layerRules,
    restrict(["src/shared/**"], [above(["main", "renderer", "preload"]), NO_ELECTRON, NO_NODE]),
    restrict(["src/renderer/**"], [above(["main", "preload"]), NO_ELECTRON, NO_NODE]),
    { files: ["**/*.test.ts", "e2e/**"], rules: { "typescript/explicit-function-return-type": "off" } },
  ],
});
