import { Button, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { keysOf } from "../../shared/formats.ts";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { WordLists } from "../../shared/rule-lists.ts";
import { perform } from "../commands/run.ts";
import { client, queries } from "../core/client.ts";
import { ask } from "../parts/dialog.tsx";
import { Awaited, Column, Note, Scroller } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { faultIn, linesOf, wordsIn } from "./typed-lists.ts";

type List = keyof WordLists;

const TITLES: Readonly<Record<List, string>> = {
  names: "Given names",
  genderPairs: "Gender pairs",
  female: "Other female words",
  male: "Other male words",
  nationality: "Nationality",
  religion: "Religion",
  age: "Age",
  appearance: "Appearance",
  occupation: "Occupations",
  trait: "Traits",
};

const FORMS: Partial<Record<List, string>> = {
  names: "One origin a line, as “Origin: female names / male names”.",
  genderPairs: "Pairs such as “woman/man”, with commas between them.",
};

function textOf(lists: WordLists, list: List): string {
  if (list === "names")
    return lists.names
      .map(({ origin, female, male }) => `${origin}: ${female.join(", ")} / ${male.join(", ")}`)
      .join("\n");
  return (list === "genderPairs" ? lists.genderPairs.map((pair) => pair.join("/")) : lists[list]).join(", ");
}

function parse(text: string, list: List): unknown {
  if (list !== "names") return wordsIn(text).map((word) => (list === "genderPairs" ? word.split("/") : word));
  return linesOf(text).map((line) => {
    const [origin, female = "", ...male] = line.split(/[:/]/);
    return { origin, female: wordsIn(female), male: wordsIn(male.join()) };
  });
}

function edit(lists: WordLists, list: List): void {
  ask({
    title: TITLES[list],
    label: "Words",
    description: `${FORMS[list] ?? "With commas or line breaks between them."} Ctrl+Enter saves.`,
    initial: textOf(lists, list),
    rows: 14,
    allowEmpty: true,
    onAnswer(text) {
      const { data, error } = WordLists.safeParse({ ...lists, [list]: parse(text, list) });
      if (error) throw new Error(`${faultIn(error, list)}. ${FORMS[list] ?? ""}`);
      return client.rules.setLists(data);
    },
  });
}

export function ListsTab(): ReactNode {
  const query = useQuery(queries.rules.lists.queryOptions());
  const restore = (
    <Button size="xs" variant="default" onClick={() => perform(() => client.rules.setLists(DEFAULT_LISTS))}>
      Restore Tercet's lists
    </Button>
  );
  return (
    <Column>
      <Scroller label="Word lists tab">
        <Section title="This project's word lists" actions={restore}>
          <Note>The flags, the swap test, the audit and the skew of examples know only these words.</Note>
          <Awaited query={query}>
            {(lists) => (
              <Table layout="fixed">
                <Table.Tbody>
                  {keysOf(TITLES).map((list) => (
                    <Table.Tr key={list}>
                      <Table.Th scope="row" w={180} fw={550}>
                        {TITLES[list]}
                      </Table.Th>
                      <Table.Td>
                        <Text size="sm" c="dimmed" truncate>
                          {textOf(lists, list)}
                        </Text>
                      </Table.Td>
                      <Table.Td w={70} ta="right">
                        <Button
                          size="compact-xs"
                          variant="default"
                          aria-label={`Edit: ${TITLES[list]}`}
                          onClick={() => edit(lists, list)}
                        >
                          Edit
                        </Button>
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            )}
          </Awaited>
        </Section>
      </Scroller>
    </Column>
  );
}
