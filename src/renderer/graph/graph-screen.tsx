import { Box, Center, EmptyState, Loader, SegmentedControl } from "@mantine/core";
import { IconAffiliate } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted, formatNumber } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { queries } from "../core/client.ts";
import { Column, ListButton, NameSearch, Note, Page, Scroller, SectionTitle } from "../parts/layout.tsx";
import { PagedList, pageOf } from "../parts/paged-list.tsx";
import { reveal } from "../parts/reveal.ts";
import { SentenceLink } from "../parts/sentence-link.tsx";
import { GraphCanvas } from "./graph-canvas.tsx";

/** More than this cannot be read on one screen. */
const MAX_EDGES = 80;

export function GraphScreen(): ReactNode {
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState<string>();
  const [depth, setDepth] = useState(2);
  const busiest = useQuery(queries.graph.nodes.queryOptions({ input: { ...pageOf(0), name: "" } }));
  const centre = chosen ?? busiest.data?.items[0]?.id;
  return (
    <Page
      title="Graph"
      description="The accepted triplets around one thing. Click a node to go there, or an edge for its sentences."
      actions={
        <>
          <SegmentedControl
            size="xs"
            aria-label="Reach"
            data={[1, 2, 3].map((steps) => ({ value: String(steps), label: counted(steps, "step") }))}
            value={String(depth)}
            onChange={(value) => setDepth(Number(value))}
          />
          <CommandButton command="export-graph" />
        </>
      }
    >
      {centre === undefined ? (
        <Center flex={1}>
          {busiest.isPending ? (
            <Loader aria-hidden />
          ) : (
            <EmptyState
              icon={<IconAffiliate />}
              title="No graph yet"
              description={busiest.error?.message ?? "It grows as you accept triplets."}
            >
              <CommandButton command="show-review" />
            </EmptyState>
          )}
        </Center>
      ) : (
        <>
          <Column width={240}>
            <NameSearch label="Find a node" onSearch={setName} />
            <PagedList
              label="Nodes"
              query={(paging) => queries.graph.nodes.queryOptions({ input: { ...paging, name } })}
              rowHeight={36}
              row={(node) => (
                <ListButton
                  isCurrent={node.id === centre}
                  detail={formatNumber(node.triplets)}
                  onClick={() => setChosen(node.id)}
                >
                  {node.name}
                </ListButton>
              )}
              empty={<Note>No node has that name.</Note>}
            />
          </Column>
          <Neighbourhood key={`${depth} ${centre}`} centre={centre} depth={depth} onNode={setChosen} />
        </>
      )}
    </Page>
  );
}

interface NeighbourhoodProps {
  readonly centre: string;
  readonly depth: number;
  readonly onNode: (id: string) => void;
}

function Neighbourhood({ centre, depth, onNode }: NeighbourhoodProps): ReactNode {
  const [open, setOpen] = useState(0);
  const graph = useQuery(
    queries.graph.around.queryOptions({ input: { node: centre, depth, maxEdges: MAX_EDGES } }),
  ).data;
  const names = new Map(graph?.nodes.map(({ id, name }) => [id, name]));
  return (
    <>
      <Column>{graph && <GraphCanvas graph={graph} centre={centre} onNode={onNode} onEdge={setOpen} />}</Column>
      <Column width={300}>
        <Scroller label="Edges">
          <SectionTitle>Edges{graph?.truncated && `: the ${MAX_EDGES} most frequent`}</SectionTitle>
          {graph?.edges.map(({ head, name, tail, count, sentences }, index) => (
            <Box key={index} mx={-12}>
              <div ref={index === open ? reveal : undefined}>
                <ListButton isCurrent={index === open} detail={formatNumber(count)} onClick={() => setOpen(index)}>
                  <b>{names.get(head)}</b> {name} <b>{names.get(tail)}</b>
                </ListButton>
              </div>
              {index === open && (
                <Box pl="sm" c="dimmed">
                  {sentences.map((sentence) => (
                    <SentenceLink key={sentence} sentence={sentence} />
                  ))}
                </Box>
              )}
            </Box>
          ))}
        </Scroller>
      </Column>
    </>
  );
}
