import { expect, test } from "vitest";
import { COMMANDS } from "../src/shared/commands.ts";

const INTRODUCTION = `# Shortcuts

Press \`?\` for this list in the window, and \`Mod+K\` for the palette, which also has the commands without a key. \`Mod\` is
Command on a Mac and Control elsewhere. Text fields and input methods keep their keys. \`Escape\` leaves a text
field and dismisses messages.

Labels, entity types and attributes have hot keys of their own, set on the Labels screen. A label without one takes the
next free digit. While a new triplet wants its head or tail, the letters choose the sentence's mentions.
`;

test("the shortcuts page lists every key (vitest --update rewrites it)", async () => {
  const groups = Map.groupBy(
    COMMANDS.filter(({ keys }) => keys),
    ({ group }) => group,
  );
  const sections = Array.from(groups, ([group, commands]) => {
    const rows = commands.map(({ title, keys }) => `| ${keys!.map((key) => `\`${key}\``).join(" or ")} | ${title} |\n`);
    return `\n## ${group}\n\n| Key | Command |\n| --- | --- |\n${rows.join("")}`;
  });
  await expect(INTRODUCTION + sections.join("")).toMatchFileSnapshot("../docs/shortcuts.md");
});
