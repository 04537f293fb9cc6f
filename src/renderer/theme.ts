import { createTheme, type CSSVariablesResolver } from "@mantine/core";

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: { fontWeight: "650" },
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  colors: {
    dark: [
      "#e3e5ec",
      "#c3c7d4",
      "#a2a8b9",
      "#7d8397",
      "#393e4f",
      "#2c303e",
      "#22252f",
      "#16181f",
      "#111319",
      "#0c0d12",
    ],
  },
  components: {
    CloseButton: { defaultProps: { "aria-label": "Close" } },
    Badge: { defaultProps: { radius: "sm", tt: "none", fw: 550 } },
    Notification: { styles: { description: { color: "var(--mantine-color-text)" } } },
  },
});

/** Mantine's own greys and red are too faint for small text. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#1b1e2b",
    "--mantine-color-dimmed": "#596074",
    "--mantine-color-placeholder": "#6b7285",
    "--mantine-color-error": "#b42323",
  },
  dark: { "--mantine-color-placeholder": "#949aac", "--mantine-color-error": "#ff9d9d" },
});
